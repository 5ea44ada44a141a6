create or replace view model_comparison as
with latest as (
    select *
    from _internal.run_comparison
    qualify run_id = max(run_id) over (partition by network, model, measure)
)

select
    latest.* exclude (run_id),
    coalesce(abs(observed - slopes.exponent) > 1e-8, false) as outdated,
    latest.run_id
from latest
left join scaling_exponents as slopes on latest.network = slopes.network and measure = 'exponent_' || slopes.k
order by latest.network, model_order, model, measure_order;

comment on view model_comparison is 'One row per network, model and measure: the network''s value beside the model''s replicates.';
comment on column model_comparison.mean is 'NULL if the measure means nothing for the model, or if any replicate was left out.';
comment on column model_comparison.low is 'From low to high is where the model''s replicates fall. It is no confidence interval of the mean.';
comment on column model_comparison.outside is 'Whether the network is outside that range; NULL where the model was matched on the measure.';
comment on column model_comparison.matched is 'Whether the model was built to have the network''s value, or one near it.';
comment on column model_comparison.coverage is 'The chance that a fresh replicate falls from low to high: 0.95 from 39 replicates up.';
comment on column model_comparison.measured is 'How many replicates have a value. One with no k-clique has no exponent at k.';
comment on column model_comparison.left_out is 'How many replicates were left out. One that is too costly takes the model''s others with it.';
comment on column model_comparison.exact is 'False if any replicate''s value was estimated from a sample.';
comment on column model_comparison.taken_on is 'The snapshots that an exponent was fitted on.';
comment on column model_comparison.outdated is 'True for an exponent that scaling_exponents now gives another value for, from other snapshots. Compare again to renew it.';
