"""Estimates of clique counts, for graphs that are out of exact reach."""

from __future__ import annotations

import json
import math
from collections.abc import Iterable
from dataclasses import astuple, dataclass
from itertools import islice
from typing import TYPE_CHECKING, Any

import numpy as np

from cliquedb import _core, defaults, progress
from cliquedb.analysis.counting import size_limit
from cliquedb.analysis.graphs import EdgeList, as_edge_list
from cliquedb.analysis.jobs import Prepared, Where, saving
from cliquedb.checks import thread_count, whole_number
from cliquedb.errors import LimitError, ParameterError
from cliquedb.events import Edges, Estimate
from cliquedb.executor import Tasks, checkpoint, if_asked, sent_once
from cliquedb.progress import Report

if TYPE_CHECKING:
    import pandas as pd

MAX_SNAPSHOTS = 2_000
MAX_SAMPLES = 10**8

_REPLICATES = _core.Estimator.REPLICATES
_AT_ONCE = 8
_PROMISED = 0.8
"""The share of the sizes that an `error` holds for."""
# A round aims a little past the error, and trusts a wide interval only so far.
_MARGIN = 1.2
_MOST_GROWTH = 8


@dataclass(frozen=True)
class Sampling:
    """How many paths down the search tree to follow, and from which seed."""

    samples: int
    seed: int
    error: float | None = None
    """Sample on until the intervals reach no further than this share of their estimates."""

    @classmethod
    def checked(cls, samples: int | None, seed: int | None, error: float | None = None) -> Sampling:
        """Make one from a user's arguments."""
        if not (error is None or (isinstance(error, int | float) and 0.001 <= error < 1)):
            raise ParameterError(f"--error must be a share from 0.001 to under 1, got {error!r}")
        samples = defaults.SAMPLES if samples is None else samples
        return cls(
            whole_number("samples", samples, 1000, MAX_SAMPLES),
            whole_number("seed", seed or 0, 0, 2**63 - 1),
            error,
        )

    @classmethod
    def if_asked(
        cls, estimate: bool, samples: int | None, seed: int | None, error: float | None
    ) -> Sampling | None:
        """Return None for an exact count, which takes none of these."""
        if not estimate and (samples, seed, error) != (None, None, None):
            raise ParameterError("--samples, --error and --seed apply only with --estimate")
        return cls.checked(samples, seed, error) if estimate else None

    def describe(self) -> dict[str, object]:
        """Return what was given, as JSON values."""
        return {key: value for key, value in vars(self).items() if value is not None}


def estimate_cliques(
    graph: object,
    max_k: int | None = None,
    threads: int | None = None,
    *,
    samples: int | None = None,
    error: float | None = None,
    seed: int | None = None,
    executor: Any = None,
    scheduler: str | None = None,
    **reading: Any,
) -> pd.DataFrame:
    """Estimate the number of cliques of each size without bias, by sampling the search tree.

    The parts of the graph that are quick to count are counted exactly, as are sizes up to 4.

    Parameters
    ----------
    graph, max_k, threads, executor, scheduler, **reading
        As for `count_cliques`.
    samples : int, optional
        About how many paths to follow. Four times as many halve the error.
    error : float, optional
        Sample on until each interval lies within this share of its estimate, such as 0.05. That
        holds up to `max_k`, but not for the largest fifth of the sizes that the graph has.
    seed : int, optional
        The same seed, by default 0, gives the same result on any number of threads.

    Returns
    -------
    DataFrame
        `k`, `count`, `exact`, and a 95% interval from `low` to `high`. An estimate has no interval
        where the samples cannot support one. Cliques larger than any listed may exist.

    Examples
    --------
    >>> estimate_cliques([(0, 1), (1, 2), (0, 2)])["count"].tolist()
    [3, 3, 1]
    """
    import pandas as pd

    sampling, read = Sampling.checked(samples, seed, error), as_edge_list(graph, reading, False)
    rows = estimate_graph(read, max_k, sampling, threads, executor, scheduler)
    return pd.DataFrame(
        {
            "k": pd.Series([row.k for row in rows], dtype=int),
            "count": pd.Series([row.count for row in rows], dtype=object),
            "low": pd.Series([row.low for row in rows], dtype=float),
            "high": pd.Series([row.high for row in rows], dtype=float),
            "exact": pd.Series([row.exact for row in rows], dtype=bool),
        }
    )


def estimate_graph(
    graph: EdgeList,
    max_k: int | None,
    sampling: Sampling,
    threads: int | None,
    executor: Any = None,
    scheduler: str | None = None,
) -> list[Estimate]:
    """Estimate each size from 1 up."""
    max_k, threads = size_limit(max_k), thread_count(threads)
    with if_asked(executor, scheduler) as pool:
        where = Where(threads, pool)
        [larger] = estimate_each(graph.numbers, [graph.pairs], 1, max_k, sampling, where)
    nodes = len(graph.present())
    return [Estimate(1, nodes), *larger] if nodes else []


def estimate_each(
    nodes: int,
    graphs: Iterable[Edges],
    count: int,
    max_k: int | None,
    sampling: Sampling,
    where: Where,
) -> list[list[Estimate]]:
    """Estimate each size from 2 up, in each of so many graphs."""
    if count > MAX_SNAPSHOTS:
        raise LimitError(
            f"each snapshot is estimated afresh, so there may be at most {MAX_SNAPSHOTS:,}, "
            f"not {count:,}. Choose a coarser schedule."
        )
    saved = where.saving and where.saving.saved
    state = _Estimating(where, sampling, *(json.loads(saved) if saved else ([], [])))
    with progress.task("Estimating cliques") as report, saving(where, state.save, report) as tell:

        def advance(*_: int) -> None:
            tell(*((len(state.found), count) if count > 1 else state.progress()))

        for pairs in islice(graphs, len(state.found), None):
            state.estimate(Prepared(_core.Estimator, nodes, pairs, max_k), max_k, advance)
    return [[Estimate(*row) for row in rows] for rows in state.found]


@dataclass
class _Estimating:
    """The graphs that are done, and each round's replicates of the next."""

    where: Where
    sampling: Sampling
    found: list[list[tuple[Any, ...]]]
    rounds: list[dict[str, list[float]]]

    def save(self) -> bytes:
        return json.dumps([self.found, self.rounds]).encode()

    def progress(self) -> tuple[int, int]:
        return len(self.rounds[-1]) if self.rounds else 0, _REPLICATES

    def estimate(self, graph: Prepared[_core.Estimator], max_k: int | None, report: Report) -> None:
        """Sample in rounds, each sized by the intervals so far, and pool them by their samples."""
        run, error = (self.where.threads, report), self.sampling.error
        estimator, sizes = graph.get(*run), [self.sampling.samples]
        while True:
            if estimator.samples:
                self._draw(graph, len(sizes) - 1, sizes[-1], report)
            pooled = _pooled(self.rounds[: len(sizes)], sizes)
            rows = [
                Estimate(k, value if exact is None else exact, *(interval or (None, None)))
                for k, (exact, value, interval) in enumerate(estimator.summarise(pooled, run), 2)
            ]
            if error is None or (reach := _widest(rows, max_k)) <= error:
                break
            if (total := sum(sizes)) >= MAX_SAMPLES:
                raise LimitError(
                    f"{total:,} samples leave an interval wider than --error {error:g}. Allow "
                    "more error, or set --max-k."
                )
            factor = min(_MARGIN * (reach / error) ** 2, _MOST_GROWTH)
            sizes.append(min(math.ceil(total * factor), MAX_SAMPLES) - total)
        self.found, self.rounds = [*self.found, list(map(astuple, rows))], []

    def _draw(self, graph: Prepared[_core.Estimator], turn: int, size: int, report: Report) -> None:
        stream = len(self.found) + turn * MAX_SNAPSHOTS
        sampling = size, (self.sampling.seed + stream * 0x9E3779B97F4A7C15) % 2**64
        self.rounds += [{}] * (turn == len(self.rounds))
        drawn, pool = self.rounds[turn], self.where.pool
        missing = [number for number in range(_REPLICATES) if str(number) not in drawn]
        if pool is None:
            for first in dict.fromkeys(number - number % _AT_ONCE for number in missing):
                batch, run = (first, first + _AT_ONCE), (self.where.threads, report)
                sums = graph.get().sample(batch, sampling, run)
                drawn.update(zip(map(str, range(*batch)), sums, strict=True))
            return
        with sent_once(pool, graph) as sent, Tasks[int, list[float]](pool) as tasks:
            for number in missing:
                tasks.submit(number, _replicate, sent, number, sampling)
            for number, one in tasks.results(lambda: report(0, 0)):
                drawn[str(number)] = one


def _replicate(
    graph: Prepared[_core.Estimator], number: int, sampling: tuple[int, int]
) -> list[float]:
    return graph.get().sample((number, number + 1), sampling, (1, checkpoint))[0]


def _pooled(rounds: list[dict[str, list[float]]], sizes: list[int]) -> list[list[float]]:
    longest = max((len(sums) for drawn in rounds for sums in drawn.values()), default=0)
    table = np.zeros((_REPLICATES, longest))
    for drawn, size in zip(rounds, sizes, strict=False):
        for number, sums in drawn.items():
            table[int(number), : len(sums)] += np.multiply(sums, size / sum(sizes))
    pooled: list[list[float]] = table.tolist()
    return pooled


def _widest(rows: list[Estimate], max_k: int | None) -> float:
    """Return how far the intervals reach, but for the largest sizes, which are too rare to meet."""
    largest = max((row.k for row in rows if row.count), default=0)
    most = largest if largest == max_k else round(_PROMISED * largest)
    sampled = [row for row in rows if not row.exact and row.k <= most]
    return max((row.high / row.count - 1 if row.high else math.inf for row in sampled), default=0)
