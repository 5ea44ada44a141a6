create or replace view network_properties as
select * exclude (snapshot, network_id, shown, cumulative)
from _internal.run_properties
where shown
order by network, directed, nodes, edges, time;

comment on view network_properties is 'One row per described snapshot, directed or not. What is undefined is NULL.';
comment on column network_properties.exact is 'False where distances were sampled. Their _low and _high are then 95% intervals, and otherwise the value itself.';
comment on column network_properties.edges is 'Distinct pairs, or distinct arcs if directed.';
comment on column network_properties.mean_degree is 'If directed, the mean in-degree, which is also the mean out-degree.';
comment on column network_properties.max_degree is 'The most neighbours, ignoring direction.';
comment on column network_properties.degree_exponent is 'Of the power law for neighbours, ignoring direction. degree_fits says how well it fits.';
comment on column network_properties.mean_clustering is 'The mean over all nodes, with 0 for degrees below 2. Clustering ignores direction.';
comment on column network_properties.mean_defined_clustering is 'The mean over the nodes of degree 2 or more.';
comment on column network_properties.transitivity is 'The share of paths of two edges that a third edge closes.';
comment on column network_properties.clustering_exponent is 'Least-squares slope of ln C(k) on ln k, over the degrees where C(k) > 0.';
comment on column network_properties.components is 'Weak components: they ignore direction.';
comment on column network_properties.strong_components is 'NULL unless directed.';
comment on column network_properties.connected_share is 'The share of pairs that have a path. Distances are over those pairs.';
comment on column network_properties.diameter is 'The longest distance found. It is certain where it equals diameter_high.';
comment on column network_properties.diameter_high is 'A certain upper bound on the diameter.';
comment on column network_properties.effective_diameter is 'Where the cumulative distance histogram, interpolated linearly, reaches 90%.';
comment on column network_properties.expansion is 'Of the giant component, ignoring direction; NULL where it is only bounded.';
comment on column network_properties.expansion_low is 'Half the algebraic connectivity; NULL where that did not converge.';
comment on column network_properties.expansion_high is 'The expansion of the best cut found.';
comment on column network_properties.distance_scale is 'ln(giant_nodes) / expansion. Its _low and _high follow from the expansion''s bounds.';
comment on column network_properties.assortativity is 'The correlation of the degrees at the two ends of an edge, ignoring direction.';
comment on column network_properties.clustering_3 is 'The share of triangles with one more edge at a corner that close into a 4-clique.';
comment on column network_properties.clustering_4 is 'The same for 4-cliques and 5-cliques. It is an estimate where clustering_4_exact is false.';
