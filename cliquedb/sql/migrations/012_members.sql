create table _internal.node_counts (
    run_id integer not null,
    network_id integer not null,
    start_time varchar,
    end_time varchar,
    nodes bigint not null,
    edges bigint not null,
    node uinteger not null,
    k integer not null,
    count_exact varchar not null
);

comment on table _internal.node_counts is 'One row per snapshot or window, node and size that it has a clique of. Times are exact, as the source gave them.';

create table _internal.first_cliques (
    run_id integer not null,
    network_id integer not null,
    k integer not null,
    edge uinteger not null,
    node uinteger not null
);

comment on table _internal.first_cliques is 'One row per size and member of the first clique of that size, with the edge that completed it.';

create table _internal.jumps (
    run_id integer not null,
    network_id integer not null,
    k integer not null,
    rank integer not null,
    edge uinteger not null,
    count_exact varchar not null
);

comment on table _internal.jumps is 'One row per size and edge, among those that completed the most cliques of that size.';
