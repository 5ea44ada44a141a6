create or replace view node_attributes as
select
    cells.network,
    nodes.name as node,
    cells.attribute,
    cells.value,
    cells.number
from _internal.attribute_cells as cells
inner join nodes on cells.network_id = nodes.network_id and cells.item = nodes.node
where cells.owner = 'node';

comment on view node_attributes is 'One row per node and attribute that it has: as text, and as a number if it is one.';
