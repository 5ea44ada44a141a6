create or replace macro range_rank(replicates) as greatest((replicates + 1) // 40, 1);

comment on macro range_rank is 'How far from each end of so many sorted replicates their range lies, to hold 95% if they are enough.';
