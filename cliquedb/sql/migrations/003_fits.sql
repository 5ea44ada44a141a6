create table fits (
    run_id integer not null,
    network_id integer not null,
    model varchar not null,
    key varchar not null,
    basis varchar not null,
    search varchar not null,
    score varchar not null,
    keep integer not null,
    start_nodes bigint,
    parameters json,
    own_score double,
    p_value double
);
comment on table fits is 'One row per fit of one model. Its other settings are in runs.';
comment on column fits.key is 'A hash of all that the result depends on, by which a fit is resumed.';
comment on column fits.basis is 'A hash of the snapshots and the score. Only fits that share it can be ranked together.';
comment on column fits.parameters is 'NULL until the fit is finished.';

create table fit_studies (
    study integer not null,
    network_id integer not null,
    run_id integer not null
);
comment on table fit_studies is 'One row per finished call of fit and model. A call that repeats an earlier one shares its runs.';

create table fit_snapshots (
    run_id integer not null,
    network_id integer not null,
    snapshot integer not null,
    nodes bigint not null
);
comment on table fit_snapshots is 'One row per fit and snapshot that it scored, numbered from 0.';

create table fit_attempts (
    run_id integer not null,
    network_id integer not null,
    batch integer not null,
    realization integer not null,
    stage varchar not null,
    parameters json not null,
    seed bigint not null,
    max_steps bigint not null,
    status varchar not null,
    snapshots integer not null,
    steps bigint not null,
    kl double not null,
    count_error double not null,
    log_likelihood double not null,
    projected double not null,
    projected_steps double not null
);
comment on table fit_attempts is 'One row per run of a realization; an expensive one is tried briefly first. See model_realizations.';
comment on column fit_attempts.projected_steps is 'An estimate of the work that all the snapshots would take.';

create table fit_counts (
    run_id integer not null,
    network_id integer not null,
    realization integer not null,
    snapshot integer not null,
    k integer not null,
    log10_count double not null
);
comment on table fit_counts is 'The clique counts of each fresh realization of a fitted model, and as realization -1 those of the data.';

create table fit_ranges (
    run_id integer not null,
    network_id integer not null,
    position integer not null,
    parameter varchar not null,
    estimate double not null,
    low double not null,
    high double not null,
    search_low double not null,
    search_high double not null
);
comment on table fit_ranges is 'One row per finished fit and parameter. See model_ranges.';
