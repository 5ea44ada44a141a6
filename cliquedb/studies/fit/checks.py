"""Sets a fitted model's fresh realizations beside the data."""

import math
from collections.abc import Sequence

import numpy as np

from cliquedb import _core
from cliquedb.store.fits import COMPLETE, Check, Outcome
from cliquedb.studies.fit.problem import Problem
from cliquedb.studies.fit.summaries import NOISE

_FEWEST = 3


def typicality(problem: Problem, fresh: Sequence[Outcome]) -> tuple[float | None, float | None]:
    """Let each realization stand in for the data, and score the others against it.

    Returns the median of their mean scores, and the share that lie no closer than the data to
    their nearest quarter. By the mean over all, a model that varies wildly could never be rejected.
    """
    complete = [outcome for outcome in fresh if outcome.status == COMPLETE]
    if len(complete) < max(len(fresh) // 2, _FEWEST):
        return None, None
    profiles = [outcome.counts or [] for outcome in complete]
    own = np.sort(_core.scores_among(profiles, problem.distance), axis=1)[:, 1:]
    nearest = math.ceil(len(complete) / 4)
    observed = np.sort([outcome.projected for outcome in complete])[:nearest].mean()
    further = own[:, :nearest].mean(axis=1) >= observed - 1e-12
    return float(np.median(own.mean(axis=1))), float(further.mean())


def by_summary(problem: Problem, fresh: Sequence[Outcome]) -> list[Check]:
    """Compare each summary that the data and a few realizations have."""
    snapshots = len(problem.nodes)
    summaries = problem.summaries(snapshots)
    rows = [problem.observed(snapshots), *(end.summaries for end in fresh if end.summaries)]
    checks = []
    columns = zip(summaries.listed, np.transpose(rows), summaries.normal(rows).T, strict=True)
    for summary, values, normal in columns:
        known = np.flatnonzero(~np.isnan(values[1:])) + 1
        if len(known) >= _FEWEST and not math.isnan(values[0]):
            spread = math.hypot(normal[known].std(ddof=1), NOISE)
            deviation = (normal[0] - normal[known].mean()) / spread
            checks.append(Check(*summary, values[0], float(np.median(values[known])), deviation))
    return checks
