create or replace macro tick_timestamp(ticks, decimals, unit_nanoseconds, dated) as
case
    when dated then try(make_timestamp((main.tick_number(ticks, decimals) * (unit_nanoseconds / 1000))::bigint))
end;

comment on macro tick_timestamp is 'A time in UTC, to the microsecond; NULL where times are not dates.';
