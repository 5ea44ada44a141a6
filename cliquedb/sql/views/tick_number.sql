create or replace macro tick_number(ticks, decimals) as
case
    when decimals = 0 then ticks::double
    -- Dividing would round twice.
    else (ticks::varchar || 'e-' || decimals)::double
end;

comment on macro tick_number is 'A time as the nearest double.';
