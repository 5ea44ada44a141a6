create or replace view run_fit_sizes as
with peaked as (
    select
        *,
        pow(10, log10_count - max(log10_count) over (partition by study, shown, run_id, realization, snapshot)) as weight
    from run_fit_counts
)

select
    * exclude (k, log10_count, weight),
    round(pow(10, min(log10_count) filter (k = 2))) as edges,
    max(k)::double as largest_clique,
    round(sum(k * weight) / sum(weight), 10) as mean_clique_size
from peaked
group by all;

comment on view run_fit_sizes is 'One row per snapshot of each series in run_fit_counts.';
