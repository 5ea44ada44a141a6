create or replace view run_exponents as
with series as (
    select run_id, shown, network, max_k, k, snapshot, exact, log10(nodes) as x, log10_count as y
    from run_growth
    where fitted
    union all
    -- The envelope is one more series, with no k. It is unknown if any of its points is.
    select run_id, shown, network, max_k, null, snapshot, exact, log10(nodes), log10_envelope
    from run_summary
    where fitted and edges > 0
),

windows as (
    select
        *,
        count(*) over whole as points,
        row_number() over forward as position,
        regr_slope(y, x) over forward as slope_until,
        regr_slope(y, x) over backward as slope_from
    from series
    window
        whole as (partition by run_id, shown, network, k),
        forward as (partition by run_id, shown, network, k order by snapshot rows unbounded preceding),
        backward as (partition by run_id, shown, network, k order by snapshot desc rows unbounded preceding)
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
    k,
    -- Rounding hides the last digits, which depend on the order of the sums.
    case when min(x) < max(x) and count(y) = count(*) then round(regr_slope(y, x), 10) end as exponent,
    case when exponent is not null then round(regr_r2(y, x), 10) end as r2,
    count(*) as points,
    count(*) < 16 as tentative,
    case when exponent is not null then round(least(min(early), min(late)), 10) end as exponent_low,
    case when exponent is not null then round(greatest(max(early), max(late)), 10) end as exponent_high,
    bool_and(exact) as exact,
    max_k
from kept
group by run_id, shown, network, k, max_k;

comment on view run_exponents is 'scaling_exponents for every analysis, past ones too, with the envelope as the row whose k is NULL.';
