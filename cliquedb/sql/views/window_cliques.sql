create or replace view window_cliques as
select * exclude (run_id, shown), run_id
from _internal.run_window_cliques
where shown
order by network, width, snapshot, k;

comment on view window_cliques is 'One row per network, width, window and size k >= 2 that has a clique. Counts are as in clique_growth.';
comment on column window_cliques.snapshot is 'The window''s number, from 0.';
comment on column window_cliques.end_time is 'The window runs up to this time, but does not include it. If it is a number of events, this is the time of the last.';
comment on column window_cliques.partial is 'Whether the window runs past the last event.';
