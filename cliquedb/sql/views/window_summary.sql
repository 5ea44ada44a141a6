create or replace view window_summary as
select * exclude (run_id, shown), run_id
from _internal.run_window_summary
where shown
order by network, width, snapshot;

comment on view window_summary is 'One row per network, width and window, empty ones too.';
comment on column window_summary.largest_clique is 'NULL where counting stopped at a max_k that still had cliques, or counts were estimated.';
