create or replace view _internal.run_fit_sizes as
with peaked as (
    select
        *,
        max(log10_count) over (partition by study, shown, run_id, realization, snapshot) as peak
    from _internal.run_fit_counts
)

select
    * exclude (k, log10_count, peak),
    round(pow(10, min(log10_count) filter (k = 2))) as edges,
    max(k)::double as largest_clique,
    main.mean_size(log10_count, k, peak) as mean_clique_size
from peaked
group by all;

comment on view _internal.run_fit_sizes is 'One row per snapshot of each series in run_fit_counts.';
