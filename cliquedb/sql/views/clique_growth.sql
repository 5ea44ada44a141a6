create or replace view clique_growth as
select * exclude (run_id, shown), run_id
from run_growth
where shown
order by network, snapshot, k;

comment on view clique_growth is 'One row per network, snapshot and size k >= 2 that has a clique.';
comment on column clique_growth.time is 'As the source gave it; epoch seconds for dates. time_exact has every digit.';
comment on column clique_growth.timestamp is 'In UTC; NULL where times are not dates.';
comment on column clique_growth.count is 'The number of k-cliques as the nearest double; infinity past that range.';
comment on column clique_growth.count_exact is 'The same, as text with every digit; NULL where only a rounded value or an estimate is known.';
comment on column clique_growth.count_low is 'With count_high, an estimate''s 95% interval; NULL if the count is exact, or the samples support none.';
comment on column clique_growth.max_k is 'The size at which counting stopped; NULL if every size was counted.';
comment on column clique_growth.fitted is 'Whether the snapshot is in the window that exponents are fitted on.';
