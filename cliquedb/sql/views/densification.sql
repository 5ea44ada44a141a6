-- Even a growing tree has a slope a little above 1, since it has one edge fewer than nodes.
create or replace macro densification(exponent, exponent_low) as
case when exponent < 1.05 then 'no' when exponent_low >= 1.05 then 'yes' else 'partly' end;
