create or replace view model_ranges as
select * exclude (study, shown)
from _internal.run_ranges
where shown
order by network, model, position;

comment on view model_ranges is 'One row per network, model and fitted parameter.';
comment on column model_ranges.low is 'With high: for an adequate model, the 90% credible interval; for any other, the middle 90% of the realizations that came closest.';
comment on column model_ranges.search_low is 'With search_high, the range that was searched.';
