create or replace view clique_firsts as
select * exclude (run_id, shown), run_id
from _internal.run_firsts
where shown
order by network, k;

comment on view clique_firsts is 'One row per network and size k >= 2: its first clique''s members, and the edge that completed it.';
