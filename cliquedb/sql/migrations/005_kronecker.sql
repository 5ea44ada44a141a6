create table kronecker_estimates (
    run_id integer not null,
    network_id integer not null,
    directed boolean not null,
    a double not null,
    b double not null,
    c double not null,
    d double not null,
    levels integer not null,
    edges bigint not null,
    expected_edges double not null,
    log_likelihood double not null
);
comment on table kronecker_estimates is 'One row per fit of a Kronecker initiator [a b; c d].';
