create or replace view node_cliques as
select
    networks.name as network,
    counts.start_time::double as start_time,
    counts.end_time::double as time,
    counts.end_time as time_exact,
    tick_timestamp(counts.end_time, 0, networks.unit_nanoseconds, networks.dated) as timestamp,
    counts.nodes,
    counts.edges,
    counts.start_time is null and counts.nodes = networks.nodes and counts.edges = networks.edges as whole,
    nodes.name as node,
    counts.k,
    coalesce(try_cast(counts.count_exact as double), 'infinity'::double) as count,
    counts.count_exact,
    counts.run_id
from _internal.node_counts as counts
inner join networks on counts.network_id = networks.network_id
inner join nodes on counts.network_id = nodes.network_id and counts.node = nodes.node;

comment on view node_cliques is 'One row per counted snapshot or window, node and size k >= 2 that it has a clique of.';
comment on column node_cliques.start_time is 'The start of a window, whose end is its time; NULL for a snapshot.';
comment on column node_cliques.whole is 'Whether the snapshot is the whole network.';
comment on column node_cliques.count is 'The k-cliques that hold the node, as the nearest double. count_exact has every digit.';
