create or replace view network_summary as
select
    name as network,
    kind,
    events,
    nodes,
    edges,
    tick_number(first_edge_ticks, decimals) as first_edge_time,
    tick_number(last_edge_ticks, decimals) as last_edge_time,
    tick_text(first_edge_ticks, decimals) as first_edge_time_exact,
    tick_text(last_edge_ticks, decimals) as last_edge_time_exact,
    tick_timestamp(first_edge_ticks, decimals, unit_nanoseconds, dated) as first_edge_timestamp,
    tick_timestamp(last_edge_ticks, decimals, unit_nanoseconds, dated) as last_edge_timestamp,
    events - edges - loops as repeats,
    loops,
    largest_group
from networks
order by network_id;

comment on view network_summary is 'One row per network.';
comment on column network_summary.kind is 'temporal, static (no times), or counts (clique counts but no edges).';
comment on column network_summary.events is 'Rows stored: edges + repeats + loops.';
comment on column network_summary.largest_group is 'The members of the largest group, which is a clique by itself; NULL unless groups were read.';
comment on column network_summary.edges is 'Distinct undirected pairs.';
comment on column network_summary.last_edge_time is 'The time of the last first contact, as the source gave it; epoch seconds for dates.';
