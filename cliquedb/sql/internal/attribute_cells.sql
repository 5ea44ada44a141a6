create or replace view _internal.attribute_cells as
select
    networks.name as network,
    networks.network_id,
    attributes.owner,
    cells.item,
    attributes.name as attribute,
    coalesce(cells.text, cells.whole::varchar, cells.fraction::varchar) as value,
    coalesce(cells.whole::double, cells.fraction) as number
from _internal.attribute_values as cells
inner join _internal.attributes on cells.network_id = attributes.network_id and cells.attribute = attributes.attribute
inner join main.networks on cells.network_id = networks.network_id;

comment on view _internal.attribute_cells is 'One row per value of an attribute, as text and as a number.';
