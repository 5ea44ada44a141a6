create or replace view _internal.run_firsts as
with cliques as (
    select firsts.run_id, firsts.network_id, firsts.k, firsts.edge, list(nodes.name order by nodes.node) as members
    from _internal.first_cliques as firsts
    inner join main.nodes on firsts.network_id = nodes.network_id and firsts.node = nodes.node
    group by all
)

select
    cliques.run_id,
    cliques.run_id = max(cliques.run_id) over (partition by cliques.network_id, cliques.k) as shown,
    formed.network,
    cliques.k,
    formed.* exclude (network),
    cliques.members
from cliques
inner join main.networks on cliques.network_id = networks.network_id
inner join main.network_edges as formed on networks.name = formed.network and cliques.edge = formed.edge;

comment on view _internal.run_firsts is 'The rows of clique_firsts, for every run.';
