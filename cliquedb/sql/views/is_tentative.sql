-- The clique paper asks for 16 snapshots, and 16 of the default ones span a factor of 4.
create or replace macro is_tentative(log10_count, nodes) as
count(*) < 16 or max(nodes) < 4 * min(nodes) or coalesce(max(log10_count) < 2, false);

comment on macro is_tentative is 'Whether an exponent rests on under 16 snapshots, under a fourfold growth in nodes, or under 100 cliques.';
