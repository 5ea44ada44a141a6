create or replace view run_fit_measures as
with measured as (
    select
        study, shown, network, model, run_id, realization, is_data, 'exponent' as measure, k,
        round(regr_slope(log10_count, log10(nodes)), 10) as value
    from run_fit_counts
    group by study, shown, network, model, run_id, realization, is_data, k
    having min(nodes) < max(nodes)
    union all
    select study, shown, network, model, run_id, realization, is_data, measure, null, value
    from run_fit_sizes
    unpivot (value for measure in (edges, largest_clique, mean_clique_size))
    where is_last
)

select
    study,
    shown,
    network,
    model,
    measure,
    k,
    any_value(value) filter (is_data) as observed,
    avg(value order by realization) filter (not is_data) as mean,
    quantile_cont(value, 0.05) filter (not is_data) as low,
    quantile_cont(value, 0.95) filter (not is_data) as high,
    count(*) filter (not is_data) as realizations,
    run_id
from measured
group by study, shown, network, model, measure, k, run_id;

comment on view run_fit_measures is 'model_measures for every study, past ones too.';
