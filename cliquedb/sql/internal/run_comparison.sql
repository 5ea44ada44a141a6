create or replace view _internal.run_comparison as
with gathered as (
    select
        run_id,
        model,
        measure,
        count(value) as measured,
        count(*) filter (status = 'left out') as left_out,
        bool_and(status != 'estimated') as exact,
        -- The costly replicates are the dense ones, so the rest would give a biased mean.
        case when left_out = 0 then list(value order by value) filter (value is not null) end as sorted
    from main.comparison_values
    group by run_id, model, measure
),

spread as (select *, unnest(main.replicate_spread(sorted)) from gathered)

select
    run_id,
    networks.name as network,
    model,
    measure,
    cells.observed,
    spread.mean,
    spread.low,
    spread.high,
    case when not cells.matched then cells.observed < spread.low or cells.observed > spread.high end as outside,
    cells.matched,
    cells.theory,
    spread.coverage,
    comparisons.replicates,
    coalesce(spread.measured, 0) as measured,
    coalesce(spread.left_out, 0) as left_out,
    coalesce(spread.exact, true) as exact,
    cells.observed_status,
    comparisons.description,
    runs.seed,
    case when regexp_full_match(measure, 'exponent_[0-9]+') then runs.parameters ->> 'exponents_on' end as taken_on,
    comparisons.model_order,
    cells.measure_order
from _internal.comparison_measures as cells
inner join _internal.comparisons using (run_id, model)
inner join main.runs using (run_id)
inner join main.networks on networks.network_id = cells.network_id
left join spread using (run_id, model, measure);

comment on view _internal.run_comparison is 'model_comparison for every comparison, past ones too.';
