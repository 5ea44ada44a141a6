create or replace view _internal.run_window_cliques as
select
    run_windows.* exclude (kind, partial, max_k),
    snapshots.nodes,
    snapshots.edges,
    clique_counts.k,
    clique_counts.count,
    clique_counts.count_exact::varchar as count_exact,
    clique_counts.log10_count,
    clique_counts.count_exact is not null as exact,
    clique_counts.count_low,
    clique_counts.count_high,
    run_windows.partial,
    run_windows.max_k
from _internal.run_windows
inner join main.snapshots using (run_id, snapshot)
inner join main.clique_counts using (run_id, snapshot);

comment on view _internal.run_window_cliques is 'window_cliques for every run, past ones too.';
