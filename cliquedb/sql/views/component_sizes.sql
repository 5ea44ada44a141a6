create or replace view component_sizes as
select
    run_properties.network,
    run_properties.time,
    run_properties.time_exact,
    run_properties.timestamp,
    run_properties.directed,
    run_properties.nodes,
    run_properties.edges,
    component_bins.* exclude (run_id, network_id, snapshot)
from _internal.run_properties
inner join _internal.component_bins using (run_id, snapshot)
where run_properties.shown
order by network, directed, nodes, edges, time, kind desc, size;

comment on view component_sizes is 'One row per described snapshot, kind of component and size that occurs.';
comment on column component_sizes.kind is 'weak, or if directed also strong.';
comment on column component_sizes.count is 'Components of that size.';
