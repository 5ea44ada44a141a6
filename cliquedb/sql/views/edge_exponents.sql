create or replace view edge_exponents as
select * exclude (run_id, shown), run_id
from _internal.run_edge_exponents
where shown
order by network, width nulls first, k;

comment on view edge_exponents is 'One row per network, width and size k >= 3: the slope of ln(k-cliques) on ln(edges).';
comment on column edge_exponents.width is 'Of the windows, of which partial ones are left out; NULL for the cumulative snapshots.';
comment on column edge_exponents.tentative is 'As in scaling_exponents, with edges in place of nodes.';
