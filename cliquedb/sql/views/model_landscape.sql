create or replace view model_landscape as
with points as (
    select
        network,
        model,
        parameters,
        count(*) as realizations,
        avg(score order by realization) as mean_score,
        bool_or(is_bound) as is_bound,
        min(score) filter (status = 'complete') as best_score,
        avg(projected order by realization) as projected,
        fitted_by,
        latest,
        run_id
    from _internal.run_realizations
    where shown and stage = 'search'
    group by network, model, parameters, fitted_by, latest, run_id
)

select
    network,
    model,
    json_keys(parameters)[1] as x_name,
    (parameters ->> x_name)::double as x,
    json_keys(parameters)[2] as y_name,
    (parameters ->> y_name)::double as y,
    * exclude (network, model)
from points
order by network, model, x, y, parameters;

comment on view model_landscape is 'One row per network, model and point that the search tried. x and y are its first two parameters.';
comment on column model_landscape.is_bound is 'True if a realization was dropped or over the limit, so that mean_score is a lower bound.';
comment on column model_landscape.projected is 'An estimate of the mean score that is no bound: see model_realizations.';
