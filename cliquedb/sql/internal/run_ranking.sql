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
        avg(count_error_3 order by realization) as mean_count_error_3,
        avg(projected order by realization) as projected
    from _internal.fit_attempts
    where stage = 'fresh'
    group by run_id
),

-- A model that was given the edges has less to explain. It is weighed only if none of the others
-- could have made the data.
weighed as (
    select
        * replace (
            case
                when not given_edges or count(log_evidence) filter (not given_edges) over rivals = 0
                    then log_evidence
            end as log_evidence
        )
    from _internal.run_fits
    where run_id in (select run_id from fresh)
    window rivals as (partition by study, shown, network, basis)
),

ranked as (
    select
        run_fits.*,
        tallies.* exclude (study, shown, run_id),
        fresh.* exclude (run_id),
        student_t as t,
        case when score = 'kl' then kl_error else counts_error end as error,
        row_number() over rivals as rank,
        first(projected) over rivals as leader,
        first(case when score = 'kl' then kl_error else counts_error end) over rivals as leader_error,
        first(student_t) over rivals as leader_t,
        first(log_evidence) over rivals as leader_evidence
    from weighed as run_fits
    inner join tallies
        on run_fits.run_id = tallies.run_id and run_fits.study is not distinct from tallies.study
    inner join fresh on run_fits.run_id = fresh.run_id
    window rivals as (
        partition by run_fits.study, run_fits.shown, network, basis
        order by log_evidence desc nulls last, adequate is not true, projected, model
    )
)

select
    study,
    shown,
    network,
    model,
    rank,
    adequate,
    exp(log_evidence - leader_evidence) / sum(exp(log_evidence - leader_evidence) order by rank) over together as probability,
    parameters,
    kl as mean_kl,
    -- Scores are skewed, so an interval is symmetric in the logarithm of the mean.
    case when kl > 0 then kl * exp(-t * kl_error / kl) else 0 end as kl_low,
    case when kl > 0 then kl * exp(t * kl_error / kl) else 0 end as kl_high,
    best_kl,
    fresh_over_limit > 0 as is_bound,
    case
        when leader_evidence is not null then coalesce(leader_evidence - log_evidence < ln(10), false)
        else rank = 1 or projected - leader <= sqrt((t * error) ** 2 + (leader_t * leader_error) ** 2)
    end as tied,
    at_work_limit,
    given_edges,
    p_value,
    own_score,
    counts as mean_count_error,
    case when counts > 0 then counts * exp(-t * counts_error / counts) else 0 end as count_error_low,
    case when counts > 0 then counts * exp(t * counts_error / counts) else 0 end as count_error_high,
    best_count_error,
    mean_count_error_3,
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
    latest,
    run_id
from ranked
window together as (partition by study, shown, network, basis);

comment on view _internal.run_ranking is 'model_ranking within every study, past ones too.';
