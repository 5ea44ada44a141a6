"""Runs the counter: on this machine or on an executor, and saving as it goes if asked to."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from cliquedb import _core, executor
from cliquedb.errors import StoreError
from cliquedb.events import Edges
from cliquedb.progress import Report
from cliquedb.text import parse_integer

if TYPE_CHECKING:
    from cliquedb._core import CountColumns


SAVE_SECONDS = 10.0
_WORTH_SAVING_SECONDS = 1
_SAVING_SHARE = 0.1
_PILOT_STEPS, _REACHABLE_STEPS = 5 * 10**7, 10**10
_PREPARING = threading.Lock()


@dataclass(frozen=True)
class Saving:
    """What an interrupted count left, if anything, and the way to replace that."""

    saved: bytes | None
    save: Callable[[bytes], None]


@dataclass(frozen=True)
class Where:
    """Where a count runs. Its result does not depend on any of this."""

    threads: int | None = None
    pool: Executor | None = None
    saving: Saving | None = None


class Prepared[T]:
    """A graph as the core needs it. Only its arguments travel, and each worker makes it once."""

    def __init__(self, kind: Callable[..., T], *arguments: object) -> None:
        self._recipe: tuple[Callable[..., T], tuple[object, ...]] = kind, arguments
        self._version = _core.__version__
        self._made: T | None = None

    def get(self, threads: int | None = 1, report: Report = executor.checkpoint) -> T:
        executor.require_version(self._version)
        with _PREPARING:
            if self._made is None:
                kind, arguments = self._recipe
                self._made = kind(*arguments, (threads, report))
            return self._made

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_made": None}


def count(
    nodes: int,
    pairs: Edges,
    cuts: list[int],
    max_k: int | None,
    where: Where,
    report: Report | None,
) -> CountColumns:
    """Count each size from 2 up among each of these numbers of first edges, which rise."""
    job = _core.Job(nodes, pairs, cuts, max_k, (where.threads, report))
    if where.saving and where.saving.saved:
        job.restore(where.saving.saved)
    with saving(where, job.save, report) as advance:
        if where.pool:
            _share_out(job, Prepared(_core.Job, nodes, pairs, cuts, max_k), where.pool, advance)
        return job.finish((where.threads, advance))


def is_within_reach(nodes: int, pairs: Edges) -> bool:
    """Foresee from its start whether an exact count takes minutes at most, on any machine alike."""
    run = 1, None
    job = _core.Job(nodes, pairs, [len(pairs)], None, run)
    while job.progress()[0] < _PILOT_STEPS and (taken := job.take(1)):
        job.commit(taken[0], job.work(taken[1], run))
        if job.progress()[1] > _REACHABLE_STEPS:
            return False
    return True


def by_size(found: CountColumns) -> dict[int, int]:
    """Return the counts of a single snapshot."""
    large = map(parse_integer, found["large"])
    sizes = zip(found["k"].tolist(), found["small"].tolist(), strict=True)
    return {k: count or next(large) for k, count in sizes}


@contextmanager
def saving(
    where: Where, state: Callable[[], bytes | None], report: Report | None
) -> Iterator[Report]:
    """Yield a progress report that also saves the `state` now and then, as an interruption does."""
    started = time.monotonic()
    due = started + SAVE_SECONDS

    def save() -> None:
        # A database that is locked for now is no reason to lose the work.
        with suppress(StoreError):
            if where.saving and (saved := state()):
                where.saving.save(saved)

    def advance(done: int, total: int) -> None:
        nonlocal due
        if report:
            report(done, total)
        if (now := time.monotonic()) >= due:
            save()
            due = now + max(SAVE_SECONDS, (time.monotonic() - now) / _SAVING_SHARE)

    try:
        yield advance
    except KeyboardInterrupt, executor.ClusterError:
        if time.monotonic() - started > _WORTH_SAVING_SECONDS:
            save()
        raise


def _share_out(job: _core.Job, graph: Prepared[_core.Job], pool: Executor, report: Report) -> None:
    with executor.sent_once(pool, graph) as sent, executor.Tasks[int, bytes](pool) as tasks:

        def hand_out() -> None:
            # A second ticket waits at each worker, so that none idles while its outcome travels.
            workers = executor.workers(pool)
            while len(tasks) < 2 * workers and (taken := job.take(workers)):
                tasks.submit(taken[0], _work, sent, taken[1])
            report(*job.progress())

        hand_out()
        for ticket, outcome in tasks.results(hand_out):
            job.commit(ticket, outcome)


def _work(graph: Prepared[_core.Job], tasks: bytes) -> bytes:
    return graph.get().work(tasks, (1, executor.checkpoint))
