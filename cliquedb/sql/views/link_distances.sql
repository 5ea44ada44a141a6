create or replace view link_distances as
select
    run_mechanisms.network,
    run_mechanisms.exact,
    link_distance_bins.* exclude (run_id, network_id)
from _internal.run_mechanisms
inner join _internal.link_distance_bins on run_mechanisms.run_id = link_distance_bins.run_id
where run_mechanisms.shown
order by network, distance;

comment on view link_distances is 'One row per network and distance from 1 up.';
comment on column link_distances.exact is 'False where count and share are estimates.';
comment on column link_distances.count is 'Edges whose ends were that far apart just before.';
comment on column link_distances.share is 'Their share of the closing edges.';
comment on column link_distances.random_share is 'The estimated share of random connected pairs that were that far apart.';
