create or replace view ensemble_summary as
select
    ensemble,
    any_value(model) as model,
    any_value(kind) as kind,
    any_value(ensemble_seed) as seed,
    count(*) as members,
    max(nodes) as nodes,
    avg(edges) as mean_edges
from ensemble_members
group by ensemble
order by ensemble;

comment on view ensemble_summary is 'One row per ensemble.';
