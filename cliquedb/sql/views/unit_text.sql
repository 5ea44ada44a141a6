create or replace macro unit_text(unit_nanoseconds, dated) as
case when dated then 'unix-' else '' end || case unit_nanoseconds
    when 1 then 'nanoseconds'
    when 1000 then 'microseconds'
    when 1000000 then 'milliseconds'
    when 1000000000 then 'seconds'
    when 60000000000 then 'minutes'
    when 3600000000000 then 'hours'
    when 86400000000000 then 'days'
    when 604800000000000 then 'weeks'
    when 2629746000000000 then 'months'
    when 31556952000000000 then 'years'
    else 'none'
end;

comment on macro unit_text is 'What a network''s times count, as --time-unit spells it.';
