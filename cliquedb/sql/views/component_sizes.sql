create or replace view component_sizes as
select
    described.* exclude (run_id, snapshot, exact),
    component_bins.* exclude (run_id, network_id, snapshot)
from _internal.described_snapshots as described
inner join _internal.component_bins using (run_id, snapshot)
order by network, directed, nodes, edges, time, kind desc, size;

comment on view component_sizes is 'One row per described snapshot, kind of component and size that occurs.';
comment on column component_sizes.kind is 'weak, or if directed also strong.';
comment on column component_sizes.count is 'Components of that size.';
