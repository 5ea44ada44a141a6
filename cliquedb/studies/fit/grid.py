"""The paper's protocol: a few realizations at every point of a grid, ranked one by one.

Most of the grid is hopeless, and some of it is very costly. So a realization is dropped once it
cannot be among those kept, and starts with few steps, getting more in order of promise. The bound
moves only between batches.
"""

import heapq
import math
from collections.abc import Iterable, Sequence

import numpy as np

from cliquedb.store.fits import COMPLETE, OVER_LIMIT, Outcome
from cliquedb.studies.fit import defaults
from cliquedb.studies.fit.realizations import Found, Realizations, Steps, closest_ranges
from cliquedb.studies.fit.space import Point
from cliquedb.studies.fit.work import Job, Limits, needed_steps

_FINALISTS = 4
_FIRST_WAVE = 256
_LARGEST_WAVE = 8192
_LARGEST_PROMOTION = 1024

# A realization climbs these rungs, each of which divides the search's limit on steps.
_SHARES = (128, 32, 8, 1)
_TOP = len(_SHARES) - 1

# A realization on course for this many times the top rung's steps climbs no further.
_OUT_OF_REACH = 1.5


def search(runs: Realizations) -> Steps[Found]:
    """Find the best single realizations, and choose among their points on fresh seeds."""
    if not runs.space.dimensions:
        return Found((), [])
    settings, race = runs.settings, _Race(runs)
    points = runs.space.grid(settings.step, settings.replicates) * settings.replicates
    runs.planned = len(points)
    # In random order, each wave is a fair sample and leaves the next a nearly final bound.
    order = runs.rng.permutation(len(points)).tolist()
    size = _FIRST_WAVE
    while wave := order[len(runs.jobs) :][:size]:
        yield from race.attempt(runs.enter("search", (points[at] for at in wave)), 0)
        yield from race.climb()
        runs.unsettled = len(race.stopped)
        size = min(2 * size, _LARGEST_WAVE)
    for rung in range(_TOP):
        size = settings.keep
        while deferred := race.deferred(rung):
            runs.unsettled = sum(at < _TOP for at in race.stopped.values())
            yield from race.promote(deferred[:size], rung + 1)
            size = min(2 * size, _LARGEST_PROMOTION)
    runs.unsettled = 0

    numbers = [number for _, number in race.kept] or race.leaders()
    closest = [runs.jobs[number].point for number in numbers if runs.outcomes[number].snapshots]
    if not closest:
        raise runs.out_of_reach()
    best = yield from race.choose(list(dict.fromkeys(closest))[:_FINALISTS])
    return Found(best, closest_ranges(closest, best))


class _Race:
    """The best realizations so far, and those that wait for more steps."""

    def __init__(self, runs: Realizations) -> None:
        self.runs = runs
        self.stopped: dict[int, int] = {}
        """The realizations that ran out of steps, with the last rung tried or ruled out."""
        self.kept: list[tuple[float, int]] = []
        """The best complete realizations, with their scores."""

    def attempt(self, jobs: Sequence[Job], rung: int) -> Steps[None]:
        """Run realizations with the steps of a rung."""
        runs, keep = self.runs, self.runs.settings.keep
        bound = self.kept[-1][0] if runs.settings.drop and len(self.kept) == keep else math.inf
        outcomes = yield from runs.attempt("search", jobs, Limits(self._steps(rung), bound))
        for job, outcome in zip(jobs, outcomes, strict=True):
            self.stopped.pop(job.realization, None)
            if outcome.status == OVER_LIMIT:
                # This rests on the realization alone, so it is the same with and without dropping.
                hopeless = rung > 0 and outcome.projected_steps > _OUT_OF_REACH * runs.reach
                self.stopped[job.realization] = _TOP if hopeless else rung
            elif outcome.status == COMPLETE:
                self.kept.append((outcome.projected, job.realization))
        self.kept = heapq.nsmallest(keep, self.kept)

    def promote(self, numbers: Iterable[int], rung: int) -> Steps[None]:
        """Run deferred realizations again, with more steps."""
        return self.attempt([self.runs.jobs[number] for number in numbers], rung)

    def deferred(self, rung: int) -> list[int]:
        """Return the realizations that wait at a rung, the most promising first."""
        return [number for _, number in sorted(self._waiting()) if self.stopped[number] == rung]

    def leaders(self) -> list[int]:
        """Return the realizations that are on course to be kept."""
        best = heapq.nsmallest(self.runs.settings.keep, self.kept + self._waiting())
        return [number for _, number in best]

    def climb(self) -> Steps[None]:
        """Promote the leaders a rung at a time, so that one that falls behind costs little."""
        # One that is short of the first snapshot has no score to be judged by.
        for rung in range(_TOP):
            ends = ((n, self.runs.outcomes[n]) for n, at in self.stopped.items() if at == rung)
            reach = self.runs.reach
            unscored = [n for n, end in ends if not end.snapshots and end.projected_steps <= reach]
            yield from self.promote(unscored, rung + 1)
        while True:
            rungs = {number: self.stopped.get(number, _TOP) for number in self.leaders()}
            if (lowest := min(rungs.values(), default=_TOP)) == _TOP:
                return
            yield from self.promote([n for n, rung in rungs.items() if rung == lowest], lowest + 1)

    def choose(self, finalists: Sequence[Point]) -> Steps[Point]:
        """Return the finalist with the least mean score on fresh seeds."""
        runs = self.runs
        each = max((runs.settings.fresh or defaults.FRESH) // 4, 3)
        jobs = runs.enter("finalist", [point for point in finalists for _ in range(each)])
        ends = yield from runs.attempt("finalist", jobs, Limits(self._steps(_TOP - 1)))
        stopped = [pair for pair in zip(jobs, ends, strict=True) if pair[1].status == OVER_LIMIT]
        again = [job for job, end in stopped if needed_steps(end) <= runs.reach]
        yield from runs.attempt("finalist", again, Limits(self._steps(_TOP)))
        merits = [self._merit(runs.outcomes[job.realization]) for job in jobs]
        return finalists[int(np.reshape(merits, (-1, each)).mean(axis=1).argmin())]

    def _steps(self, rung: int) -> int:
        return self.runs.reach // _SHARES[rung]

    def _waiting(self) -> list[tuple[float, int]]:
        return [(self._merit(self.runs.outcomes[number]), number) for number in self.stopped]

    def _merit(self, outcome: Outcome) -> float:
        """Return the projected score, raised for a realization that the search cannot finish."""
        if outcome.status != OVER_LIMIT or not outcome.snapshots:
            return outcome.projected
        return outcome.projected * max(needed_steps(outcome) / self.runs.reach, 1)
