create or replace view run_intervals as
select
    run_mechanisms.network,
    mechanism_intervals.snapshot,
    tick_number(mechanism_intervals.ticks, networks.decimals) as time,
    tick_text(mechanism_intervals.ticks, networks.decimals) as time_exact,
    tick_timestamp(mechanism_intervals.ticks, networks.decimals, networks.unit_nanoseconds, networks.dated) as timestamp,
    run_mechanisms.exact,
    mechanism_intervals.* exclude (run_id, network_id, snapshot, ticks),
    run_mechanisms.run_id,
    run_mechanisms.shown
from run_mechanisms
inner join mechanism_intervals on run_mechanisms.run_id = mechanism_intervals.run_id
inner join networks on mechanism_intervals.network_id = networks.network_id;

comment on view run_intervals is 'snapshot_mechanisms for every run, past ones too.';
