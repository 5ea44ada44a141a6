"""What both searches do: run realizations against a bound, cheap ones first, and keep the best."""

import heapq
import math
from collections.abc import Generator, Iterable, Sequence
from dataclasses import dataclass
from hashlib import blake2b
from statistics import fmean
from typing import TypeVar

import numpy as np

from cliquedb.errors import LimitError
from cliquedb.store.fits import COMPLETE, OVER_LIMIT, Outcome
from cliquedb.studies.fit.settings import Settings
from cliquedb.studies.fit.space import Floats, Point, Space
from cliquedb.studies.fit.work import Job, Limits

T = TypeVar("T")

FINALISTS = 5
COVERAGE = 0.9

# The shares of the limit on steps that a searched realization gets, at first and at most.
_SCOUTING_SHARE = 1024
_SEARCH_SHARE = 8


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
        self.deferred: set[int] = set()
        """The realizations that ran out of their first, small share of steps."""
        self.kept: list[tuple[float, int]] = []
        """The best complete realizations of the search, with their scores."""
        self.planned = 0
        """About how many realizations there will be, for the progress bar."""
        self.rng = np.random.default_rng(self._seed("search", 0))

    @property
    def bound(self) -> float:
        """The score that a realization must beat to be kept."""
        full = self.settings.drop and len(self.kept) == self.settings.keep
        return self.kept[-1][0] if full else math.inf

    @property
    def rescored(self) -> int:
        """How many realizations follow the search."""
        return FINALISTS * self._finalist_replicates + self.settings.fresh

    @property
    def _finalist_replicates(self) -> int:
        return max(self.settings.fresh // 3, 3)

    def scout(self, points: Iterable[Point]) -> Steps[None]:
        """Run a realization at each point with few steps, and defer those that need more."""
        jobs = self._enter("search", points)
        limits = Limits(self.bound, self.settings.max_steps // _SCOUTING_SHARE)
        outcomes = yield from self._run("search", jobs, limits)
        stopped = zip(jobs, outcomes, strict=True)
        self.deferred.update(job.realization for job, end in stopped if end.status == OVER_LIMIT)

    def queue(self) -> list[int]:
        """Return the deferred realizations, the most promising first."""
        return sorted(self.deferred, key=lambda number: (self.outcomes[number].projected, number))

    def promote(self, numbers: Sequence[int]) -> Steps[None]:
        """Run deferred realizations again, with all the steps that a search allows."""
        self.deferred.difference_update(numbers)
        limits = Limits(self.bound, self.settings.max_steps // _SEARCH_SHARE)
        yield from self._run("search", [self.jobs[number] for number in numbers], limits)

    def promote_promising(self) -> Steps[None]:
        """Promote a batch of those that are on course to be kept, to tighten the bound."""
        first = self.queue()[: self.settings.keep]
        yield from self.promote([n for n in first if self.outcomes[n].projected <= self.bound])

    def sample(self, points: Iterable[Point], ceiling: float) -> Steps[None]:
        """Run a realization at each point, and drop none that could score under `ceiling`."""
        limits = Limits(max(self.bound, ceiling), self.settings.max_steps // _SEARCH_SHARE)
        yield from self._run("search", self._enter("search", points), limits)

    def rescore(self, finalists: Sequence[Point]) -> Steps[list[float]]:
        """Return the mean score of each finalist on fresh seeds, none of them dropped."""
        each = self._finalist_replicates
        jobs = self._enter("finalist", [point for point in finalists for _ in range(each)])
        limits = Limits(math.inf, self.settings.max_steps // _SEARCH_SHARE)
        scores = [end.projected for end in (yield from self._run("finalist", jobs, limits))]
        return [fmean(scores[at : at + each]) for at in range(0, len(scores), each)]

    def confirm(self, best: Point) -> Steps[list[Outcome]]:
        """Score the winner on seeds that had no part in choosing it."""
        jobs = self._enter("fresh", [best] * self.settings.fresh)
        outcomes = yield from self._run(
            "fresh", jobs, Limits(math.inf, self.settings.max_steps, True)
        )
        if not any(outcome.snapshots for outcome in outcomes):
            raise self.out_of_reach()
        return outcomes

    def closest(self) -> list[int]:
        """Return the kept realizations, or if none was complete those that came nearest."""
        reached = ((o.projected, number) for number, o in self.outcomes.items() if o.snapshots)
        if not (best := self.kept or heapq.nsmallest(self.settings.keep, reached)):
            raise self.out_of_reach()
        return [number for _, number in best]

    def out_of_reach(self) -> LimitError:
        """Return the error for a model that cannot be scored at all."""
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
        return int.from_bytes(blake2b(key, digest_size=8).digest()) >> 1

    def _run(self, stage: str, jobs: Sequence[Job], limits: Limits) -> Steps[list[Outcome]]:
        outcomes = (yield Batch(stage, jobs, limits)) if jobs else []
        ended = {job.realization: outcome for job, outcome in zip(jobs, outcomes, strict=True)}
        self.outcomes |= ended
        if stage == "search":
            scores = [(end.projected, n) for n, end in ended.items() if end.status == COMPLETE]
            self.kept = heapq.nsmallest(self.settings.keep, self.kept + scores)
        return outcomes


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
