create or replace view ensemble_members as
select
    replicates.ensemble,
    replicates.replicate,
    networks.name as network,
    networks.kind,
    networks.nodes,
    networks.edges,
    runs.parameters ->> 'source' as model,
    runs.seed,
    replicates.ensemble_seed
from _internal.replicates
inner join networks using (network_id)
-- A member's first run is the one that made it.
inner join runs using (network_id)
qualify row_number() over (partition by network_id order by runs.run_id) = 1
order by network_id;

comment on view ensemble_members is 'One row per member of an ensemble. Each is a network like any other.';
comment on column ensemble_members.seed is 'The seed that generates this member alone.';
