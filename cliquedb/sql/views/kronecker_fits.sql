create or replace view kronecker_fits as
select
    networks.name as network,
    fits.directed,
    fits.a,
    fits.b,
    fits.c,
    fits.d,
    fits.levels,
    1::bigint << fits.levels as size,
    networks.nodes,
    fits.edges,
    fits.expected_edges,
    fits.log_likelihood,
    runs.seed,
    run_id
from _internal.kronecker_estimates as fits
inner join runs using (run_id)
inner join networks on networks.network_id = fits.network_id
qualify run_id = max(run_id) over (partition by fits.network_id, fits.directed)
order by network, fits.directed;

comment on view kronecker_fits is 'One row per network, directed or not: its latest Kronecker initiator [a b; c d]. Rows are sources.';
comment on column kronecker_fits.size is 'The nodes of the fitted graph: the network''s, padded with isolated ones to a power of two.';
comment on column kronecker_fits.edges is 'The network''s distinct edges, or arcs, without loops.';
comment on column kronecker_fits.expected_edges is 'The mean number of those in the fitted graph.';
comment on column kronecker_fits.log_likelihood is 'Of the labelled graph, averaged over sampled labellings. It cannot be compared with the scores in model_ranking.';
