create or replace view _internal.run_edge_exponents as
with series as (
    select run_id, shown, network, null::varchar as width, k, edges, log10_count, exact
    from main.run_growth
    where fitted
    union all
    select run_id, shown, network, width, k, edges, log10_count, exact
    from _internal.run_window_cliques
    where not partial
)

select
    run_id,
    shown,
    network,
    width,
    k,
    main.growth_exponent(log10_count, edges) as exponent,
    case when exponent is not null then round(regr_r2(log10_count, log10(edges)), 10) end as r2,
    count(*) as points,
    main.is_tentative(log10_count, edges) as tentative,
    bool_and(exact) as exact
from series
where k > 2
group by run_id, shown, network, width, k;

comment on view _internal.run_edge_exponents is 'edge_exponents for every run, past ones too.';
