create or replace view event_attributes as
select
    cells.network,
    named.event,
    named.source,
    named.target,
    named.time,
    cells.attribute,
    cells.value,
    cells.number
from _internal.attribute_cells as cells
inner join network_events as named on cells.network = named.network and cells.item = named.event
where cells.owner = 'event';

comment on view event_attributes is 'One row per event and kept column that has a value: as text, and as a number if it is one.';
