create or replace macro tick_text(ticks, decimals) as
case
    when decimals = 0 then ticks::varchar
    else regexp_replace(
        regexp_replace(
            case when ticks < 0 then '-' else '' end || repeat('0', decimals) || abs(ticks)::varchar,
            '^(-?)0*(\d+)(\d{' || decimals || '})$',
            '\1\2.\3'
        ),
        '\.?0*$',
        ''
    )
end;

comment on macro tick_text is 'A time as exact decimal text.';
