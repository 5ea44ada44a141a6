"""What both searches do: run realizations against a bound, cheap ones first, and keep the best."""

import heapq
import math
from collections.abc import Generator, Iterable, Sequence
from dataclasses import dataclass
from hashlib import blake2b
from statistics import fmean, stdev
from typing import TypeVar

import numpy as np

from cliquedb.errors import LimitError
from cliquedb.store.fits import COMPLETE, OVER_LIMIT, Outcome
from cliquedb.studies.fit.settings import Settings
from cliquedb.studies.fit.space import Floats, Point, Space
from cliquedb.studies.fit.work import Job, Limits, needed_steps

T = TypeVar("T")

COVERAGE = 0.9

# A searched realization climbs these rungs, each of which divides the limit on steps.
_SHARES = (4096, 1024, 256, 32)
TOP_RUNG = len(_SHARES) - 1

# A realization on course for this many times the top rung's steps climbs no further.
_OUT_OF_REACH = 1.5

# Fresh realizations of this many steps stop early if their mean has this relative error.
_COSTLY_STEPS = 10_000_000
_SETTLED = 0.025


@dataclass(frozen=True)
class Batch:
    """Realizations that share their limits, and can run in any order."""

    stage: str
    jobs: Sequence[Job]
    limits: Limits


Steps = Generator[Batch, list[Outcome], T]
"""A part of a search, which ends with a T."""


@dataclass(frozen=True)
class Found:
    """The result of a search."""

    best: Point
    ranges: list[tuple[float, float]]


class Race:
    """The realizations of one model so far. The bound moves only between batches."""

    def __init__(self, space: Space, settings: Settings) -> None:
        self.space = space
        self.settings = settings
        self.jobs: list[Job] = []
        self.outcomes: dict[int, Outcome] = {}
        self.entered: dict[int, int] = {}
        """The rung at which each searched realization began."""
        self.stopped: dict[int, int] = {}
        """The realizations that ran out of steps, with the last rung tried or ruled out."""
        self.kept: list[tuple[float, int]] = []
        """The best complete realizations of the search, with their scores."""
        self.planned = 0
        """About how many realizations there will be, for the progress bar."""
        self.unsettled = 0
        """How many of those that have been tried are sure to be tried again."""
        self.leeway = 1.0
        """How many times the top rung's steps a realization may need before its merit suffers."""
        self.rng = np.random.default_rng(self._seed("search", 0))

    @property
    def bound(self) -> float:
        """The score that a realization must beat to be kept."""
        full = self.settings.drop and len(self.kept) == self.settings.keep
        return self.kept[-1][0] if full else math.inf

    def plan(self, searched: int, rescorings: float) -> None:
        """Note how much work there will be."""
        self.planned = (
            searched + round(rescorings * self._finalist_replicates) + self.settings.fresh
        )

    @property
    def _finalist_replicates(self) -> int:
        return max(self.settings.fresh // 4, 3)

    @property
    def _reach(self) -> int:
        return max(self.settings.max_steps // _SHARES[TOP_RUNG], 1)

    def limits(self, rung: int, bound: float = math.inf) -> Limits:
        """Return the limits of a rung."""
        return Limits(bound, self.settings.max_steps // _SHARES[rung])

    def merit(self, outcome: Outcome) -> float:
        """Return the projected score, raised for a realization that the search cannot finish.

        An unfinished one may be far worse than it looks, and no score could be given for its point.
        """
        if outcome.status != OVER_LIMIT or not outcome.snapshots:
            return outcome.projected
        return outcome.projected * max(needed_steps(outcome) / (self.leeway * self._reach), 1)

    def sample(self, points: Iterable[Point], rung: int = 0, ceiling: float = 0) -> Steps[None]:
        """Run a realization at each point, and drop none that could score under `ceiling`."""
        jobs = self._enter("search", points)
        self.entered.update((job.realization, rung) for job in jobs)
        # A try on the rung below costs little, and shows which would only waste the top one.
        yield from self._try(jobs, min(rung, TOP_RUNG - 1), ceiling)
        if rung == TOP_RUNG:
            yield from self._try(self._within_reach(jobs), rung, ceiling)

    def deferred(self, rung: int) -> list[int]:
        """Return the realizations that wait at a rung for more steps, the most promising first."""
        numbers = (n for n, at in self.stopped.items() if at == rung)
        return sorted(numbers, key=lambda number: (self.merit(self.outcomes[number]), number))

    def promote(self, numbers: Iterable[int], rung: int) -> Steps[None]:
        """Run deferred realizations again, with more steps."""
        yield from self._try([self.jobs[number] for number in numbers], rung, 0)

    def climb(self, highest: int) -> Steps[None]:
        """Promote the leaders a rung at a time, so that one that falls behind costs little."""
        # One that is short of the first snapshot has no score to be judged by.
        for rung in range(TOP_RUNG):
            ends = ((n, self.outcomes[n]) for n, at in self.stopped.items() if at == rung)
            unscored = [n for n, e in ends if not e.snapshots and e.projected_steps <= self._reach]
            yield from self.promote(unscored, rung + 1)
        while True:
            rungs = {number: self.stopped.get(number, highest) for number in self.leaders()}
            if (lowest := min(rungs.values(), default=highest)) >= highest:
                return
            yield from self.promote([n for n, rung in rungs.items() if rung == lowest], lowest + 1)

    def leaders(self) -> list[int]:
        """Return the realizations that are on course to be kept."""
        stopped = [(self.merit(self.outcomes[number]), number) for number in self.stopped]
        return [number for _, number in heapq.nsmallest(self.settings.keep, self.kept + stopped)]

    def rescore(
        self, finalists: Sequence[Point], times: float = 1, to_beat: float = math.inf
    ) -> Steps[Floats]:
        """Return a row of scores on fresh seeds for each finalist, none of them dropped.

        They get the top rung's steps only if their mean can still beat `to_beat`.
        """
        each = max(math.ceil(times * self._finalist_replicates), 3)
        jobs = self._enter("finalist", [point for point in finalists for _ in range(each)])
        yield from self._run("finalist", jobs, self.limits(TOP_RUNG - 1))
        again = self._within_reach(jobs)
        settled = (self.outcomes[job.realization] for job in jobs if job not in again)
        if sum(map(self.merit, settled)) <= to_beat * len(jobs):
            yield from self._run("finalist", again, self.limits(TOP_RUNG))
        scores = [self.merit(self.outcomes[job.realization]) for job in jobs]
        return np.array(scores).reshape(-1, each)

    def confirm(self, best: Point) -> Steps[list[Outcome]]:
        """Score the winner on seeds that had no part in choosing it."""
        fresh, limits = self.settings.fresh, Limits(math.inf, self.settings.max_steps, True)
        # The seeds are the same whatever the search was, so that two searches can be compared.
        seeds = (self._seed("fresh", turn) for turn in range(fresh))
        jobs = [Job(number, best, seed) for number, seed in enumerate(seeds, len(self.jobs))]
        self.jobs += jobs
        outcomes = yield from self._run("fresh", jobs[: max(fresh // 8, 6)], limits)
        while len(outcomes) < fresh and not _settled(outcomes):
            more = len(outcomes) if _are_costly(outcomes) else fresh
            outcomes += yield from self._run("fresh", jobs[len(outcomes) :][:more], limits)
        if not any(outcome.snapshots for outcome in outcomes):
            raise self._out_of_reach()
        return outcomes

    def points(self, numbers: Iterable[int]) -> list[Point]:
        """Return the points of those of these realizations that have a score at all."""
        points = [self.jobs[number].point for number in numbers if self.outcomes[number].snapshots]
        if not points:
            raise self._out_of_reach()
        return points

    def _out_of_reach(self) -> LimitError:
        return LimitError(
            f"no realization of {self.space.name} reached the first snapshot within the limit of "
            f"{self.settings.max_steps:,} steps. Raise --max-steps."
        )

    def _enter(self, stage: str, points: Iterable[Point]) -> list[Job]:
        numbered = enumerate(points, len(self.jobs))
        jobs = [Job(number, point, self._seed(stage, number)) for number, point in numbered]
        self.jobs += jobs
        return jobs

    def _seed(self, stage: str, number: int) -> int:
        key = f"{self.settings.seed} {self.space.name} {stage} {number}".encode()
        # 53 bits survive JSON and spreadsheets.
        return int.from_bytes(blake2b(key, digest_size=8).digest()) >> 11

    def _within_reach(self, jobs: Sequence[Job]) -> list[Job]:
        """Return those that ran out of steps, but could finish on the top rung."""
        ends = ((job, self.outcomes[job.realization]) for job in jobs)
        stopped = ((job, end) for job, end in ends if end.status == OVER_LIMIT)
        return [job for job, end in stopped if needed_steps(end) <= self._reach]

    def _try(self, jobs: Sequence[Job], rung: int, ceiling: float) -> Steps[None]:
        outcomes = yield from self._run("search", jobs, self.limits(rung, max(self.bound, ceiling)))
        for job, outcome in zip(jobs, outcomes, strict=True):
            self.stopped.pop(job.realization, None)
            if outcome.status == OVER_LIMIT:
                # This rests on the realization alone, so it is the same with and without dropping.
                hopeless = rung > 0 and outcome.projected_steps > _OUT_OF_REACH * self._reach
                self.stopped[job.realization] = TOP_RUNG if hopeless else rung
            elif outcome.status == COMPLETE:
                self.kept.append((outcome.projected, job.realization))
        self.kept = heapq.nsmallest(self.settings.keep, self.kept)

    def _run(self, stage: str, jobs: Sequence[Job], limits: Limits) -> Steps[list[Outcome]]:
        outcomes = (yield Batch(stage, jobs, limits)) if jobs else []
        self.outcomes.update(zip((job.realization for job in jobs), outcomes, strict=True))
        return outcomes


def _settled(outcomes: list[Outcome]) -> bool:
    """Say whether more realizations would cost much and tell little.

    Scores vary so little only when the data lies far outside what the model makes.
    """
    if any(outcome.status != COMPLETE for outcome in outcomes):
        return False
    scores = [outcome.projected for outcome in outcomes]
    precise = stdev(scores) < _SETTLED * fmean(scores) * math.sqrt(len(scores))
    return precise and _are_costly(outcomes)


def _are_costly(outcomes: list[Outcome]) -> bool:
    return fmean(outcome.steps for outcome in outcomes) > _COSTLY_STEPS


def plausible_ranges(
    closest: Sequence[Point], weights: Floats, best: Point
) -> list[tuple[float, float]]:
    """Return the central range of each parameter among the realizations closest to the data.

    With weights that undo the search's preferences, they are a sample from an approximate
    posterior under a uniform prior. The data is one noisy realization too, so this is much wider
    than the uncertainty of where the mean score is least.
    """
    ranges = []
    for values, chosen in zip(np.array(closest).T, best, strict=True):
        order = np.argsort(values, kind="stable")
        shares = weights[order] / weights.sum()
        # The i-th of n equal draws has i / (n + 1) of the distribution below it.
        draws = 1 / (shares**2).sum()
        below = (draws * (shares.cumsum() - shares / 2) + 0.5) / (draws + 1)
        tail = (1 - COVERAGE) / 2
        low = values[order][max(np.searchsorted(below, tail, "right") - 1, 0)]
        high = values[order][min(np.searchsorted(below, 1 - tail), len(values) - 1)]
        ranges.append((float(min(low, chosen)), float(max(high, chosen))))
    return ranges
