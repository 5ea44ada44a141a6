create or replace view _internal.run_jumps as
select
    jumps.run_id,
    jumps.run_id = max(jumps.run_id) over (partition by jumps.network_id, jumps.k) as shown,
    formed.network,
    jumps.k,
    jumps.rank,
    formed.* exclude (network),
    coalesce(try_cast(jumps.count_exact as double), 'infinity'::double) as count,
    jumps.count_exact
from _internal.jumps
inner join main.networks on jumps.network_id = networks.network_id
inner join main.network_edges as formed on networks.name = formed.network and jumps.edge = formed.edge;

comment on view _internal.run_jumps is 'The rows of clique_jumps, for every run.';
