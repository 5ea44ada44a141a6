create or replace view model_realizations as
select * exclude (study, shown)
from _internal.run_realizations
where shown
order by network, model, realization;

comment on view model_realizations is 'One row per network, model and realization of its latest fit by each score. The parameters and seed regrow it.';
comment on column model_realizations.stage is 'search; history (to weigh the model by its summaries); finalist (fresh seeds, to choose among a grid''s points); or fresh (further seeds, to score them).';
comment on column model_realizations.status is 'complete, dropped, over limit, or summarised: not scored at all.';
comment on column model_realizations.is_bound is 'If true, score, kl and count_error are lower bounds, and mean_mle is an upper bound.';
comment on column model_realizations.score is 'kl or count_error: the one that was fitted.';
comment on column model_realizations.projected is 'The score if each snapshot not reached repeated the last term. An estimate, and no bound.';
comment on column model_realizations.kept is 'Whether it is among the best complete realizations of the search, which dropping never touches.';
comment on column model_realizations.snapshots is 'How many snapshots it reached.';
