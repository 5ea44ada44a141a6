-- A fresh draw is as likely to take any of n + 1 ranks, so the range from the j-th smallest of n
-- replicates to the j-th largest holds it with probability (n + 1 - 2j) / (n + 1), whatever the model.
create or replace macro replicate_spread(sorted) as {
    'mean': case when sorted[1] = sorted[-1] then sorted[1] else list_avg(sorted) end,
    'low': sorted[main.range_rank(len(sorted))],
    'high': sorted[-main.range_rank(len(sorted))],
    'coverage': 1 - 2 * main.range_rank(len(sorted)) / (len(sorted) + 1)
};

comment on macro replicate_spread is 'The mean of a sorted list of replicates, the range that holds 95% of the model if they are enough, and the share that it does hold.';
