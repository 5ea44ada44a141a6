create or replace view _internal.run_realizations as
with latest as (
    select *
    from _internal.fit_attempts
    qualify row_number() over (partition by run_id, realization order by batch desc) = 1
)

select
    run_fits.study,
    run_fits.shown,
    run_fits.network,
    run_fits.model,
    latest.realization,
    latest.stage,
    latest.parameters,
    latest.seed,
    latest.status,
    latest.status <> 'complete' as is_bound,
    case when run_fits.score = 'kl' then latest.kl else latest.count_error end as score,
    latest.kl,
    latest.count_error,
    latest.log_likelihood as mean_mle,
    latest.projected,
    not is_bound and latest.stage = 'search' and row_number() over (
        partition by run_fits.study, run_fits.shown, latest.run_id, latest.stage, latest.status
        order by latest.projected, latest.realization
    ) <= run_fits.keep as kept,
    latest.snapshots,
    latest.steps,
    latest.max_steps,
    latest.run_id
from _internal.run_fits
inner join latest on run_fits.run_id = latest.run_id;

comment on view _internal.run_realizations is 'model_realizations for every study, past ones too.';
