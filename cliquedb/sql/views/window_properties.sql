create or replace view window_properties as
select
    network,
    windows.* exclude (run_id, kind, shown, network, width, step, snapshot, partial, max_k),
    described.* exclude (network, time, time_exact, timestamp, snapshot, network_id, shown, cumulative)
from _internal.run_properties as described
inner join _internal.run_windows as windows using (run_id, snapshot, network)
qualify row_number() over (
    partition by network, directed, start_time_exact, end_time_exact, edges order by exact desc, run_id desc
) = 1
order by network, directed, start_time, end_time;

comment on view window_properties is 'One row per described window, directed or not, with the measures of network_properties.';
