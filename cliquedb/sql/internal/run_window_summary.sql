create or replace view _internal.run_window_summary as
with sizes as (
    select run_id, snapshot, max(k) as largest, any_value(count) filter (k = 3) as triangles
    from main.clique_counts
    semi join _internal.window_runs using (run_id)
    group by all
)

select
    run_windows.* exclude (kind, partial, max_k),
    snapshots.nodes,
    snapshots.edges,
    case when coalesce(max_k, 3) > 2 then coalesce(sizes.triangles, 0)::bigint end as triangles,
    case when not snapshots.sampled and coalesce(sizes.largest < max_k, true) then coalesce(sizes.largest, 0) end as largest_clique,
    snapshots.edges = 0 as empty,
    run_windows.partial,
    not snapshots.sampled as exact,
    run_windows.max_k
from _internal.run_windows
inner join main.snapshots using (run_id, snapshot)
left join sizes using (run_id, snapshot);

comment on view _internal.run_window_summary is 'window_summary for every run, past ones too.';
