alter table networks add column largest_group integer;
comment on column networks.largest_group is 'The members of the largest group, if the events came from groups.';

create table _internal.spells (
    network_id integer not null,
    event uinteger not null,
    end_ticks hugeint
);
comment on table _internal.spells is 'One row per event that lasts, from its own time up to end_ticks; NULL if it never ends.';

create table _internal.attributes (
    network_id integer not null,
    attribute integer not null,
    owner varchar not null,
    name varchar not null,
    type varchar not null
);
comment on table _internal.attributes is 'One row per attribute of events, edges or nodes. Its type names the column of its values.';

create table _internal.attribute_values (
    network_id integer not null,
    attribute integer not null,
    item uinteger not null,
    whole bigint,
    fraction double,
    text varchar
);
comment on table _internal.attribute_values is 'One row per attribute and event, edge or node that has a value of it.';
