create or replace view clique_summary as
select * exclude (run_id, shown), run_id
from run_summary
where shown
order by network, snapshot;

comment on view clique_summary is 'One row per network and snapshot.';
comment on column clique_summary.complete is 'False where counting stopped at a max_k that still had cliques. The statistics of size are then NULL.';
comment on column clique_summary.largest_clique is 'NULL also where counts were estimated, since sampling can miss it.';
comment on column clique_summary.commonest_size is 'The size k >= 2 with the most cliques; the smallest, in a tie.';
comment on column clique_summary.mean_clique_size is 'The mean size of all cliques with k >= 2.';
comment on column clique_summary.log10_envelope is 'The logarithm of the largest count over k >= 2.';
