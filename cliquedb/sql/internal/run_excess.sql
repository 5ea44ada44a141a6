create or replace view _internal.run_excess as
with gathered as (
    select
        run_id,
        snapshot,
        k,
        any_value(count) filter (replicate = 0) as observed,
        main.replicate_spread(list_sort(list(count) filter (replicate > 0))) as spread,
        bool_and(exact) as exact,
        max(count) as most
    from _internal.excess_counts
    semi join _internal.excess_snapshots using (run_id)
    group by run_id, snapshot, k
)

select
    networks.name as network,
    snapshot,
    main.tick_number(cuts.ticks, networks.decimals) as time,
    main.tick_timestamp(cuts.ticks, networks.decimals, networks.unit_nanoseconds, networks.dated) as timestamp,
    cuts.nodes,
    cuts.edges,
    k,
    observed,
    spread.mean as expected,
    spread.low,
    spread.high,
    -- Where few edges can move, the null is the network itself, and agreement shows nothing.
    case when cuts.moved >= 1 / 3 then case when expected > 0 then observed / expected else 'infinity' end end as ratio,
    cuts.moved,
    spread.coverage,
    exact,
    run_id
from gathered
inner join _internal.excess_snapshots as cuts using (run_id, snapshot)
inner join main.networks using (network_id)
where most > 0;

comment on view _internal.run_excess is 'clique_excess for every comparison, past ones too.';
