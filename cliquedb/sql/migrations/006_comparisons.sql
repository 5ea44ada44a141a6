create table comparisons (
    run_id integer not null,
    network_id integer not null,
    model varchar not null,
    model_order integer not null,
    description varchar not null,
    replicates integer not null
);
comment on table comparisons is 'One row per comparison and model.';

create table comparison_measures (
    run_id integer not null,
    network_id integer not null,
    model varchar not null,
    measure varchar not null,
    measure_order integer not null,
    observed double,
    observed_status varchar not null,
    theory double,
    matched boolean not null
);
comment on table comparison_measures is 'One row per comparison, model and measure, with the network''s own value.';

create table comparison_values (
    run_id integer not null,
    network_id integer not null,
    model varchar not null,
    replicate integer not null,
    seed ubigint not null,
    measure varchar not null,
    value double,
    status varchar not null
);
comment on table comparison_values is 'One row per comparison, model, replicate and measure that applies to the model.';
comment on column comparison_values.status is '''exact'', ''estimated'' from a sample, or ''left out'' as too costly.';

create table comparison_bins (
    run_id integer not null,
    network_id integer not null,
    model varchar,
    distribution varchar not null,
    value bigint not null,
    amount double not null
);
comment on table comparison_bins is 'One row per replicate and occupied bin of a distribution. The model is NULL for the network itself.';

create table sweeps (
    run_id integer not null,
    network_id integer not null,
    name varchar not null,
    model varchar not null,
    parameter varchar not null,
    replicates integer not null
);
comment on table sweeps is 'One row per sweep. Its settings and seed are in runs.';
comment on column sweeps.network_id is 'Always 0, which no network has: a sweep outlives them all.';

create table sweep_measures (
    run_id integer not null,
    network_id integer not null,
    point integer not null,
    x double not null,
    series varchar,
    nodes bigint not null,
    parameters json not null,
    measure varchar not null,
    measure_order integer not null,
    theory double
);
comment on table sweep_measures is 'One row per sweep, point of its grid and measure.';

create table sweep_values (
    run_id integer not null,
    network_id integer not null,
    point integer not null,
    replicate integer not null,
    seed ubigint not null,
    measure varchar not null,
    value double,
    status varchar not null
);
comment on table sweep_values is 'One row per sweep, point, replicate and measure. The status is as in comparison_values.';
