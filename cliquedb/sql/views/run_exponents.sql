create or replace view run_exponents as
select * exclude (by_default) from _internal.all_exponents where not by_default;

comment on view run_exponents is 'scaling_exponents for every analysis, past ones too, with the envelope as the row whose k is NULL.';
