create or replace view _internal.all_exponents as
with series as (
    select run_id, shown, network, false as by_default, max_k, k, snapshot, exact, nodes, log10_count
    from main.run_growth
    where fitted
    union all
    -- The envelope is one more series, with no k. It is unknown if any of its points is.
    select run_id, shown, network, false, max_k, null, snapshot, exact, nodes, log10_envelope
    from main.run_summary
    where fitted and edges > 0
    union all
    select analyses.run_id, null, null, true, max_k, k, snapshot, true, nodes, log10_count
    from main.analyses
    inner join _internal.default_counts on analyses.counted_in = default_counts.run_id
    where nodes between coalesce(fit_low, 0) and coalesce(fit_high, nodes)
),

windows as (
    select
        *,
        count(*) over whole as points,
        row_number() over forward as position,
        main.growth_slope(log10_count, nodes) over forward as slope_until,
        main.growth_slope(log10_count, nodes) over backward as slope_from
    from series
    window
        whole as (partition by run_id, shown, network, by_default, k),
        forward as (partition by run_id, shown, network, by_default, k order by snapshot rows unbounded preceding),
        backward as (partition by run_id, shown, network, by_default, k order by snapshot desc rows unbounded preceding)
),

-- A window drops snapshots from one end, and keeps at least half of them and at least three.
kept as (
    select
        *,
        case when position >= greatest(points / 2, 3) and isfinite(slope_until) then slope_until end as early,
        case when points - position + 1 >= greatest(points / 2, 3) and isfinite(slope_from) then slope_from end as late
    from windows
)

select
    run_id,
    shown,
    network,
    by_default,
    k,
    main.growth_exponent(log10_count, nodes) as exponent,
    case when exponent is not null then round(regr_r2(log10_count, log10(nodes)), 10) end as r2,
    count(*) as points,
    main.is_tentative(log10_count, nodes) as tentative,
    case when exponent is not null then round(least(min(early), min(late)), 10) end as exponent_low,
    case when exponent is not null then round(greatest(max(early), max(late)), 10) end as exponent_high,
    bool_and(exact) as exact,
    max_k,
    min(nodes) as min_nodes,
    max(nodes) as max_nodes
from kept
group by run_id, shown, network, by_default, k, max_k;

comment on view _internal.all_exponents is 'run_exponents, and with by_default the exponents on the default snapshots of an analysis that has others.';
