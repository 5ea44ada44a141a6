create or replace view _internal.run_finalists as
select
    study,
    shown,
    network,
    model,
    parameters,
    bool_or(stage = 'fresh') as chosen,
    count(*) filter (stage = 'finalist') as realizations,
    avg(kl order by realization) filter (stage = 'finalist') as mean_kl,
    avg(count_error order by realization) filter (stage = 'finalist') as mean_count_error,
    avg(mean_mle order by realization) filter (stage = 'finalist') as mean_mle,
    bool_or(is_bound) filter (stage = 'finalist') as is_bound,
    min(kl) filter (stage = 'search' and not run_realizations.is_bound) as best_kl,
    max(mean_mle) filter (stage = 'search' and not run_realizations.is_bound) as best_mle,
    fitted_by,
    latest,
    run_id
from _internal.run_realizations
group by study, shown, network, model, parameters, fitted_by, latest, run_id
having bool_or(stage = 'finalist');

comment on view _internal.run_finalists is 'model_finalists for every study, past ones too.';
