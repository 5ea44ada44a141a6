create or replace view growth_mechanisms as
select * exclude (shown)
from _internal.run_mechanisms
where shown
order by network;

comment on view growth_mechanisms is 'One row per network: how its links formed. What is undefined is NULL.';
comment on column growth_mechanisms.exact is 'False where link distances were sampled. Their _low and _high are then a 95% interval, and otherwise the value itself.';
comment on column growth_mechanisms.attachment_nodes is 'Newcomers that linked to at least one neighbour of their first contact.';
comment on column growth_mechanisms.attachment_ratio is 'Their mean of: the mean degree of the neighbours they linked to, over that of all those neighbours.';
comment on column growth_mechanisms.interval_attachment_ratio is 'The mean of the ratios in snapshot_mechanisms.';
comment on column growth_mechanisms.tied_share is 'The share of linked nodes whose first two edges have one time, so that stored order chose their target.';
comment on column growth_mechanisms.new_node_edges is 'Edges that brought a new node.';
comment on column growth_mechanisms.joining_edges is 'Edges that joined two components.';
comment on column growth_mechanisms.closing_edges is 'Edges whose ends were already connected.';
comment on column growth_mechanisms.link_distance is 'The mean distance between the ends of a closing edge, just before it.';
comment on column growth_mechanisms.random_distance is 'The mean distance of random connected pairs at the same moments. Always an estimate, with a 95% interval.';
