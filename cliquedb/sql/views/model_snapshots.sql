create or replace view model_snapshots as
select
    network,
    model,
    measure,
    snapshot,
    nodes,
    any_value(value) filter (is_data) as observed,
    unnest(main.replicate_spread(list_sort(list(value) filter (not is_data)))),
    count(*) filter (not is_data) as realizations,
    fitted_by,
    latest,
    run_id
from _internal.run_fit_sizes
unpivot (value for measure in (edges, largest_clique, mean_clique_size))
where shown
group by network, model, measure, snapshot, nodes, fitted_by, latest, run_id
order by network, model, measure, snapshot;

comment on view model_snapshots is 'The edges, largest_clique and mean_clique_size of model_measures, at every fitted snapshot.';
