create or replace view network_edges as
select
    networks.name as network,
    edges.edge,
    sources.name as source,
    targets.name as target,
    tick_number(edges.ticks, networks.decimals) as time,
    tick_text(edges.ticks, networks.decimals) as time_exact,
    tick_timestamp(edges.ticks, networks.decimals, networks.unit_nanoseconds, networks.dated) as timestamp,
    unit_text(networks.unit_nanoseconds, networks.dated) as time_unit
from edges
inner join networks on edges.network_id = networks.network_id
inner join nodes as sources on edges.network_id = sources.network_id and edges.source = sources.node
inner join nodes as targets on edges.network_id = targets.network_id and edges.target = targets.node;

comment on view network_edges is 'One row per network and pair, at its first contact, with node names. Order by edge for time order.';
