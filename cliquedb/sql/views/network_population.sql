create or replace view network_population as
with timed as (
    select networks.name as network, count(*) filter (edges.ticks > nodes.ticks) / count(*) as late_edge_share
    from networks
    inner join nodes on networks.network_id = nodes.network_id and nodes.node = (9 * networks.nodes + 9) // 10 - 1
    inner join edges on networks.network_id = edges.network_id
    where networks.kind = 'temporal'
    group by networks.name
),

-- Published counts give the edges only at snapshots, so the moment lies between two of them.
steps as (
    select
        networks.name as network,
        networks.edges as final_edges,
        0.9 * networks.nodes as mark,
        snapshots.nodes,
        snapshots.edges,
        lag(snapshots.nodes, 1, 0) over growing as nodes_before,
        lag(snapshots.edges, 1, 0) over growing as edges_before
    from networks
    inner join snapshots using (network_id)
    where networks.kind = 'counts' and networks.edges > 0
    window growing as (partition by networks.name order by snapshots.snapshot)
),

shares as (
    select * from timed
    union all
    select
        network,
        min(1 - (edges_before + (edges - edges_before) * (mark - nodes_before) / (nodes - nodes_before)) / final_edges)
    from steps
    where nodes_before < mark and mark <= nodes
    group by network
)

select *, late_edge_share > 0.2 as closed from shares order by network;

comment on view network_population is 'One row per network that grows and has edges.';
comment on column network_population.late_edge_share is 'The share of its edges that arrive after 90% of its nodes have.';
comment on column network_population.closed is 'Whether that is over a fifth, which no lasting growth gives: N^2 gives 19%. Its exponents are then no law in N.';
