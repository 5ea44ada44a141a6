create or replace view sweep_results as
-- The scale keeps the squares of huge counts within a double.
with scaled as (
    select *, greatest(max(abs(value)) over (partition by run_id, point, measure), 1) as scale
    from sweep_values
),

gathered as (
    select
        run_id,
        point,
        measure,
        count(value) as measured,
        count(*) filter (status = 'left out') as left_out,
        bool_and(status != 'estimated') as exact,
        case when left_out = 0 then list(value order by value) filter (value is not null) end as sorted,
        case when left_out = 0 then stddev_samp(value / scale) * max(scale) / sqrt(measured) end as standard_error
    from scaled
    group by run_id, point, measure
),

spread as (select *, unnest(replicate_spread(sorted)) from gathered)

select
    sweeps.name as sweep,
    sweeps.model,
    point,
    sweeps.parameter,
    cells.x,
    cells.series,
    cells.nodes,
    cells.parameters,
    measure,
    spread.mean,
    spread.low,
    spread.high,
    spread.standard_error,
    cells.theory,
    spread.coverage,
    sweeps.replicates,
    spread.measured,
    spread.left_out,
    spread.exact,
    runs.seed,
    cells.measure_order,
    run_id
from _internal.sweep_measures as cells
inner join _internal.sweeps using (run_id)
inner join runs using (run_id)
inner join spread using (run_id, point, measure)
order by sweep, measure_order, point;

comment on view sweep_results is 'One row per sweep, point of its grid and measure. The statistics are as in model_comparison.';
comment on column sweep_results.parameter is 'The first of the varied parameters. Its value is x.';
comment on column sweep_results.series is 'The other varied parameters, such as ''r=0.5''; NULL if there are none.';
comment on column sweep_results.parameters is 'All of the model''s values at this point.';
comment on column sweep_results.standard_error is 'Of the mean.';
