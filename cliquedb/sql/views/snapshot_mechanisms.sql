create or replace view snapshot_mechanisms as
select * exclude (shown)
from _internal.run_intervals
where shown
order by network, snapshot;

comment on view snapshot_mechanisms is 'One row per network and snapshot: growth_mechanisms for the edges since the snapshot before.';
comment on column snapshot_mechanisms.attachment_ratio is 'Over the nodes whose first edge is among those.';
comment on column snapshot_mechanisms.random_distance_low is 'NULL where there were too few draws for an interval.';
