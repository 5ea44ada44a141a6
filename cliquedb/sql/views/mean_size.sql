-- Counts are taken relative to the largest, since they can pass the range of a double.
create or replace macro mean_size(log10_count, k, log10_largest) as
round(sum(k * pow(10, log10_count - log10_largest)) / sum(pow(10, log10_count - log10_largest)), 12);

comment on macro mean_size is 'The mean size of all the cliques in one graph, from their counts by size.';
