create or replace view run_growth as
select
    run_snapshots.run_id,
    run_snapshots.shown,
    run_snapshots.network,
    run_snapshots.snapshot,
    run_snapshots.time,
    run_snapshots.time_exact,
    run_snapshots.timestamp,
    run_snapshots.nodes,
    run_snapshots.edges,
    clique_counts.k,
    clique_counts.count,
    clique_counts.count_exact::varchar as count_exact,
    clique_counts.log10_count,
    clique_counts.count_exact is not null as exact,
    clique_counts.count_low,
    clique_counts.count_high,
    run_snapshots.max_k,
    run_snapshots.fitted
from run_snapshots
inner join clique_counts
    on run_snapshots.counted_in = clique_counts.run_id and run_snapshots.snapshot = clique_counts.snapshot;

comment on view run_growth is 'clique_growth for every analysis, past ones too.';
