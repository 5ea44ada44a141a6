create or replace view run_summary as
with peaked as (
    select
        run_id,
        shown,
        network,
        snapshot,
        k,
        log10_count,
        exact,
        max(log10_count) over (partition by run_id, shown, network, snapshot) as peak
    from run_growth
),

sizes as (
    select
        run_id,
        shown,
        network,
        snapshot,
        max(k) as largest,
        min(k) filter (where log10_count = peak) as commonest,
        mean_size(log10_count, k, peak) as mean,
        max(log10_count) as peak,
        bool_and(exact) as exact
    from peaked
    group by all
)

select
    run_snapshots.* exclude (exact, max_k, fitted, counted_in),
    -- Larger cliques may exist wherever counting stopped at a size that still had some.
    coalesce(sizes.largest < run_snapshots.max_k, true) as complete,
    case when complete and run_snapshots.exact then coalesce(sizes.largest, least(run_snapshots.nodes, 1)::integer) end as largest_clique,
    case when complete then sizes.commonest end as commonest_size,
    case when complete then sizes.mean end as mean_clique_size,
    case when complete then sizes.peak end as log10_envelope,
    run_snapshots.exact and coalesce(sizes.exact, true) as exact,
    run_snapshots.max_k,
    run_snapshots.fitted
from run_snapshots
left join sizes using (run_id, shown, network, snapshot);

comment on view run_summary is 'clique_summary for every analysis, past ones too.';
