create or replace view clustering_by_degree as
select
    run_properties.network,
    run_properties.time,
    run_properties.time_exact,
    run_properties.timestamp,
    run_properties.directed,
    run_properties.nodes,
    run_properties.edges,
    clustering_bins.* exclude (run_id, network_id, snapshot)
from _internal.run_properties
inner join _internal.clustering_bins using (run_id, snapshot)
where run_properties.shown
order by network, directed, nodes, edges, time, degree;

comment on view clustering_by_degree is 'One row per described snapshot and degree from 2 up that occurs.';
comment on column clustering_by_degree.count is 'Nodes of that degree.';
comment on column clustering_by_degree.clustering is 'C(k): their mean clustering.';
