create or replace view edge_attributes as
select
    cells.network,
    named.edge,
    named.source,
    named.target,
    named.time,
    cells.attribute,
    cells.value,
    cells.number
from _internal.attribute_cells as cells
inner join network_edges as named on cells.network = named.network and cells.item = named.edge
where cells.owner = 'edge';

comment on view edge_attributes is 'One row per edge and kept column, with the value at the pair''s first contact.';
