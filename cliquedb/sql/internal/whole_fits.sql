create or replace view _internal.whole_fits as
select run_ranking.*
from _internal.run_ranking
inner join (
    select network, min(nodes) filter (edges > 0) as first_nodes
    from main.run_snapshots
    where shown
    group by network
) using (network)
inner join main.networks on run_ranking.network = networks.name
where study is not null and score = 'history' and start_nodes is null
    and min_nodes <= first_nodes and max_nodes = networks.nodes;

comment on view _internal.whole_fits is 'The rankings by the history score that cover all of a network''s growth, and so are no trials.';
