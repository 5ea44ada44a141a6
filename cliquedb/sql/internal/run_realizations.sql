create or replace view _internal.run_realizations as
with attempts as (
    -- A simulation for the history score counts only the smaller cliques, and so has no score.
    select * replace (
        case when stage = 'history' and status <> 'over limit' then 'summarised' else status end as status,
        case when stage <> 'history' then kl end as kl,
        case when stage <> 'history' then count_error end as count_error,
        case when stage <> 'history' then log_likelihood end as log_likelihood,
        case when stage <> 'history' then projected end as projected
    )
    from _internal.fit_attempts
    qualify row_number() over (partition by run_id, realization order by batch desc) = 1
)

select
    run_fits.study,
    run_fits.shown,
    run_fits.network,
    run_fits.model,
    attempts.realization,
    attempts.stage,
    attempts.parameters,
    attempts.seed,
    attempts.status,
    attempts.status <> 'complete' as is_bound,
    case when run_fits.score = 'kl' then attempts.kl else attempts.count_error end as score,
    attempts.kl,
    attempts.count_error,
    attempts.log_likelihood as mean_mle,
    attempts.projected,
    not is_bound and attempts.stage = 'search' and row_number() over (
        partition by run_fits.study, run_fits.shown, attempts.run_id, attempts.stage, attempts.status
        order by attempts.projected, attempts.realization
    ) <= run_fits.keep as kept,
    attempts.snapshots,
    attempts.steps,
    attempts.max_steps,
    run_fits.score as fitted_by,
    run_fits.latest,
    attempts.run_id
from _internal.run_fits
inner join attempts on run_fits.run_id = attempts.run_id;

comment on view _internal.run_realizations is 'model_realizations for every study, past ones too.';
