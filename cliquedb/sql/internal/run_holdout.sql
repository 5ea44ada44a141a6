create or replace view _internal.run_holdout as
with means as (
    -- Sums are ordered, so that no digit depends on the order of the rows.
    select
        study,
        run_id,
        snapshots,
        min_nodes,
        max_nodes,
        start_nodes,
        avg(kl order by seed) as mean_kl,
        stddev(kl order by seed) / sqrt(count(*)) as kl_error,
        median(kl) as median_kl,
        avg(count_error order by seed) as mean_count_error,
        avg(count_error_3 order by seed) as mean_count_error_3,
        avg(projected order by seed) as projected,
        count(*) as fresh,
        count(*) filter (not complete) as fresh_over_limit
    from _internal.holdout_scores
    group by all
)

select
    study,
    study = max(study) over (partition by network_id, model, score, means.start_nodes is null) as shown,
    networks.name as network,
    model,
    parameters,
    means.* exclude (study, run_id),
    fresh_over_limit > 0 as is_bound,
    score,
    given_edges,
    run_id
from means
inner join _internal.fits using (run_id)
inner join main.networks using (network_id);

comment on view _internal.run_holdout is 'model_holdout within every study, past ones too.';
