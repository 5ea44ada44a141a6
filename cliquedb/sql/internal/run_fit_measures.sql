create or replace view _internal.run_fit_measures as
with measured as (
    select
        study, shown, run_id, realization, is_data, 'exponent' as measure, k,
        main.growth_exponent(log10_count, nodes) as value
    from _internal.run_fit_counts
    group by study, shown, run_id, realization, is_data, k
    having value is not null
    union all
    select study, shown, run_id, realization, is_data, measure, null, value
    from _internal.run_fit_sizes
    unpivot (value for measure in (edges, largest_clique, mean_clique_size))
    where is_last
)

select
    measured.study,
    measured.shown,
    network,
    model,
    measure,
    k,
    any_value(value) filter (is_data) as observed,
    unnest(main.replicate_spread(list_sort(list(value) filter (not is_data)))),
    count(*) filter (not is_data) as realizations,
    snapshots,
    min_nodes,
    max_nodes,
    score as fitted_by,
    latest,
    measured.run_id
from measured
inner join _internal.run_fits
    on measured.run_id = run_fits.run_id and measured.study is not distinct from run_fits.study
group by
    measured.study, measured.shown, network, model, measure, k, snapshots, min_nodes, max_nodes,
    score, latest, measured.run_id;

comment on view _internal.run_fit_measures is 'model_measures for every study, past ones too.';
