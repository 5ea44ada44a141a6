create or replace view model_holdout as
select * exclude (study, shown)
from _internal.run_holdout
where shown
order by network, min_nodes, max_nodes, score, projected, model;

comment on view model_holdout is 'One row per network and model, grown from one node or from a real snapshot: its latest score on held-out snapshots, over fresh seeds.';
comment on column model_holdout.snapshots is 'How many were held out. They have min_nodes to max_nodes.';
comment on column model_holdout.start_nodes is 'The size of the last fitted snapshot, which the realizations grew from; NULL if they grew from one node.';
comment on column model_holdout.kl_error is 'The standard error of mean_kl.';
comment on column model_holdout.projected is 'The mean of the fitted score. A realization over the work limit counts as if it had repeated its last term.';
comment on column model_holdout.is_bound is 'True if a realization passed the work limit. The means and the median are then lower bounds.';
