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
from _internal.sweeps
inner join runs using (run_id)
inner join _internal.sweep_measures as cells using (run_id)
group by all
order by run_id;

comment on view sweep_summary is 'One row per stored sweep.';
