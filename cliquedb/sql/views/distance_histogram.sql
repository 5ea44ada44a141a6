create or replace view distance_histogram as
select
    described.* exclude (run_id, snapshot),
    distance_bins.* exclude (run_id, network_id, snapshot)
from _internal.described_snapshots as described
inner join _internal.distance_bins using (run_id, snapshot)
order by network, directed, nodes, edges, time, distance;

comment on view distance_histogram is 'One row per described snapshot and distance.';
comment on column distance_histogram.exact is 'False where pairs and share are estimates. share_low and share_high are then a 95% interval.';
comment on column distance_histogram.pairs is 'Pairs of nodes at that distance: ordered pairs, if directed.';
comment on column distance_histogram.share is 'Their share of the connected pairs.';
