create or replace view _internal.degree_curves as
with joined as (
    select
        bins.*,
        fits.exponent,
        fits.min_degree,
        -- A discrete power law is close to the continuous one that starts half a step earlier.
        case when degree >= min_degree then tail_nodes / bins.nodes * pow(min_degree - 0.5, exponent - 1) end as scale
    from main.degree_distribution as bins
    left join main.degree_fits as fits
        on bins.network = fits.network
        and bins.directed = fits.directed
        and bins.nodes = fits.nodes
        and bins.edges = fits.edges
        and bins.time_exact is not distinct from fits.time_exact
        and bins.direction = fits.direction
)

select
    * exclude (scale),
    sum(count) over (
        partition by network, directed, nodes, edges, time_exact, direction order by degree desc
    ) / nodes as share_at_least,
    case when scale is not null then scale * pow(degree - 0.5, 1 - exponent) end as law_at_least,
    case when scale is not null then law_at_least - scale * pow(degree + 0.5, 1 - exponent) end as law
from joined
order by network, directed, nodes, edges, time, direction, degree;

comment on view _internal.degree_curves is 'degree_distribution with its cumulative form, and the power law of degree_fits at each degree.';
comment on column _internal.degree_curves.share_at_least is 'The share of nodes with this degree or more.';
comment on column _internal.degree_curves.law is 'With law_at_least, those shares under the fitted law, in its continuous approximation; NULL below min_degree.';
