create or replace view _internal.run_mechanisms as
select
    networks.name as network,
    mechanism_totals.* exclude (run_id, network_id),
    mechanism_totals.run_id,
    row_number() over (
        partition by mechanism_totals.network_id order by mechanism_totals.exact desc, mechanism_totals.run_id desc
    ) = 1 as shown
from _internal.mechanism_totals
inner join main.networks on mechanism_totals.network_id = networks.network_id;

comment on view _internal.run_mechanisms is 'growth_mechanisms for every run, past ones too.';
comment on column _internal.run_mechanisms.shown is 'Whether the main views show this run: the latest exact one, or else the latest.';
