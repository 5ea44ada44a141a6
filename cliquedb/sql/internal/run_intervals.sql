create or replace view _internal.run_intervals as
select
    run_mechanisms.network,
    mechanism_intervals.snapshot,
    main.tick_number(mechanism_intervals.ticks, networks.decimals) as time,
    main.tick_text(mechanism_intervals.ticks, networks.decimals) as time_exact,
    main.tick_timestamp(mechanism_intervals.ticks, networks.decimals, networks.unit_nanoseconds, networks.dated) as timestamp,
    run_mechanisms.exact,
    mechanism_intervals.* exclude (run_id, network_id, snapshot, ticks),
    run_mechanisms.run_id,
    run_mechanisms.shown
from _internal.run_mechanisms
inner join _internal.mechanism_intervals on run_mechanisms.run_id = mechanism_intervals.run_id
inner join main.networks on mechanism_intervals.network_id = networks.network_id;

comment on view _internal.run_intervals is 'snapshot_mechanisms for every run, past ones too.';
