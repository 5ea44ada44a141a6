create or replace view network_events as
select
    networks.name as network,
    events.event,
    sources.name as source,
    targets.name as target,
    tick_number(events.ticks, networks.decimals) as time,
    tick_text(events.ticks, networks.decimals) as time_exact,
    tick_timestamp(events.ticks, networks.decimals, networks.unit_nanoseconds, networks.dated) as timestamp,
    unit_text(networks.unit_nanoseconds, networks.dated) as time_unit,
    case when spells.event is not null then coalesce(tick_number(spells.end_ticks, networks.decimals), 'inf') end as end_time,
    case when spells.event is not null then coalesce(tick_text(spells.end_ticks, networks.decimals), 'inf') end as end_time_exact
from events
inner join networks on events.network_id = networks.network_id
inner join nodes as sources on events.network_id = sources.network_id and events.source = sources.node
inner join nodes as targets on events.network_id = targets.network_id and events.target = targets.node
left join _internal.spells on events.network_id = spells.network_id and events.event = spells.event;

comment on view network_events is 'One row per row of the source, with node names. Order by event for file order.';
comment on column network_events.end_time is 'When a spell ends: inf if it never does, and NULL for an instant.';
