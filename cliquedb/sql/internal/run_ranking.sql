create or replace view _internal.run_ranking as
with tallies as (
    select
        study,
        shown,
        run_id,
        count(*) as realizations,
        count(*) filter (status = 'dropped') as dropped,
        count(*) filter (status = 'over limit') as over_limit,
        min(kl) filter (not is_bound) as best_kl,
        min(count_error) filter (not is_bound) as best_count_error,
        -- A quarter of the steps that a realization in the search may take.
        bool_or(stage = 'finalist') and median(steps / max_steps) filter (stage = 'fresh') > 1 / 128 as at_work_limit,
        first(realization order by is_bound, projected, realization) as best_realization
    from _internal.run_realizations
    group by all
),

-- Sums are ordered, so that no digit depends on the order in which realizations ended.
fresh as (
    select
        run_id,
        count(*) as fresh,
        count(*) filter (status <> 'complete') as fresh_over_limit,
        avg(kl order by realization) as kl,
        stddev(kl order by realization) / sqrt(count(*)) as kl_error,
        avg(count_error order by realization) as counts,
        stddev(count_error order by realization) / sqrt(count(*)) as counts_error,
        avg(log_likelihood order by realization) as mean_mle,
        avg(projected order by realization) as projected,
        -- Student's 97.5% point, to within 1% from five realizations up.
        1.96 + 2.37 / (count(*) - 1) + 3.5 / (count(*) - 1) ** 2 as t
    from _internal.fit_attempts
    where stage = 'fresh'
    group by run_id
),

ranked as (
    select
        run_fits.*,
        tallies.* exclude (study, shown, run_id),
        fresh.* exclude (run_id),
        case when score = 'kl' then kl_error else counts_error end as error,
        row_number() over rivals as rank,
        first(projected) over rivals as leader,
        first(case when score = 'kl' then kl_error else counts_error end) over rivals as leader_error
    from _internal.run_fits
    inner join tallies
        on run_fits.run_id = tallies.run_id and run_fits.study is not distinct from tallies.study
    inner join fresh on run_fits.run_id = fresh.run_id
    window rivals as (partition by run_fits.study, run_fits.shown, network, basis order by projected, model)
)

select
    study,
    shown,
    network,
    model,
    rank,
    parameters,
    kl as mean_kl,
    -- Scores are skewed, so an interval is symmetric in the logarithm of the mean.
    case when kl > 0 then kl * exp(-t * kl_error / kl) else 0 end as kl_low,
    case when kl > 0 then kl * exp(t * kl_error / kl) else 0 end as kl_high,
    best_kl,
    fresh_over_limit > 0 as is_bound,
    rank = 1 or projected - leader <= t * sqrt(error ** 2 + leader_error ** 2) or coalesce(p_value >= 0.05, false) as tied,
    at_work_limit,
    p_value,
    own_score,
    counts as mean_count_error,
    case when counts > 0 then counts * exp(-t * counts_error / counts) else 0 end as count_error_low,
    case when counts > 0 then counts * exp(t * counts_error / counts) else 0 end as count_error_high,
    best_count_error,
    mean_mle,
    best_realization,
    fresh,
    fresh_over_limit,
    realizations,
    dropped,
    over_limit,
    search,
    score,
    snapshots,
    min_nodes,
    max_nodes,
    start_nodes,
    seed,
    basis,
    run_id
from ranked;

comment on view _internal.run_ranking is 'model_ranking within every study, past ones too.';
