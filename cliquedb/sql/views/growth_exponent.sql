-- Rounding hides the last digits, which depend on the order of the sums.
create or replace macro growth_exponent(log10_count, nodes) as
case
    when min(nodes) < max(nodes) and count(log10_count) = count(*)
    then round(main.growth_slope(log10_count, nodes), 10) + 0
end;

comment on macro growth_exponent is 'The exponent of the counts at some snapshots; NULL if those have one size, or a count is unknown.';
