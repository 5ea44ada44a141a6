create or replace macro growth_slope(log10_count, nodes) as regr_slope(log10_count, log10(nodes));

comment on macro growth_slope is 'The least-squares slope of ln(count) on ln(nodes).';
