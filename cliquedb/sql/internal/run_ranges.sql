create or replace view _internal.run_ranges as
select
    run_fits.study,
    run_fits.shown,
    run_fits.network,
    run_fits.model,
    fit_ranges.* exclude (run_id, network_id, position),
    fit_ranges.position,
    run_fits.score as fitted_by,
    run_fits.latest,
    fit_ranges.run_id
from _internal.run_fits
inner join _internal.fit_ranges on run_fits.run_id = fit_ranges.run_id;

comment on view _internal.run_ranges is 'model_ranges for every study, past ones too.';
