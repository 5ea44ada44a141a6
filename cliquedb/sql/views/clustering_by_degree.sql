create or replace view clustering_by_degree as
select
    described.* exclude (run_id, snapshot, exact),
    clustering_bins.* exclude (run_id, network_id, snapshot)
from _internal.described_snapshots as described
inner join _internal.clustering_bins using (run_id, snapshot)
order by network, directed, nodes, edges, time, degree;

comment on view clustering_by_degree is 'One row per described snapshot and degree from 2 up that occurs.';
comment on column clustering_by_degree.count is 'Nodes of that degree.';
comment on column clustering_by_degree.clustering is 'C(k): their mean clustering.';
