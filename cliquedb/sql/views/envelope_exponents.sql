create or replace view envelope_exponents as
select * exclude (run_id, shown, k), run_id
from run_exponents
where shown and k is null
order by network;

comment on view envelope_exponents is 'One row per network, with the columns of scaling_exponents.';
comment on column envelope_exponents.exponent is 'Least-squares slope of ln(the largest count over k >= 2) on ln(nodes); NULL if a max_k hid that count.';
