"""What both searches do: number, seed and run realizations, and score the winner afresh."""

import math
from collections.abc import Generator, Iterable, Sequence
from dataclasses import dataclass
from hashlib import blake2b

import numpy as np

from cliquedb.errors import LimitError
from cliquedb.store.fits import Outcome
from cliquedb.studies.fit import defaults
from cliquedb.studies.fit.problem import Problem
from cliquedb.studies.fit.settings import Settings
from cliquedb.studies.fit.space import Point, Space
from cliquedb.studies.fit.work import Job, Limits

COVERAGE = 0.9

# Unless their number is given, fresh realizations come in batches, until they have taken this many
# times the steps that one may.
_FRESH_BATCH = 5
_FRESH_WORK = 2


@dataclass(frozen=True)
class Batch:
    """Realizations that share their limits, and can run in any order."""

    stage: str
    jobs: Sequence[Job]
    limits: Limits


type Steps[T] = Generator[Batch, list[Outcome], T]
"""A part of a search, which ends with a T."""


@dataclass(frozen=True)
class Found:
    """The result of a search. Only the history score gives the last two."""

    best: Point
    ranges: list[tuple[float, float]]
    p_value: float | None = None
    log_evidence: float | None = None


class Realizations:
    """The realizations of one model so far."""

    def __init__(self, problem: Problem, space: Space, settings: Settings) -> None:
        self.problem = problem
        self.space = space
        self.settings = settings
        self.reach = settings.search_steps
        self.jobs: list[Job] = []
        self.outcomes: dict[int, Outcome] = {}
        self.unsettled = 0
        """How many of those that have been tried are sure to be tried again."""
        self.planned = 0
        """About how many realizations the search will run, for the progress bar."""
        self.rng = np.random.default_rng(self._seed("search", 0))

    def enter(self, stage: str, points: Iterable[Point]) -> list[Job]:
        """Give each point a realization, with its number and seed."""
        numbered = enumerate(points, len(self.jobs))
        jobs = [Job(number, point, self._seed(stage, number)) for number, point in numbered]
        self.jobs += jobs
        return jobs

    def attempt(self, stage: str, jobs: Sequence[Job], limits: Limits) -> Steps[list[Outcome]]:
        """Run realizations, perhaps once more."""
        outcomes = (yield Batch(stage, jobs, limits)) if jobs else []
        self.outcomes.update(zip((job.realization for job in jobs), outcomes, strict=True))
        return outcomes

    def run(self, stage: str, points: Iterable[Point], limits: Limits) -> Steps[list[Outcome]]:
        """Run a new realization at each point."""
        return self.attempt(stage, self.enter(stage, points), limits)

    def confirm(self, best: Point) -> Steps[list[Outcome]]:
        """Score the winner on seeds that had no part in choosing it."""
        settings = self.settings
        wanted = settings.fresh or defaults.FRESH
        limits = Limits(settings.max_steps, with_counts=True, with_summaries=settings.is_history)
        outcomes: list[Outcome] = []
        left = math.inf if settings.fresh else _FRESH_WORK * settings.max_steps
        while len(outcomes) < wanted and left > 0:
            # The seeds are the same whatever the search was, so that two can be compared.
            turns = range(len(outcomes), wanted)[: settings.fresh or _FRESH_BATCH]
            seeds = (self._seed("fresh", turn) for turn in turns)
            jobs = [Job(number, best, seed) for number, seed in enumerate(seeds, len(self.jobs))]
            self.jobs += jobs
            outcomes += yield from self.attempt("fresh", jobs, limits)
            left -= sum(outcome.steps for outcome in outcomes[-len(jobs) :])
        if not any(outcome.snapshots for outcome in outcomes):
            raise self.out_of_reach()
        return outcomes

    def out_of_reach(self) -> LimitError:
        """Return the error for a model of which nothing could be scored."""
        return LimitError(
            f"no realization of {self.space.name} reached the first snapshot within the limit of "
            f"{self.settings.max_steps:,} steps. Raise --max-steps."
        )

    def _seed(self, stage: str, number: int) -> int:
        key = f"{self.settings.seed} {self.space.name} {stage} {number}".encode()
        # 53 bits survive JSON and spreadsheets.
        return int.from_bytes(blake2b(key, digest_size=8).digest()) >> 11


def closest_ranges(closest: Sequence[Point], best: Point) -> list[tuple[float, float]]:
    """Return the central range of each parameter among the realizations closest to the data."""
    # The i-th of n draws has i / (n + 1) of the distribution below it.
    cut = max(math.floor((len(closest) + 1) * (1 - COVERAGE) / 2) - 1, 0)
    columns = zip(map(sorted, zip(*closest, strict=True)), best, strict=True)
    return [(min(each[cut], chosen), max(each[-1 - cut], chosen)) for each, chosen in columns]
