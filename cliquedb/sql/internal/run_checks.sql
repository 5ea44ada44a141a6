create or replace view _internal.run_checks as
select
    run_fits.study,
    run_fits.shown,
    run_fits.network,
    run_fits.model,
    fit_checks.* exclude (run_id, network_id),
    abs(deviation) > 5 as is_far,
    row_number() over (
        partition by run_fits.study, fit_checks.run_id order by abs(deviation) desc, summary
    ) as place,
    fit_checks.run_id
from _internal.run_fits
inner join _internal.fit_checks on run_fits.run_id = fit_checks.run_id;

comment on view _internal.run_checks is 'model_checks for every study, past ones too.';
