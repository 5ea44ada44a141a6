create or replace view window_excess as
select * exclude (run_id, shown), run_id
from _internal.run_window_excess
where shown
order by network, width, snapshot, k;

comment on view window_excess is 'One row per network, width, window and size k >= 2: its cliques beside those with the timestamps shuffled.';
comment on column window_excess.expected is 'The mean of the replicates. From low to high is their range, as in model_comparison.';
