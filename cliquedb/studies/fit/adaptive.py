"""Closes in on the parameters with the least score, by the cross-entropy method.

Each round draws points from a normal distribution, and fits the next one to the best quarter. A
round scores as many snapshots as its share of the work allows. For the history score, `likelihood`
takes over after the first rounds, and the search goes on only if that rejects the model.

Reference: de Boer, Kroese, Mannor and Rubinstein, Annals of Operations Research 134, 19 (2005).
"""

import math
from bisect import bisect

import numpy as np

from cliquedb.store.fits import Outcome
from cliquedb.studies.fit import likelihood
from cliquedb.studies.fit.normal import Floats, Normal
from cliquedb.studies.fit.realizations import Found, Realizations, Steps, closest_ranges
from cliquedb.studies.fit.space import Point
from cliquedb.studies.fit.work import Limits

# The realizations in a round, for each parameter and one more.
_DRAWS = 16

# There is a further round for each parameter.
_ROUNDS = 6
_FIRST_ROUNDS = 2
_LAST_ROUNDS = 3
_NEIGHBOURS = 5

# A few points show a spread poorly, so it is widened, and the last round's is kept in part.
_WIDEN = 1.2
_MEMORY = 0.25

# A round should take this many times the work of the one before, and the last one as much as the
# costliest realization that the search may choose. One realization may take several shares.
_GROWTH = 1.5
_SHARES = 4


def search(runs: Realizations) -> Steps[Found]:
    """Find a model's parameters."""
    state, p_value = _Search(runs), None
    is_history = runs.settings.is_history
    runs.planned = state.rounds * state.draws + is_history * sum(likelihood.draws(runs))
    for number in range(min(_FIRST_ROUNDS, state.rounds)):
        yield from state.narrow(number)
    if is_history:
        tested = yield from likelihood.infer(runs, state.around)
        if isinstance(tested, Found):
            return tested
        p_value = tested
    for number in range(_FIRST_ROUNDS, state.rounds):
        yield from state.narrow(number)
    [best] = runs.space.points(state.around.mean[None].round(3))
    closest = [point for *_, point in sorted(state.scored)[: runs.settings.keep]]
    return Found(best, closest_ranges(closest or [best], best), p_value)


class _Search:
    """One model's search so far."""

    def __init__(self, runs: Realizations) -> None:
        self.runs = runs
        size = runs.space.dimensions
        self.rounds = size and _ROUNDS + size
        self.draws = max(math.ceil(_DRAWS * (size + 1) * runs.settings.effort), _DRAWS)
        self.around = Normal(np.full(size, 0.5), np.eye(size) / 12)
        self.snapshots = runs.problem.stages[0]
        self.bound = math.inf
        self.scored: list[tuple[int, float, Point]] = []
        """Those scored on the most snapshots sort first, and then the best."""

    def narrow(self, number: int) -> Steps[None]:
        """Run a round."""
        runs, space = self.runs, self.runs.space
        if number:
            units = self.around.draw(runs.rng, self.draws).clip(0, 1)
        else:  # A Latin hypercube.
            strata = runs.rng.random((self.draws, space.dimensions)).argsort(axis=0)
            units = (strata + runs.rng.random(strata.shape)) / self.draws
        points = space.points(units)
        limits = Limits(math.ceil(_SHARES * self._share(number)), self.bound, self.snapshots)
        outcomes = yield from runs.run("search", points, limits)
        # A point is no use if its realizations are too costly to finish.
        merits = [end.projected * max(end.projected_steps / runs.reach, 1) for end in outcomes]
        self.scored += [(-self.snapshots, *each) for each in zip(merits, points, strict=True)]
        judged = self._smoothed(units, merits) if number >= self.rounds - _LAST_ROUNDS else merits
        best = np.argsort(judged, kind="stable")[: self.draws // 4]
        weights = np.log((len(best) + 0.5) / np.arange(1, len(best) + 1))
        fitted = Normal.fitted(units[best], weights, space.resolution, _WIDEN)
        spread = (1 - _MEMORY) * fitted.covariance + _MEMORY * self.around.covariance
        self.around, self.bound = Normal(fitted.mean, spread), 2 * judged[best[-1]]
        affordable = self._affordable([outcomes[at] for at in best], self._share(number + 1))
        self.snapshots = max(self.snapshots, affordable)

    def _smoothed(self, units: Floats, merits: list[float]) -> list[float]:
        """Average each merit with its neighbours', or the best would be where luck can be best."""
        places = self.around.standardised(units)
        distances = ((places[:, None] - places) ** 2).sum(axis=2)
        nearest = distances.argsort(axis=1, kind="stable")[:, :_NEIGHBOURS]
        return list(np.array(merits)[nearest].mean(axis=1))

    def _share(self, number: int) -> float:
        """Return the steps that a realization in a round should take."""
        last = self.runs.reach / (_DRAWS * (self.runs.space.dimensions + 1))
        share = last / _GROWTH ** (self.rounds - 1 - number)
        # Even the first rounds must be able to grow a network like the data's first snapshots.
        ample = self.runs.problem.ample_steps(self.runs.problem.stages[0])
        return max(share, min(ample, self.runs.reach) / _SHARES)

    def _affordable(self, outcomes: list[Outcome], steps: float) -> int:
        """Return how many snapshots so many steps reach, if work grows as a power of the nodes."""
        nodes = self.runs.problem.nodes
        sizes = np.log([[nodes[max(end.snapshots - 1, 0)], nodes[-1]] for end in outcomes])
        work = np.log1p([[end.steps, end.projected_steps] for end in outcomes])
        size = np.interp(math.log(steps), work.mean(axis=0), sizes.mean(axis=0))
        return bisect(nodes, round(math.exp(size)))
