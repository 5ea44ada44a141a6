create or replace view model_comparison as
select * exclude (run_id), run_id
from run_comparison
qualify run_id = max(run_id) over (partition by network, model, measure)
order by network, model_order, model, measure_order;

comment on view model_comparison is 'One row per network, model and measure: the network''s value beside the model''s replicates.';
comment on column model_comparison.mean is 'NULL if the measure means nothing for the model, or if any replicate was left out.';
comment on column model_comparison.low is 'From low to high is where the model''s replicates fall. It is no confidence interval of the mean.';
comment on column model_comparison.outside is 'Whether the network is outside that range; NULL where the model was matched on the measure.';
comment on column model_comparison.matched is 'Whether the model was built to have the network''s value, or one near it.';
comment on column model_comparison.coverage is 'The chance that a fresh replicate falls from low to high: 0.95 from 39 replicates up.';
comment on column model_comparison.measured is 'How many replicates have a value. One with no k-clique has no exponent at k.';
comment on column model_comparison.left_out is 'How many replicates were left out. One that is too costly takes the model''s others with it.';
comment on column model_comparison.exact is 'False if any replicate''s value was estimated from a sample.';
