create table replicates (
    network_id integer not null,
    ensemble varchar not null,
    replicate integer not null,
    ensemble_seed ubigint not null
);
comment on table replicates is 'One row per network that belongs to an ensemble, numbered from 1.';
