create or replace view _internal.run_properties as
select
    networks.name as network,
    main.tick_number(descriptions.ticks, networks.decimals) as time,
    main.tick_text(descriptions.ticks, networks.decimals) as time_exact,
    main.tick_timestamp(descriptions.ticks, networks.decimals, networks.unit_nanoseconds, networks.dated) as timestamp,
    descriptions.* exclude (run_id, network_id, snapshot, ticks),
    descriptions.run_id,
    descriptions.snapshot,
    descriptions.network_id,
    -- A window is no snapshot of the growing network, and has a view of its own.
    windows.run_id is null as cumulative,
    cumulative and row_number() over (
        partition by cumulative, descriptions.network_id, descriptions.directed, descriptions.ticks, descriptions.nodes, descriptions.edges
        order by descriptions.exact desc, descriptions.run_id desc
    ) = 1 as shown
from _internal.descriptions
inner join main.networks on descriptions.network_id = networks.network_id
left join _internal.windows on descriptions.run_id = windows.run_id and descriptions.snapshot = windows.snapshot;

comment on view _internal.run_properties is 'network_properties for every description, past ones too.';
comment on column _internal.run_properties.shown is 'Whether the main views show it: the snapshot''s latest exact description, or else its latest.';
comment on column _internal.run_properties.snapshot is 'Its place among the snapshots of its run.';
