create or replace view ensemble_growth as
with sizes as (
    select ensemble_members.ensemble, run_snapshots.*
    from ensemble_members
    inner join run_snapshots using (network)
    where run_snapshots.shown
    qualify row_number() over (partition by network, run_snapshots.nodes order by snapshot desc) = 1
),

found as (
    select sizes.ensemble, sizes.network, sizes.nodes, clique_counts.k, clique_counts.count
    from sizes
    inner join clique_counts
        on sizes.counted_in = clique_counts.run_id and sizes.snapshot = clique_counts.snapshot
),

-- A member without a k-clique counts as 0, unless its counting stopped short of k.
filled as (
    select ensemble, nodes, k, seen.most, coalesce(found.count, 0) as count
    from sizes
    inner join (select ensemble, nodes, k, max(count) as most from found group by all) as seen
        using (ensemble, nodes)
    left join found using (ensemble, network, nodes, k)
    where k <= coalesce(sizes.max_k, k)
),

gathered as (
    select
        ensemble,
        nodes,
        k,
        count(*) as members,
        replicate_spread(list_sort(list(count))) as spread,
        -- Scaled down first, since the square of a count can pass the range of a double.
        stddev_samp(case when isfinite(most) then count / most end) / sqrt(count(*)) * most as standard_error
    from filled
    group by ensemble, nodes, k, most
)

select ensemble, nodes, k, members, spread.mean, standard_error, spread.low, spread.high, spread.coverage
from gathered
order by ensemble, nodes, k;

comment on view ensemble_growth is 'One row per ensemble, number of nodes, and size k >= 2 at which a member has a clique.';
comment on column ensemble_growth.mean is 'The mean number of k-cliques over the members.';
comment on column ensemble_growth.standard_error is 'The standard error of that mean.';
comment on column ensemble_growth.low is 'From low to high is the range of the members, which holds a fresh one with the chance in coverage.';
