create or replace view model_growth as
with series as (
    select run_id, count(distinct realization) filter (not is_data) as total
    from _internal.run_fit_counts
    where shown
    group by run_id
),

cells as (
    select
        network,
        model,
        snapshot,
        nodes,
        k,
        fitted_by,
        latest,
        run_id,
        any_value(log10_count) filter (is_data) as observed,
        list(log10_count order by log10_count desc) filter (not is_data) as counts
    from _internal.run_fit_counts
    where shown
    group by all
)

-- A realization with no such clique has no row, and so stands past the end of the list.
select
    network,
    model,
    snapshot,
    nodes,
    k,
    observed as log10_observed,
    counts[total // 2 + 1] as log10_median,
    counts[total + 1 - range_rank(total)] as log10_low,
    counts[range_rank(total)] as log10_high,
    (replicate_spread(range(total))).coverage as coverage,
    fitted_by,
    latest,
    run_id
from cells
inner join series using (run_id)
order by network, model, snapshot, k;

comment on view model_growth is 'One row per network, fitted model, snapshot and size k: the data''s count beside those of the complete fresh realizations. NULL is a count of 0.';
comment on column model_growth.log10_low is 'With log10_high, the range of the realizations, as in model_measures.';
