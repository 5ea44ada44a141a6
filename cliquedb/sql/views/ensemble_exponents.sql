create or replace view ensemble_exponents as
with gathered as (
    select
        ensemble_members.ensemble,
        run_exponents.k,
        count(*) as members,
        replicate_spread(list_sort(list(exponent))) as spread,
        stddev_samp(exponent) / sqrt(count(*)) as standard_error,
        bool_or(tentative) as tentative
    from ensemble_members
    inner join run_exponents using (network)
    where run_exponents.shown and exponent is not null
    group by ensemble_members.ensemble, run_exponents.k
)

select ensemble, k, members, spread.mean, standard_error, spread.low, spread.high, tentative, spread.coverage
from gathered
order by ensemble, k;

comment on view ensemble_exponents is 'One row per ensemble and clique size k, and one with k NULL for the envelope.';
comment on column ensemble_exponents.members is 'How many members have an exponent at this size. The other columns are over those.';
comment on column ensemble_exponents.low is 'From low to high is the range of the members, which holds a fresh one with the chance in coverage.';
comment on column ensemble_exponents.tentative is 'True if the exponent of any member is.';
