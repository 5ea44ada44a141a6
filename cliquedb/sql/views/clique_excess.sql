create or replace view clique_excess as
select *
from _internal.run_excess
qualify run_id = max(run_id) over (partition by network)
order by network, snapshot, k;

comment on view clique_excess is 'One row per network, snapshot and size k >= 3: its cliques beside those of rewired-growth, which keeps every node''s degree at every snapshot.';
comment on column clique_excess.expected is 'The mean of the replicates. From low to high is their range, as in model_comparison.';
comment on column clique_excess.ratio is 'observed / expected: infinity if no replicate has such a clique, and NULL where under a third of the edges moved.';
comment on column clique_excess.moved is 'The mean share of the snapshot''s edges that a replicate does not have by then.';
comment on column clique_excess.exact is 'False if any of the counts was estimated.';
