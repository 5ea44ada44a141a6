alter table _internal.fits add column adequate boolean;
alter table _internal.fits add column log_evidence double;
alter table _internal.fits add column given_edges boolean;
alter table _internal.fits add column at_work_limit boolean;
alter table _internal.fits add column student_t double;
alter table _internal.fit_attempts add column count_error_3 double;
alter table _internal.fit_attempts add column summaries varchar;
alter table _internal.holdout_scores add column count_error_3 double;

-- Earlier fits keep the values that their view gave them.
update _internal.fits
set given_edges = false, at_work_limit = earlier.at_work_limit, student_t = earlier.student_t
from (
    select
        run_id,
        bool_or(stage = 'finalist') and median(steps / max_steps) filter (stage = 'fresh') > 1 / 128 as at_work_limit,
        count(*) filter (stage = 'fresh') - 1 as freedom,
        1.96 + 2.37 / freedom + 3.5 / freedom ** 2 as student_t
    from _internal.fit_attempts
    group by run_id
) as earlier
where fits.run_id = earlier.run_id;

comment on column _internal.fits.student_t is 'The multiple of a standard error that gives the 95% interval of a mean over the fresh realizations.';
comment on column _internal.fit_attempts.summaries is 'A list of numbers, from which the history score is resumed.';

create table _internal.fit_checks (
    run_id integer not null,
    network_id integer not null,
    summary varchar not null,
    kind varchar not null,
    meaning varchar not null,
    observed double not null,
    median double not null,
    deviation double not null
);
comment on table _internal.fit_checks is 'One row per finished fit by the history score, and summary. See model_checks.';
