"""Runs the searches of several models side by side, and stores what they find."""

import json
import math
from collections.abc import Sequence
from concurrent.futures import Executor
from contextlib import suppress
from dataclasses import asdict
from hashlib import sha256
from statistics import median

import numpy as np
from threadpoolctl import threadpool_limits

from cliquedb import _core, progress
from cliquedb.errors import ParameterError, StoreError
from cliquedb.executor import Tasks
from cliquedb.models.custom import FunctionFamily
from cliquedb.store import fits, networks
from cliquedb.store.connection import Connection, Store
from cliquedb.store.fits import Attempt, Conclusion, Outcome
from cliquedb.store.networks import Record
from cliquedb.store.runs import record_run
from cliquedb.studies.fit import adaptive, checks, defaults, grid
from cliquedb.studies.fit.journal import Journal
from cliquedb.studies.fit.problem import Problem
from cliquedb.studies.fit.realizations import Batch, Realizations, Steps
from cliquedb.studies.fit.settings import Settings
from cliquedb.studies.fit.space import Space, settings_text
from cliquedb.studies.fit.work import Job, Work

# A task is worth sending if it may take this many steps, or is this share of its batch.
_TASK_STEPS = 20_000_000
_TASKS_PER_BATCH = 128

# A model whose realizations take this share of the search's limit was held back by it.
_NEAR_THE_LIMIT = 1 / 4


class _Fitting:
    """One model's search, and the batch that it waits for."""

    def __init__(self, problem: Problem, space: Space, settings: Settings) -> None:
        self.work = Work(problem, space, settings.max_steps)
        self.runs = Realizations(problem, space, settings)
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
        problem, space, settings = self.work.problem, self.work.space, self.runs.settings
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
            given_edges=space.family.takes_schedule,
        )

    def advance(self, tasks: Tasks[tuple[_Fitting, Sequence[Job]], list[Outcome]]) -> None:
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

    @property
    def planned(self) -> int:
        """About how many realizations there will be."""
        return self.runs.planned + defaults.FRESH

    def share_done(self) -> float:
        """Estimate how far the search has come. A deferred realization is not done."""
        done = len(self.runs.outcomes) - self.runs.unsettled + len(self._outcomes)
        return 1 if self.finished else min(done / self.planned, 1)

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
        runs, problem, space = self.runs, self.work.problem, self.work.space
        found = yield from (grid if runs.settings.search == "grid" else adaptive).search(runs)
        fresh = yield from runs.confirm(found.best)
        fitted = zip(space.parameters, found.best, found.ranges, strict=True)
        own_score, p_value = checks.typicality(problem, fresh)
        is_history, adequate = runs.settings.is_history, found.log_evidence is not None
        is_costly = median(outcome.steps for outcome in fresh) > _NEAR_THE_LIMIT * runs.reach
        return Conclusion(
            parameters=settings_text(space.model(found.best)),
            own_score=own_score,
            p_value=found.p_value if is_history else p_value,
            adequate=None if found.p_value is None else adequate,
            log_evidence=found.log_evidence,
            at_work_limit=is_costly and bool(space.parameters) and not adequate,
            student_t=_core.student_t(len(fresh) - 1),
            ranges=[(p.name, value, *ends, *p.search_range) for p, value, ends in fitted],
            checks=checks.by_summary(problem, fresh) if is_history else [],
        )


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
            done = sum(each.share_done() * each.planned for each in fittings)
            report(round(done), sum(each.planned for each in fittings))
            journal.save_if_due()

        for fitting in fittings:
            fitting.advance(tasks)
        for (fitting, jobs), outcomes in tasks.results(tick):
            journal.add(fitting.run_id, fitting.receive(jobs, outcomes))
            if fitting.answered:
                fitting.advance(tasks)
