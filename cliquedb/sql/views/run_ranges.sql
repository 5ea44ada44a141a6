create or replace view run_ranges as
select
    run_fits.study,
    run_fits.shown,
    run_fits.network,
    run_fits.model,
    fit_ranges.* exclude (run_id, network_id, position),
    fit_ranges.position,
    fit_ranges.run_id
from run_fits
inner join fit_ranges on run_fits.run_id = fit_ranges.run_id;

comment on view run_ranges is 'model_ranges for every study, past ones too.';
