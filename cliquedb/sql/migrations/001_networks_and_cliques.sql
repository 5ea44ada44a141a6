-- Every table has a network_id, by which a network is dropped and its results are cleared.
-- The large tables have no keys: an index on them costs far more than the rows do.

create table networks (
    network_id integer not null,
    name varchar not null,
    kind varchar not null,
    content_hash varchar not null,
    events bigint,
    loops bigint,
    nodes bigint not null,
    edges bigint not null,
    first_edge_ticks hugeint,
    last_edge_ticks hugeint,
    decimals integer,
    unit_nanoseconds bigint,
    dated boolean
);
comment on table networks is 'One row per network. A time as the source gave it is ticks / 10^decimals.';
comment on column networks.unit_nanoseconds is 'The length of 1 in the source''s times; NULL if they only give an order.';
comment on column networks.dated is 'Whether times count from 1970-01-01 UTC.';

create table nodes (
    network_id integer not null,
    node uinteger not null,
    name varchar not null,
    ticks hugeint,
    listed_ticks hugeint
);
comment on table nodes is 'One row per name, numbered from 0 in order of arrival.';
comment on column nodes.ticks is 'When the node arrives; NULL, and numbered last, for a name that has only loops.';
comment on column nodes.listed_ticks is 'The node''s own time, where the source gave one.';

create table events (
    network_id integer not null,
    event uinteger not null,
    source uinteger not null,
    target uinteger not null,
    ticks hugeint not null
);
comment on table events is 'Every row as given, with direction, repeats and loops, numbered from 0 in file order.';

create table edges (
    network_id integer not null,
    edge uinteger not null,
    source uinteger not null,
    target uinteger not null,
    ticks hugeint not null
);
comment on table edges is 'Each pair once, at its first contact, numbered from 0 by time and then file order.';

create sequence run_ids;
create table runs (
    run_id integer not null,
    network_id integer not null,
    kind varchar not null,
    parameters json not null,
    seed ubigint,
    version varchar not null,
    input_hash varchar not null,
    finished timestamp not null
);
comment on table runs is 'One row per piece of work, with what is needed to repeat it. Times are UTC.';

create table analyses (
    run_id integer not null,
    network_id integer not null,
    counted_in integer not null,
    exact boolean not null,
    max_k integer,
    fit_low bigint,
    fit_high bigint
);
comment on table analyses is 'One row per analysis: a set of counts, and the window of node counts that exponents are fitted on.';
comment on column analyses.counted_in is 'The run that holds the snapshots and counts. Analyses that differ only in their window share it.';

create table snapshots (
    run_id integer not null,
    network_id integer not null,
    snapshot integer not null,
    ticks hugeint,
    nodes bigint not null,
    edges bigint not null,
    sampled boolean not null
);
comment on table snapshots is 'One row per run and snapshot, numbered from 0. A snapshot is the first so many nodes and edges.';
comment on column snapshots.sampled is 'Whether its larger cliques were estimated.';

create table clique_counts (
    run_id integer not null,
    network_id integer not null,
    snapshot integer not null,
    k integer not null,
    count_exact bignum,
    count double not null,
    log10_count double not null,
    count_low double,
    count_high double
);
comment on table clique_counts is 'One row per run, snapshot and size k >= 2 that has a clique.';
comment on column clique_counts.count_exact is 'NULL where only a rounded value or an estimate is known.';
