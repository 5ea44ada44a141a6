create or replace view model_ranking as
select * exclude (study, shown)
from _internal.run_ranking
where shown
order by network, max_nodes desc, basis, rank;

comment on view model_ranking is 'One row per network and model: its latest fit, scored on fresh seeds.';
comment on column model_ranking.rank is 'By the mean of the fitted score, among the fits with the same basis. A realization over the limit counts at its projected score.';
comment on column model_ranking.basis is 'Shared by the fits that used the same snapshots, start and score.';
comment on column model_ranking.mean_kl is 'The mean over fresh realizations. kl_low and kl_high are its 95% interval.';
comment on column model_ranking.best_kl is 'The best single realization, as the paper reports. It flatters.';
comment on column model_ranking.is_bound is 'True if a fresh realization passed the work limit. The means and intervals are then lower bounds, and mean_mle an upper one.';
comment on column model_ranking.tied is 'True for the first, and for a model that cannot be told apart from it: the means differ by less than their error, or p_value is 0.05 or more.';
comment on column model_ranking.at_work_limit is 'True if the fitted model is about as dense as the search could count. A denser one might score better.';
comment on column model_ranking.p_value is 'The share of the model''s own realizations that lie as far from their nearest quarter of the others as the data does. If small, the model did not make the data.';
comment on column model_ranking.own_score is 'The mean score to expect if the model had made the data.';
comment on column model_ranking.mean_count_error is 'The second score: the root mean square difference of ln(1 + count).';
comment on column model_ranking.mean_mle is 'The paper''s MeanMLE, averaged over fresh realizations.';
