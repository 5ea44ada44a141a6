create or replace view _internal.described_snapshots as
select run_id, snapshot, network, time, time_exact, timestamp, directed, nodes, edges, exact
from _internal.run_properties
where shown;

comment on view _internal.described_snapshots is 'The columns that say which snapshot a distribution is of.';
