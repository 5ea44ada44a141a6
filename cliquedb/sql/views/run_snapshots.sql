create or replace view run_snapshots as
with ranked as (
    select
        *,
        row_number() over (
            partition by network_id order by exact and max_k is null desc, run_id desc
        ) = 1 as shown
    from analyses
)

select
    ranked.run_id,
    ranked.shown,
    networks.name as network,
    snapshots.snapshot,
    tick_number(snapshots.ticks, networks.decimals) as time,
    tick_text(snapshots.ticks, networks.decimals) as time_exact,
    tick_timestamp(snapshots.ticks, networks.decimals, networks.unit_nanoseconds, networks.dated) as timestamp,
    snapshots.nodes,
    snapshots.edges,
    not snapshots.sampled as exact,
    ranked.max_k,
    snapshots.nodes between coalesce(ranked.fit_low, 0) and coalesce(ranked.fit_high, snapshots.nodes) as fitted,
    ranked.counted_in
from ranked
inner join networks on ranked.network_id = networks.network_id
inner join snapshots on ranked.counted_in = snapshots.run_id;

comment on view run_snapshots is 'One row per analysis, past ones too, and snapshot.';
comment on column run_snapshots.shown is 'Whether the main views show this analysis: the latest full exact one, or else the latest.';
comment on column run_snapshots.fitted is 'Whether the snapshot is in the window that exponents are fitted on.';
