create table holdout_scores (
    study integer not null,
    run_id integer not null,
    network_id integer not null,
    snapshots integer not null,
    min_nodes bigint not null,
    max_nodes bigint not null,
    start_nodes bigint,
    seed bigint not null,
    complete boolean not null,
    kl double not null,
    count_error double not null,
    projected double not null
);
comment on table holdout_scores is 'One row per fresh realization of a fitted model, scored on snapshots that its fit did not see. See model_holdout.';
