create table _internal.windows (
    run_id integer not null,
    network_id integer not null,
    snapshot integer not null,
    start_time varchar not null,
    end_time varchar not null,
    partial boolean
);

comment on table _internal.windows is 'One row per run and window, numbered as its snapshots are. Times are exact, as the source gave them.';

create table _internal.window_runs (
    run_id integer not null,
    network_id integer not null,
    kind varchar not null,
    width varchar not null,
    step varchar not null,
    max_k integer,
    exact boolean not null
);

comment on table _internal.window_runs is 'One row per analysis or comparison in sliding windows.';

alter table _internal.excess_snapshots add column ticks hugeint;
