create or replace view node_clustering as
with latest as (
    select run_properties.*
    from _internal.run_properties
    semi join _internal.node_triangles using (run_id, snapshot)
    where cumulative
    qualify row_number() over (partition by network_id, directed, time_exact, nodes, edges order by run_id desc) = 1
)

select
    latest.network,
    latest.time,
    latest.time_exact,
    latest.timestamp,
    latest.directed,
    latest.nodes,
    latest.edges,
    nodes.name as node,
    node_triangles.degree,
    node_triangles.triangles,
    node_triangles.clustering
from latest
inner join _internal.node_triangles using (run_id, snapshot)
inner join nodes on node_triangles.network_id = nodes.network_id and node_triangles.node = nodes.node;

comment on view node_clustering is 'One row per node of each snapshot that was described alone, or last of several.';
comment on column node_clustering.clustering is 'The share of its pairs of neighbours that are linked; NULL for degrees below 2.';
