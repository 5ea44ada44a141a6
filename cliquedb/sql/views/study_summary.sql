create or replace view study_summary as
with shown as (
    select distinct run_id, network from run_snapshots where shown
),

-- The verdict is taken on the default snapshots, wherever those were counted.
growth as (
    select shown.network, all_exponents.* exclude (network)
    from shown
    inner join _internal.all_exponents using (run_id)
    where k = 2
    qualify row_number() over (partition by run_id order by by_default desc) = 1
),

sizes as (
    select
        network,
        arg_max_null(largest_clique, snapshot) filter (edges = final_edges) as largest_clique,
        arg_max_null(mean_clique_size, snapshot) filter (edges = final_edges) as mean_clique_size,
        bool_and(exact) as exact
    from clique_summary
    inner join (select network, edges as final_edges from network_summary) using (network)
    group by network
),

seen as (
    select network, max(k) as largest_seen from clique_growth group by network
),

excess as (
    select
        network,
        any_value(ratio) filter (k = 3) as triangle_excess,
        any_value(ratio) filter (k = 5) as five_clique_excess,
        bool_and(ratio is null) as is_stuck
    from (from clique_excess qualify snapshot = max(snapshot) over (partition by network))
    group by network
    union all
    select
        network,
        any_value(observed / mean) filter (measure = 'cliques_3' and observed > 0),
        any_value(observed / mean) filter (measure = 'cliques_5' and observed > 0),
        false
    from model_comparison
    inner join network_summary using (network)
    where kind = 'static' and model = 'rewired'
    group by network
),

-- A later fit of fewer models must not hide one that was adequate, or stand for those it left out.
fitted as (
    select
        network,
        string_agg(model, ', ' order by rank) filter (adequate and tied) as model,
        any_value(probability) filter (rank = 1) as probability,
        any_value(model) filter (rank = 1) as nearest_model,
        string_agg(model, ', ' order by rank) as models_tried,
        case when bool_or(adequate) then true when count(adequate) = count(*) then false end as adequate
    from _internal.whole_fits
    group by network, study
    qualify row_number() over (
        partition by network order by count(*) filter (whole_fits.adequate) > 0 desc, count(*) desc, study desc
    ) = 1
),

slid as (
    select network, any_value(width) as window_width, max(largest_clique) as window_largest_clique
    from (from window_summary qualify run_id = max(run_id) over (partition by network))
    group by network
),

omitted as (
    select networks.name as network, arg_max(runs.parameters, run_id) as reasons
    from runs
    inner join networks using (network_id)
    where runs.kind = 'study' and runs.input_hash = networks.content_hash
    group by networks.name
)

select
    whole.network,
    whole.kind,
    whole.nodes,
    whole.edges,
    case
        when network_population.closed then 'closed'
        when whole.kind = 'static' or sizes.exact is null then null
        when growth.exponent is null then 'unknown'
        when growth.tentative then 'tentative'
        else densification(growth.exponent, growth.exponent_low)
    end as densifying,
    case when densifying in ('yes', 'partly', 'no') then growth.exponent end as edge_exponent,
    case when edge_exponent is not null then growth.exponent_low end as edge_exponent_low,
    case when edge_exponent is not null then growth.exponent_high end as edge_exponent_high,
    sizes.largest_clique,
    seen.largest_seen,
    sizes.mean_clique_size,
    sizes.exact,
    described.mean_clustering,
    described.mean_distance,
    linked.attachment_ratio,
    linked.link_distance,
    linked.random_distance,
    excess.triangle_excess,
    excess.five_clique_excess,
    slid.window_width,
    slid.window_largest_clique,
    fitted.adequate,
    fitted.model,
    fitted.probability,
    fitted.nearest_model,
    fitted.models_tried,
    nullif(concat_ws(
        '; ',
        case when sizes.exact is null then 'analyze: ' || (reasons ->> 'analyze') end,
        case when described.network is null then 'describe: ' || (reasons ->> 'describe') end,
        case when linked.network is null then 'mechanisms: ' || (reasons ->> 'mechanisms') end,
        case when slid.network is null then 'windows: ' || (reasons ->> 'windows') end,
        case when fitted.network is null then 'fit: ' || (reasons ->> 'fit') end,
        case when excess.network is null then 'compare: ' || (reasons ->> 'compare') end,
        case when excess.is_stuck then 'excess: too few edges could be rewired' end
    ), '') as left_out
from network_summary as whole
inner join networks on whole.network = networks.name
left join network_population on whole.network = network_population.network
left join growth on whole.network = growth.network
left join sizes on whole.network = sizes.network
left join seen on whole.network = seen.network
left join (
    from network_properties
    semi join network_summary using (network, nodes, edges)
    where not directed
    qualify row_number() over (partition by network order by run_id desc) = 1
) as described on whole.network = described.network
left join growth_mechanisms as linked on whole.network = linked.network
left join excess on whole.network = excess.network
left join fitted on whole.network = fitted.network
left join slid on whole.network = slid.network
left join omitted on whole.network = omitted.network
order by networks.network_id;

comment on view study_summary is 'One row per network: the main finding of each step. A step that has not run gives NULL.';
comment on column study_summary.densifying is 'Whether edges outgrow nodes: yes, partly or no; or why there is no verdict: closed, tentative or unknown.';
comment on column study_summary.edge_exponent is 'The slope of ln(edges) on ln(nodes), where there is a verdict. _low and _high are its range by window.';
comment on column study_summary.largest_seen is 'The largest size that was counted or sampled, and so the least that largest_clique can be.';
comment on column study_summary.exact is 'False if clique counts were estimated or rounded.';
comment on column study_summary.triangle_excess is 'Triangles over their mean in rewired-growth or, without times, in rewired.';
comment on column study_summary.adequate is 'Whether any fitted model could have made the data. NULL if that was not settled.';
comment on column study_summary.model is 'The most probable of the adequate models, with any that is tied with it.';
comment on column study_summary.models_tried is 'Those of the fullest fit of the whole network by the history score. Trials on part of it do not count.';
comment on column study_summary.nearest_model is 'The first in rank, even if it could not have made the data.';
comment on column study_summary.left_out is 'The steps that were out of reach, each with the reason.';
