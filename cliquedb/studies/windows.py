"""Counts a network's cliques in sliding windows, alone or beside timestamp shuffling."""

import math
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from itertools import pairwise
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from cliquedb import _core, defaults, progress, windows
from cliquedb.analysis.counting import size_limit
from cliquedb.analysis.estimates import estimate_each
from cliquedb.analysis.graphs import exact_counting
from cliquedb.analysis.jobs import Where
from cliquedb.checks import whole_number
from cliquedb.errors import LimitError, ParameterError
from cliquedb.events import Edges
from cliquedb.executor import checkpoint, open_executor, run_all, workers
from cliquedb.measured import Table, stacked
from cliquedb.models.nulls import shuffle
from cliquedb.schedules import require_times
from cliquedb.store import counts, networks
from cliquedb.store import windows as stored
from cliquedb.store.connection import Store
from cliquedb.store.networks import Record
from cliquedb.store.runs import Run, recording
from cliquedb.studies.analyze import Plan, window_step
from cliquedb.studies.replicates import choose_seed, replicate, replicate_seeds
from cliquedb.timeline import Cuts
from cliquedb.windows import Positions, Span, Windows

MOST_SHUFFLED_COUNTS = 50_000_000
_TASKS_PER_WORKER = 4


@dataclass(frozen=True)
class Sliding:
    """A network's events, and the windows that each is in."""

    record: Record
    nodes: int
    pairs: Edges
    windows: Windows
    labels: dict[str, str]
    """The width and the step, as the views name them."""

    @classmethod
    def read(cls, store: Store, record: Record, width: object, step: object) -> Sliding:
        """Cut a stored network."""
        networks.require_edges(record)
        clock = require_times(record.clock)
        with networks.reading(store, record) as connection:
            events = networks.read_events(connection, record)
        cut = windows.slide(clock, events.ticks, events.ends, width, step)
        labels = {
            "width": windows.label(width),
            "step": windows.label(width if step is None else step),
        }
        return cls(record, len(events.names), events.pairs, cut, labels)

    def count(
        self, max_k: int | None, threads: int | None, report: progress.Report
    ) -> _core.WindowColumns:
        """Return the columns of the counts, and each window's nodes and edges."""
        cut = self.windows
        events = self.nodes, self.pairs, cut.first, cut.last
        return _core.count_windows(*events, len(cut.spans), max_k, threads, report)


def between(store: Store, record: Record, start: object, end: object) -> Span:
    """Return the window between two times, either of which may be left open."""
    networks.require_edges(record)
    clock = require_times(record.clock)
    with networks.reading(store, record) as connection:
        first, last = stored.first_and_last(connection, record)
    low = Fraction(first) if start is None else clock.moment_ticks(start, first)
    high = Fraction(last + 1) if end is None else clock.moment_ticks(end, first)
    if start is not None and end is not None and high <= low:
        raise ParameterError(f"a window must end after it starts, got {start} to {end}")
    if max(-low, high) >= 10**38:
        raise ParameterError("a time may have at most 38 digits")
    return Span(min(low, high) if start is None else low, max(low, high))


def analyze(store: Store, record: Record, width: object, plan: Plan, where: Where) -> Run:
    """Store the counts of every window."""
    step, max_k, sampling = window_step(plan.schedule), plan.max_k, plan.sampling
    sliding = Sliding.read(store, record, width, step)
    cut, estimates = sliding.windows, None
    if sampling:
        each = (sliding.pairs[(cut.first <= at) & (at < cut.last)] for at in range(len(cut.spans)))
        estimates = estimate_each(sliding.nodes, each, len(cut.spans), max_k, sampling, where)
    if where.pool and not sampling:
        found = _shared_out(sliding, max_k, where.pool)
    else:
        with exact_counting() as report:
            found = sliding.count(2 if sampling else max_k, where.threads, report)
    ends = np.array([math.ceil(span.end) for span in cut.spans], object)
    cuts = Cuts(found["nodes"].astype(np.int64), found["edges"].astype(np.int64), ends)
    parameters = {**sliding.labels, "max_k": max_k, **(sampling.describe() if sampling else {})}
    seed = sampling.seed if sampling else None
    with (
        recording(store, record, "windows", parameters, seed) as (connection, run),
        progress.task("Storing counts"),
    ):
        if estimates is None:
            counts.save_counts(connection, record.id, run.id, cuts, found)
        else:
            counts.save_estimates(connection, record.id, run.id, cuts, estimates)
        exact = all(cell.exact for row in estimates or [] for cell in row)
        stored.save_spans(connection, run, cut.spans, cut.partial)
        stored.save_run(connection, run, kind="analyze", **sliding.labels, max_k=max_k, exact=exact)
    return run


def compare(
    store: Store,
    sliding: Sliding,
    max_k: int | None,
    replicates: int,
    seed: int | None,
    executor: Any,
    scheduler: str | None,
) -> Run:
    """Store the counts of every window, and those with the same rows dealt to the same times."""
    most, seed = size_limit(max_k, 2) or defaults.COMPARED_MAX_K, choose_seed(seed)
    seeds, cut = replicate_seeds(seed, whole_number("replicates", replicates, 1)), sliding.windows
    if (cells := len(seeds) * len(cut.spans) * (most - 1)) > MOST_SHUFFLED_COUNTS:
        raise LimitError(
            f"that makes {cells:,} counts, and the limit is {MOST_SHUFFLED_COUNTS:,}. "
            "Choose a longer --every, fewer --replicates or a lower --max-k."
        )
    with open_executor(executor, scheduler, store.threads) as pool:
        observed = _table(sliding, most, store.threads)
        work = partial(_shuffled, sliding, most), len(sliding.pairs)
        [shuffled] = replicate(pool, [work], seeds, "Shuffling timestamps")
    parameters = {**sliding.labels, "max_k": most, "replicates": len(seeds)}
    with recording(store, sliding.record, "compare", parameters, seed) as (connection, run):
        stored.save_spans(connection, run, cut.spans, cut.partial)
        stored.save_run(connection, run, kind="compare", **sliding.labels, max_k=most, exact=True)
        stored.save_shuffled(connection, run, np.array([observed, *shuffled]))
    return run


def _shared_out(sliding: Sliding, max_k: int | None, pool: Executor) -> _core.WindowColumns:
    """Count a stretch of the windows in each task, which is sent only the events in it."""
    cut, tasks = sliding.windows, min(_TASKS_PER_WORKER * workers(pool), len(sliding.windows.spans))
    starts = np.linspace(0, len(cut.spans), tasks + 1).astype(np.uint32)
    stretches = []
    for start, end in pairwise(starts):
        rows = (cut.first < end) & (cut.last > start)
        first, last = (at[rows].clip(start, end) - start for at in (cut.first, cut.last))
        stretches.append((sliding.nodes, sliding.pairs[rows], first, last, int(end - start), max_k))
    parts = run_all(pool, _count_stretch, stretches, "Counting cliques")
    for part, start in zip(parts, starts, strict=False):
        part["snapshot"] += start
    large = [count for part in parts for count in part.pop("large")]
    return cast("_core.WindowColumns", {**stacked(parts), "large": large})


def _count_stretch(stretch: tuple[int, Edges, Positions, Positions, int, int | None]) -> Table:
    return cast(Table, _core.count_windows(*stretch, 1, checkpoint))


def _shuffled(sliding: Sliding, most: int, seed: int) -> NDArray[np.float64]:
    return _table(replace(sliding, pairs=shuffle(sliding.pairs, seed)), most, 1)


def _table(sliding: Sliding, most: int, threads: int | None) -> NDArray[np.float64]:
    """Return the counts by window, and by size from 2."""
    with progress.task("Counting cliques") as report:
        found = sliding.count(most, threads, report)
    table = np.zeros((len(sliding.windows.spans), most - 1))
    table[found["snapshot"], found["k"] - 2] = found["nearest"]
    return table
