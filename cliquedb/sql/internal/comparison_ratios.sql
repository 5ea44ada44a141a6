create or replace view _internal.comparison_ratios as
select
    *,
    case
        when mean = observed then 1
        when observed > 0 and mean >= 0 then mean / observed
        when observed = 0 and mean > 0 then 'infinity'::double
    end as ratio
from main.model_comparison;

comment on view _internal.comparison_ratios is 'model_comparison with one more column.';
comment on column _internal.comparison_ratios.ratio is 'The model''s mean over the network''s value; NULL if either is unknown or negative.';
