create or replace view model_checks as
select * exclude (study, shown)
from _internal.run_checks
where shown
order by network, model, place;

comment on view model_checks is 'One row per network, model fitted by the history score, and summary of the history: the data beside the complete fresh realizations.';
comment on column model_checks.kind is 'count, share or ratio.';
comment on column model_checks.deviation is 'How many of the model''s standard deviations the data lies above its mean, on a scale where the summary is near normal.';
comment on column model_checks.is_far is 'True if that is more than 5 either way.';
comment on column model_checks.place is '1 for the summary that the model gets most wrong.';
