create or replace view degree_fits as
select
    described.* exclude (run_id, snapshot, exact),
    degree_laws.* exclude (run_id, network_id, snapshot)
from _internal.described_snapshots as described
inner join _internal.degree_laws using (run_id, snapshot)
order by network, directed, nodes, edges, time, direction;

comment on view degree_fits is 'One row per described snapshot and direction: a discrete power law for the tail of the degrees.';
comment on column degree_fits.exponent is 'P(k) falls as k^-exponent. NULL unless a tail has 50 nodes and 3 distinct degrees.';
comment on column degree_fits.min_degree is 'Where the tail starts.';
comment on column degree_fits.ks_distance is 'The widest gap between the cumulative distributions of the tail and of the law.';
