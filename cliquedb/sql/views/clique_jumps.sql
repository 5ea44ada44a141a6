create or replace view clique_jumps as
select * exclude (run_id, shown), run_id
from _internal.run_jumps
where shown
order by network, k, rank;

comment on view clique_jumps is 'One row per network, size k >= 3 and edge, among those that completed the most k-cliques.';
comment on column clique_jumps.count is 'The k-cliques that the edge completed, as the nearest double. count_exact has every digit.';
