create or replace view sweep_summary as
select
    sweeps.name as sweep,
    sweeps.model,
    sweeps.parameter,
    count(distinct cells.point) as points,
    string_agg(cells.measure, ',' order by cells.measure_order) filter (cells.point = 0) as measures,
    sweeps.replicates,
    runs.seed,
    run_id
from sweeps
inner join runs using (run_id)
inner join sweep_measures as cells using (run_id)
group by all
order by run_id;

comment on view sweep_summary is 'One row per stored sweep.';
