create or replace view _internal.run_fits as
with studied as (
    select
        fit_studies.study,
        fits.*,
        fit_studies.study = max(fit_studies.study) over (partition by fits.network_id, model) as latest
    from _internal.fit_studies
    inner join _internal.fits using (run_id)
),

listed as (
    select * from studied
    union all
    select * replace (null as study)
    from studied
    qualify row_number() over (partition by network_id, model, score order by studied.study desc) = 1
),

extents as (
    select run_id, count(*) as snapshots, min(nodes) as min_nodes, max(nodes) as max_nodes
    from _internal.fit_snapshots
    group by run_id
)

select
    listed.study,
    listed.study is null as shown,
    networks.name as network,
    listed.* exclude (study, network_id, key),
    extents.* exclude (run_id),
    runs.seed
from listed
inner join main.networks on listed.network_id = networks.network_id
inner join main.runs on listed.run_id = runs.run_id
inner join extents on listed.run_id = extents.run_id;

comment on view _internal.run_fits is 'One row per finished study and model, and one more, marked shown, for the latest fit of each network, model and score.';
