create or replace view model_measures as
select * exclude (study, shown)
from _internal.run_fit_measures
where shown
order by network, model, measure, k;

comment on view model_measures is 'One row per network, fitted model and measure: the data beside the complete fresh realizations.';
comment on column model_measures.measure is 'exponent (of size k, over the fitted snapshots); or edges, largest_clique or mean_clique_size at the last of them.';
comment on column model_measures.low is 'With high, the range of the realizations, which holds a fresh one with the chance in coverage.';
comment on column model_measures.realizations is 'How many have the measure. Those over the work limit, the densest, are left out.';
comment on column model_measures.observed is 'The data''s value on the snapshots of this fit: so many, from min_nodes to max_nodes. Those of scaling_exponents may be others.';
