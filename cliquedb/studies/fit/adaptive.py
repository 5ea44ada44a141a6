"""Closes in on the parameters with the least score, by the cross-entropy method.

Each round draws points from a normal distribution, and fits the next one to the best quarter. A
round scores as many snapshots as its share of the work allows. For the history score, `likelihood`
takes over after the first rounds, and the search goes on only if that rejects the model.

Reference: de Boer, Kroese, Mannor and Rubinstein, Annals of Operations Research 134, 19 (2005).
"""

import math
from bisect import bisect
from dataclasses import replace

import numpy as np

from cliquedb.store.fits import OVER_LIMIT, Outcome
from cliquedb.studies.fit import checks, defaults, likelihood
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

# A scheduled model's rounds are each split in so many. The early ones grow this many nodes and
# edges, and the last ones rise by this factor to the whole network.
_SPLIT = 3
_FIRST_SIZE = 20_000
_SIZE_GROWTH = 1.25

# So many realizations show whether a point is too dense to check.
_FIRST_CHECKS = 4


def search(runs: Realizations) -> Steps[Found]:
    """Find a model's parameters."""
    state = (_ScheduledSearch if runs.space.family.takes_schedule else _Search)(runs)
    tested, first_rounds = None, min(_FIRST_ROUNDS * state.split, state.rounds)
    is_history = runs.settings.is_history
    runs.planned = state.rounds * state.draws + is_history * sum(likelihood.draws(runs))
    for number in range(first_rounds):
        yield from state.narrow(number)
    if is_history:
        tested = yield from likelihood.infer(runs, state.around)
        if isinstance(tested, Found) and (yield from state.bears_out(tested.best)):
            return tested
    for number in range(first_rounds, state.rounds):
        yield from state.narrow(number)
    [best] = runs.space.points(state.around.mean[None].round(3))
    if isinstance(tested, Found):
        if holds := (yield from state.bears_out(best)):
            ranges = zip(tested.ranges, best, strict=True)
            widened = [(min(low, value), max(high, value)) for (low, high), value in ranges]
            return replace(tested, best=best, ranges=widened)
        tested = None if holds is None else 0.0
    closest = [point for *_, point in sorted(state.scored)[: runs.settings.keep]]
    return Found(best, closest_ranges(closest or [best], best), tested)


class _Search:
    """One model's search so far."""

    split = 1

    def __init__(self, runs: Realizations) -> None:
        self.runs = runs
        size = runs.space.dimensions
        self.rounds = size and (_ROUNDS + size) * self.split
        self.draws = max(math.ceil(_DRAWS * (size + 1) * runs.settings.effort / self.split), _DRAWS)
        self.around = Normal(np.full(size, 0.5), np.eye(size) / 12)
        self.snapshots = runs.problem.stages[0]
        self.bound = math.inf
        self.leaders: list[Outcome] = []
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
        outcomes = yield from runs.run("search", points, self._limits(number))
        merits = list(map(self._merit, outcomes))
        self.scored += [(-self.snapshots, *each) for each in zip(merits, points, strict=True)]
        judged = self._judged(number, units, merits)
        best = np.argsort(judged, kind="stable")[: self.draws // 4]
        weights = np.log((len(best) + 0.5) / np.arange(1, len(best) + 1))
        fitted = Normal.fitted(units[best], weights, space.resolution, _WIDEN)
        memory = _MEMORY ** (1 / self.split)
        spread = (1 - memory) * fitted.covariance + memory * self.around.covariance
        self.around, self.bound = Normal(fitted.mean, spread), 2 * judged[best[-1]]
        self.leaders = [outcomes[at] for at in best]

    def bears_out(self, point: Point) -> Steps[bool | None]:
        """Say whether all the data's counts are like those of a point that passed the history test.

        That test sees only small cliques, but they settle the large ones of a model with few
        parameters.
        """
        yield from ()
        return True

    def _limits(self, number: int) -> Limits:
        """Choose a round's snapshots and work."""
        share = self._share(number)
        if self.leaders:
            self.snapshots = max(self.snapshots, self._affordable(self.leaders, share))
        return Limits(math.ceil(_SHARES * share), self.bound, self.snapshots)

    def _merit(self, end: Outcome) -> float:
        """A point is no use if its realizations are too costly to finish."""
        return end.projected * max(end.projected_steps / self.runs.reach, 1)

    def _judged(self, number: int, units: Floats, merits: list[float]) -> list[float]:
        """At the end, average each with its neighbours, or the best would be where luck is best."""
        if number < self.rounds - _LAST_ROUNDS:
            return merits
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


class _ScheduledSearch(_Search):
    """The search for a model that has the data's edges, and so a cost that is known beforehand.

    Its parameters trade off along curved valleys, which many small rounds follow best.
    """

    split = _SPLIT

    def bears_out(self, point: Point) -> Steps[bool | None]:
        """It can match the small cliques and miss the large. None if the work limit hides that."""
        runs, limits = self.runs, Limits(self.runs.reach, with_counts=True)
        outcomes = yield from runs.run("search", [point] * _FIRST_CHECKS, limits)
        if all(outcome.status == OVER_LIMIT for outcome in outcomes):
            return None
        outcomes += yield from runs.run(
            "search", [point] * (defaults.FRESH - _FIRST_CHECKS), limits
        )
        _, p_value = checks.typicality(runs.problem, outcomes)
        return None if p_value is None else p_value >= likelihood.ADEQUATE_FROM

    def _limits(self, number: int) -> Limits:
        problem, everything = self.runs.problem, len(self.runs.problem.nodes)
        whole = problem.size(everything)
        size = max(whole / _SIZE_GROWTH ** (self.rounds - 1 - number), _FIRST_SIZE)
        snapshots = max(bisect(range(1, everything + 1), size, key=problem.size), 1)
        if snapshots > self.snapshots:
            self.bound *= 2  # Larger snapshots are harder to match.
        self.snapshots = snapshots
        steps = math.ceil(self.runs.reach * problem.size(snapshots) / whole)
        return Limits(steps, self.bound, snapshots)

    def _merit(self, end: Outcome) -> float:
        # The snapshots that it did reach say nothing of the one that it could not count.
        return math.inf if end.status == OVER_LIMIT else end.projected

    def _judged(self, number: int, units: Floats, merits: list[float]) -> list[float]:
        # A small round has no near neighbours to average with.
        return merits
