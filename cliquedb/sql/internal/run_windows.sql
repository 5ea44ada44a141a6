create or replace view _internal.run_windows as
with ranked as (
    select
        *,
        row_number() over (
            partition by network_id, kind, width order by exact and max_k is null desc, run_id desc
        ) = 1 as shown
    from _internal.window_runs
)

select
    windows.run_id,
    ranked.kind,
    ranked.shown,
    networks.name as network,
    ranked.width,
    ranked.step,
    windows.snapshot,
    windows.start_time::double as start_time,
    windows.end_time::double as end_time,
    windows.start_time as start_time_exact,
    windows.end_time as end_time_exact,
    main.tick_timestamp(windows.start_time, 0, networks.unit_nanoseconds, networks.dated) as start_timestamp,
    main.tick_timestamp(windows.end_time, 0, networks.unit_nanoseconds, networks.dated) as end_timestamp,
    windows.partial,
    ranked.max_k
from _internal.windows
inner join main.networks on windows.network_id = networks.network_id
left join ranked on windows.run_id = ranked.run_id;

comment on view _internal.run_windows is 'One row per run and window. Of each width, the latest full exact run is shown, or else the latest.';
