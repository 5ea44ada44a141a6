create or replace view model_ranking as
select * exclude (study, shown)
from _internal.run_ranking
where shown
order by network, max_nodes desc, basis, rank;

comment on view model_ranking is 'One row per network, model and score: its latest fit, scored on fresh seeds.';
comment on column model_ranking.rank is 'Among the fits with the same basis: the adequate by probability, and then the rest by their mean score, which for history is the count error. A realization over the limit counts at its projected score.';
comment on column model_ranking.basis is 'Shared by the fits that used the same snapshots, start and score.';
comment on column model_ranking.mean_kl is 'The mean over fresh realizations. kl_low and kl_high are its 95% interval.';
comment on column model_ranking.best_kl is 'The best single realization, as the paper reports. It flatters.';
comment on column model_ranking.is_bound is 'True if a fresh realization passed the work limit. The means and intervals are then lower bounds, and mean_mle an upper one.';
comment on column model_ranking.tied is 'True for the first, and for a model that cannot be told apart from it: it has over a tenth of its probability or, if none is adequate, their mean scores differ by less than the error.';
comment on column model_ranking.at_work_limit is 'True if the fitted model is about as dense as the search could count. A denser one might score better.';
comment on column model_ranking.p_value is 'The share of the model''s own realizations that are as unusual as the data: by their summaries for the history score, and otherwise by their score against their nearest quarter of the others.';
comment on column model_ranking.own_score is 'The mean score to expect if the model had made the data.';
comment on column model_ranking.mean_count_error is 'The second score: the root mean square difference of ln(1 + count).';
comment on column model_ranking.mean_mle is 'The paper''s MeanMLE, averaged over fresh realizations.';
comment on column model_ranking.adequate is 'Whether the model could have made the data: p_value is at least 0.01. NULL unless the score is history, and if the work limit stopped the test.';
comment on column model_ranking.probability is 'That this model made the data, if one of the adequate ones did and all were equally likely beforehand. NULL for the others, and for one that was given the edges if one that was not is adequate.';
comment on column model_ranking.given_edges is 'True if the model was given the data''s number of edges at each snapshot.';
comment on column model_ranking.mean_count_error_3 is 'The second score from k = 3 up.';
comment on column model_ranking.latest is 'True for the model''s most recent fit, whatever its score. Figures and compare use that one.';
