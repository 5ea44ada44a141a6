create or replace view degree_distribution as
select
    described.* exclude (run_id, snapshot, exact),
    degree_bins.* exclude (run_id, network_id, snapshot)
from _internal.described_snapshots as described
inner join _internal.degree_bins using (run_id, snapshot)
order by network, directed, nodes, edges, time, direction, degree;

comment on view degree_distribution is 'One row per described snapshot, direction and degree that occurs.';
comment on column degree_distribution.direction is 'all (neighbours, ignoring direction), or if directed also in and out.';
comment on column degree_distribution.count is 'Nodes of that degree.';
comment on column degree_distribution.share is 'P(k): their share of the nodes.';
