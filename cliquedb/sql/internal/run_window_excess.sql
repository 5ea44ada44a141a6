create or replace view _internal.run_window_excess as
with gathered as (
    select
        run_id,
        snapshot,
        k,
        any_value(count) filter (replicate = 0) as observed,
        main.replicate_spread(list_sort(list(count) filter (replicate > 0))) as spread,
        count(*) - 1 as replicates
    from _internal.excess_counts
    semi join _internal.window_runs using (run_id)
    group by run_id, snapshot, k
)

-- Snapshot -1 holds the sums over all the windows.
select
    gathered.run_id,
    windows.* exclude (run_id, kind, snapshot, max_k),
    gathered.snapshot,
    k,
    observed,
    spread.mean as expected,
    spread.low,
    spread.high,
    case when expected > 0 then observed / expected when observed > 0 then 'infinity' end as ratio,
    spread.coverage,
    replicates
from gathered
left join _internal.run_windows as windows using (run_id, snapshot);

comment on view _internal.run_window_excess is 'window_excess for every run, past ones too, with the sums over its windows.';
