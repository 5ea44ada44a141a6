create or replace view comparison_distributions as
with latest as (
    select run_id, network_id, model, distribution
    from (select distinct run_id, network_id, model, distribution from _internal.comparison_bins where model is not null)
    qualify run_id = max(run_id) over (partition by network_id, model, distribution)
),

gathered as (
    select
        latest.*,
        bins.value,
        coalesce(any_value(bins.amount) filter (bins.model is null), 0) as observed,
        coalesce(list(bins.amount) filter (bins.model is not null), []) as amounts
    from latest
    inner join _internal.comparison_bins as bins
        on bins.run_id = latest.run_id
        and bins.distribution = latest.distribution
        and coalesce(bins.model, latest.model) = latest.model
    group by all
),

spread as (
    select
        gathered.*,
        comparisons.model_order,
        -- A replicate with nothing in a bin counts as 0.
        unnest(replicate_spread(list_sort(list_resize(amounts, comparisons.replicates, 0))))
    from gathered
    inner join _internal.comparisons using (run_id, model)
)

select
    networks.name as network,
    model,
    distribution,
    value,
    observed,
    mean,
    low,
    high,
    sum(observed) over tail as observed_at_least,
    sum(mean) over tail as mean_at_least,
    model_order,
    run_id
from spread
inner join networks using (network_id)
window tail as (partition by run_id, model, distribution order by value desc)
order by network, model_order, model, distribution, value;

comment on view comparison_distributions is 'One row per network, model, distribution and value that either of them has.';
comment on column comparison_distributions.distribution is 'degree (a share of nodes), distance (of connected pairs), link_distance (of links), component_size or clique_size (a count).';
comment on column comparison_distributions.mean is 'Estimated wherever model_comparison marks the distribution''s mean as not exact.';
comment on column comparison_distributions.mean_at_least is 'The sum of mean from this value up.';
