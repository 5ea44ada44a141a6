create table _internal.unfinished_counts (
    network_id integer not null,
    key varchar not null,
    state blob not null
);

comment on table _internal.unfinished_counts is 'One row per interrupted analysis, which the same options resume.';
