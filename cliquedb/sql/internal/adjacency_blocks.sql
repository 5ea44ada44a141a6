create or replace view _internal.adjacency_blocks as
with placed as (
    select
        networks.name as network,
        nodes.network_id,
        nodes.node,
        (networks.nodes + 255) // 256 as side,
        networks.nodes,
        -- A generated graph's pattern shows only in the order of its nodes' numbers.
        row_number() over (
            partition by networks.name
            order by
                case when networks.kind = 'static' then try_cast(nodes.name as double) end nulls last,
                nodes.node
        ) - 1 as place
    from main.nodes
    inner join main.networks using (network_id)
    where nodes.node < networks.nodes
),

cells as (
    select network_id, false as directed, source, target from main.edges
    union all
    select network_id, false, target, source from main.edges
    union all
    select distinct network_id, true, source, target from main.events
),

blocks as (
    select
        sources.network,
        cells.directed,
        sources.nodes,
        sources.side,
        sources.place // sources.side as block_row,
        targets.place // sources.side as block_column,
        count(*) as entries
    from cells
    inner join placed as sources on cells.network_id = sources.network_id and cells.source = sources.node
    -- With an inner join, DuckDB 1.4 may first pair every node with every other.
    left join placed as targets
        on sources.network = targets.network and cells.target = targets.node
    group by all
)

select
    *,
    entries / least(side, nodes - block_row * side) / least(side, nodes - block_column * side) as density
from blocks;

comment on view _internal.adjacency_blocks is 'One row per network, directed or not, and occupied block of its adjacency matrix, cut into at most 256 by 256. Nodes are in order of arrival, or of their numbers where there are no times.';
comment on column _internal.adjacency_blocks.directed is 'If true, rows are sources and loops are on the diagonal. Otherwise the matrix is symmetric, without loops.';
comment on column _internal.adjacency_blocks.side is 'The nodes along a block; the last blocks may have fewer.';
comment on column _internal.adjacency_blocks.density is 'The share of the block''s cells that hold an entry.';
