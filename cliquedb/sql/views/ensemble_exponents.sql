create or replace view ensemble_exponents as
select
    ensemble_members.ensemble,
    run_exponents.k,
    count(*) as members,
    avg(exponent) as mean,
    stddev_samp(exponent) / sqrt(count(*)) as standard_error,
    quantile_disc(exponent, 0.025) as low,
    quantile_disc(exponent, 0.975) as high,
    bool_or(tentative) as tentative
from ensemble_members
inner join run_exponents using (network)
where run_exponents.shown and exponent is not null
group by ensemble_members.ensemble, run_exponents.k
order by ensemble_members.ensemble, run_exponents.k;

comment on view ensemble_exponents is 'One row per ensemble and clique size k, and one with k NULL for the envelope.';
comment on column ensemble_exponents.members is 'How many members have an exponent at this size. The other columns are over those.';
comment on column ensemble_exponents.low is 'From low to high lie the middle 95% of the members: all of them, with fewer than 40.';
comment on column ensemble_exponents.tentative is 'True if any member has fewer than 16 points.';
