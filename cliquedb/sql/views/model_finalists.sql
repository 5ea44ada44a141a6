create or replace view model_finalists as
select * exclude (study, shown)
from _internal.run_finalists
where shown
order by network, model, mean_kl, parameters;

comment on view model_finalists is 'One row per network, model and point that a grid search rescored on fresh seeds to choose among them.';
comment on column model_finalists.is_bound is 'True if a realization passed the work limit, so that the means are bounds.';
comment on column model_finalists.best_kl is 'With best_mle, the best that the search itself found at this point; NULL if it finished none there.';
