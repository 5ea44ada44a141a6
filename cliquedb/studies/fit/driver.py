"""Runs the searches of several models side by side, and stores what they find."""

import json
import math
from collections.abc import Sequence
from concurrent.futures import Executor
from contextlib import suppress
from dataclasses import asdict
from hashlib import sha256

import numpy as np
from threadpoolctl import threadpool_limits

from cliquedb import _core, progress
from cliquedb.errors import ParameterError, StoreError
from cliquedb.models.custom import FunctionFamily
from cliquedb.store import fits, networks
from cliquedb.store.connection import Connection, Store
from cliquedb.store.fits import COMPLETE, Attempt, Conclusion, Outcome
from cliquedb.store.networks import Record
from cliquedb.store.runs import record_run
from cliquedb.studies.executor import Tasks
from cliquedb.studies.fit import adaptive, grid
from cliquedb.studies.fit.journal import Journal
from cliquedb.studies.fit.problem import Problem
from cliquedb.studies.fit.race import Batch, Found, Race, Steps
from cliquedb.studies.fit.settings import Settings
from cliquedb.studies.fit.space import Space, settings_text
from cliquedb.studies.fit.work import Job, Work

# A task is worth sending if it may take this many steps, or is this share of its batch.
_TASK_STEPS = 20_000_000
_TASKS_PER_BATCH = 128


class _Fitting:
    """One model's search, and the batch that it waits for."""

    def __init__(self, problem: Problem, space: Space, settings: Settings) -> None:
        self.work = Work(problem, space, settings.max_steps)
        self.race = Race(space, settings)
        key = (problem.digest(), space.identity(), settings, _core.__version__, np.__version__)
        self.key = sha256(repr(key).encode()).hexdigest()
        self.run_id = 0
        self.finished = False
        self.conclusion: Conclusion | None = None
        self._saved: dict[tuple[int, int], Attempt] = {}
        self._steps = self._search()
        self._batch: Batch = next(self._steps)
        self._number = 0
        self._outcomes: dict[int, Outcome] = {}

    def open(self, connection: Connection, record: Record) -> None:
        """Take up the stored run with the same inputs, or else start one."""
        problem, space, settings = self.work.problem, self.work.space, self.race.settings
        # What a user's function depends on cannot be known, so its finished fits are not reused.
        reuse = not isinstance(space.family, FunctionFamily)
        if earlier := fits.find_run(connection, record.id, self.key, finished_too=reuse):
            self.run_id, self.finished = earlier
            if not self.finished:
                attempts = fits.read_attempts(connection, self.run_id)
                self._saved = {(each.batch, each.realization): each for each in attempts}
            return
        described = {
            "model": space.name,
            **asdict(settings),
            "min_nodes": problem.nodes[0],
            "max_nodes": problem.nodes[-1],
            "start_nodes": problem.start[0] if problem.start else None,
        }
        self.run_id = record_run(
            connection, record.id, "fit", described, record.content_hash, settings.seed
        )
        fits.begin_run(
            connection,
            record.id,
            self.run_id,
            problem.nodes,
            problem.profile,
            model=space.name,
            key=self.key,
            basis=problem.digest(),
            search=settings.search,
            score=settings.score,
            keep=settings.keep,
            start_nodes=described["start_nodes"],
        )

    def advance(self, tasks: "Tasks[tuple[_Fitting, Sequence[Job]], list[Outcome]]") -> None:
        """Submit what the search needs next, answering it from the store as far as possible."""
        while not self.finished:
            if missing := [job for job in self._batch.jobs if not self._recall(job)]:
                limits = self._batch.limits
                cheap = min(_TASK_STEPS // (limits.max_steps + 1), 64)
                size = max(math.ceil(len(missing) / _TASKS_PER_BATCH), cheap)
                for at in range(0, len(missing), size):
                    jobs = missing[at : at + size]
                    tasks.submit((self, jobs), self.work, jobs, limits)
                return
            try:
                outcomes = [self._outcomes[job.realization] for job in self._batch.jobs]
                self._batch = self._steps.send(outcomes)
            except StopIteration as end:
                self.conclusion, self.finished = end.value, True
            self._number, self._outcomes = self._number + 1, {}

    def receive(self, jobs: Sequence[Job], outcomes: list[Outcome]) -> list[Attempt]:
        """Take a task's outcomes, and return them as rows to save."""
        self._outcomes.update(zip((job.realization for job in jobs), outcomes, strict=True))
        stage, max_steps = self._batch.stage, self._batch.limits.max_steps
        return [
            Attempt(self._number, job.realization, stage, self._text(job), job.seed, max_steps, end)
            for job, end in zip(jobs, outcomes, strict=True)
        ]

    @property
    def answered(self) -> bool:
        """Whether the whole batch has come back."""
        return len(self._outcomes) == len(self._batch.jobs)

    def share_done(self) -> float:
        """Estimate how far the search has come. A deferred realization is not done."""
        done = len(self.race.outcomes) - self.race.unsettled + len(self._outcomes)
        return 1 if self.finished else min(done / self.race.planned, 1)

    def _text(self, job: Job) -> str:
        return json.dumps(self.work.space.named(job.point))

    def _recall(self, job: Job) -> bool:
        """Say whether a job of this batch is answered, perhaps by an earlier sitting."""
        if saved := self._saved.pop((self._number, job.realization), None):
            if (saved.seed, saved.parameters) != (job.seed, self._text(job)):
                raise StoreError(
                    f"the saved part of the fit of {self.work.space.name} is from a different "
                    "search. Choose another --seed to start afresh."
                )
            self._outcomes[job.realization] = saved.outcome
        return job.realization in self._outcomes

    def _search(self) -> Steps[Conclusion]:
        race, space = self.race, self.work.space
        if space.parameters:
            found = yield from (grid if race.settings.search == "grid" else adaptive).search(race)
        else:
            race.plan(0, 0)
            found = Found((), [])
        fresh = yield from race.confirm(found.best)
        fitted = zip(space.parameters, found.best, found.ranges, strict=True)
        ranges = [
            (p.name, value, low, high, p.search_range[0], p.search_range[1])
            for p, value, (low, high) in fitted
        ]
        typical = _typicality(fresh, race.settings.score)
        return Conclusion(settings_text(space.model(found.best)), ranges, *typical)


def _typicality(fresh: list[Outcome], score: str) -> tuple[float | None, float | None]:
    """Let each realization stand in for the data, and score the others against it.

    Returns the median of their mean scores, and the share that lie no closer than the data to
    their nearest quarter. By the mean over all, a model that varies wildly could never be rejected.
    """
    complete = [outcome for outcome in fresh if outcome.status == COMPLETE]
    if len(complete) < max(len(fresh) // 2, 3):
        return None, None
    scores = np.array(_core.scores_among([outcome.counts or [] for outcome in complete], score))
    own = np.sort(scores, axis=1)[:, 1:]
    nearest = math.ceil(len(complete) / 4)
    observed = np.sort([outcome.projected for outcome in complete])[:nearest].mean()
    further = own[:, :nearest].mean(axis=1) >= observed - 1e-12
    return float(np.median(own.mean(axis=1))), float(further.mean())


def fit(
    store: Store,
    record: Record,
    problem: Problem,
    spaces: Sequence[Space],
    settings: Settings,
    executor: Executor,
) -> int:
    """Fit each model, resuming what was begun, and return the number of the study."""
    names = [space.name for space in spaces]
    if not names or len(set(names)) < len(names):
        raise ParameterError(f"give at least one model, and each name once; got {names}")
    settings = settings.suited_to(problem)
    fittings = [_Fitting(problem, space, settings) for space in spaces]
    with networks.writing(store, record) as connection:
        for fitting in fittings:
            fitting.open(connection, record)
    journal = Journal(store, record)
    try:
        _run(fittings, journal, executor)
    except BaseException:
        with suppress(StoreError):
            journal.save()
        raise
    journal.save()
    with networks.writing(store, record) as connection:
        for fitting in fittings:
            if fitting.conclusion:
                fits.finish_run(connection, record.id, fitting.run_id, fitting.conclusion)
        return fits.save_study(connection, record.id, [fitting.run_id for fitting in fittings])


def _run(fittings: list[_Fitting], journal: Journal, executor: Executor) -> None:
    with (
        # The searches' matrices are small, and idle BLAS threads spin on the workers' cores.
        threadpool_limits(1, "blas"),
        progress.task("Fitting models") as report,
        Tasks[tuple[_Fitting, Sequence[Job]], list[Outcome]](executor) as tasks,
    ):

        def tick() -> None:
            done = sum(each.share_done() * each.race.planned for each in fittings)
            report(round(done), sum(each.race.planned for each in fittings))
            journal.save_if_due()

        for fitting in fittings:
            fitting.advance(tasks)
        for (fitting, jobs), outcomes in tasks.results(tick):
            journal.add(fitting.run_id, fitting.receive(jobs, outcomes))
            if fitting.answered:
                fitting.advance(tasks)
