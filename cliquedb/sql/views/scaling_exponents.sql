create or replace view scaling_exponents as
select * exclude (run_id, shown), run_id
from run_exponents
where shown and k is not null
order by network, k;

comment on view scaling_exponents is 'One row per network and clique size k.';
comment on column scaling_exponents.exponent is 'Least-squares slope of ln(k-cliques) on ln(nodes), over the fitted snapshots that have a k-clique; NULL if those have one size.';
comment on column scaling_exponents.tentative is 'True if it rests on under 16 snapshots, under a fourfold growth in nodes, or under 100 cliques.';
comment on column scaling_exponents.exponent_low is 'The lowest slope when up to half of the points are dropped from either end. It is no confidence limit.';
comment on column scaling_exponents.exponent_high is 'The highest such slope.';
