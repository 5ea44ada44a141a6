create or replace view _internal.run_fit_counts as
select
    run_fits.study,
    run_fits.shown,
    run_fits.network,
    run_fits.model,
    fit_counts.realization,
    fit_counts.realization < 0 as is_data,
    fit_counts.snapshot,
    fit_snapshots.nodes,
    fit_snapshots.snapshot = run_fits.snapshots - 1 as is_last,
    fit_counts.k,
    fit_counts.log10_count,
    run_fits.score as fitted_by,
    run_fits.latest,
    fit_counts.run_id
from _internal.run_fits
inner join _internal.fit_counts on run_fits.run_id = fit_counts.run_id
inner join _internal.fit_snapshots
    on fit_counts.run_id = fit_snapshots.run_id and fit_counts.snapshot = fit_snapshots.snapshot
anti join (select run_id, realization from _internal.fit_attempts where stage = 'fresh' and status <> 'complete') as cut
    on fit_counts.run_id = cut.run_id and fit_counts.realization = cut.realization;

comment on view _internal.run_fit_counts is 'The clique counts of the data and of each complete fresh realization, for every study.';
