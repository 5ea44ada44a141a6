"""Estimates of clique counts, for graphs that are out of exact reach."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from cliquedb import _core, defaults, progress
from cliquedb.analysis.counting import size_limit
from cliquedb.analysis.graphs import EdgeList, as_edge_list
from cliquedb.checks import thread_count, whole_number
from cliquedb.errors import LimitError, ParameterError
from cliquedb.events import Edges, Estimate

if TYPE_CHECKING:
    import pandas as pd

MAX_SNAPSHOTS = 2_000


@dataclass(frozen=True)
class Sampling:
    """How many paths down the search tree to follow, and from which seed."""

    samples: int
    seed: int

    @classmethod
    def checked(cls, samples: int | None, seed: int | None) -> Sampling:
        """Make one from a user's arguments."""
        return cls(
            whole_number("samples", defaults.SAMPLES if samples is None else samples, 1000, 10**8),
            whole_number("seed", seed or 0, 0, 2**63 - 1),
        )

    @classmethod
    def if_asked(cls, estimate: bool, samples: int | None, seed: int | None) -> Sampling | None:
        """Return None for an exact count, which takes neither samples nor a seed."""
        if not estimate and (samples, seed) != (None, None):
            raise ParameterError("--samples and --seed apply only with --estimate")
        return cls.checked(samples, seed) if estimate else None


def estimate_cliques(
    graph: object,
    max_k: int | None = None,
    threads: int | None = None,
    *,
    samples: int | None = None,
    seed: int | None = None,
    **reading: Any,
) -> pd.DataFrame:
    """Estimate the number of cliques of each size without bias, by sampling the search tree.

    The parts of the graph that are quick to count are counted exactly, as are sizes up to 4.

    Parameters
    ----------
    graph, max_k, threads, **reading
        As for `count_cliques`.
    samples : int, optional
        About how many paths to follow. Four times as many halve the error.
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

    sampling = Sampling.checked(samples, seed)
    rows = estimate_graph(as_edge_list(graph, reading, named=False), max_k, sampling, threads)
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
    graph: EdgeList, max_k: int | None, sampling: Sampling, threads: int | None
) -> list[Estimate]:
    """Estimate each size from 1 up."""
    max_k, threads = size_limit(max_k), thread_count(threads)
    [larger] = estimate_each(graph.numbers, [graph.pairs], 1, max_k, sampling, threads)
    nodes = len(graph.present())
    return [Estimate(1, nodes), *larger] if nodes else []


def estimate_each(
    nodes: int,
    graphs: Iterable[Edges],
    count: int,
    max_k: int | None,
    sampling: Sampling,
    threads: int | None,
) -> list[list[Estimate]]:
    """Estimate each size from 2 up, in each of so many graphs."""
    if count > MAX_SNAPSHOTS:
        raise LimitError(
            f"each snapshot is estimated afresh, so there may be at most {MAX_SNAPSHOTS:,}, "
            f"not {count:,}. Choose a coarser schedule."
        )
    found: list[list[Estimate]] = []
    with progress.task("Estimating cliques") as report:

        def advance(done: int, total: int) -> None:
            report(*((done, total) if count == 1 else (len(found), count)))

        for position, pairs in enumerate(graphs):
            stream = (sampling.samples, (sampling.seed + position * 0x9E3779B97F4A7C15) % 2**64)
            rows = _core.estimate_cliques(nodes, pairs, max_k, stream, threads, advance)
            found.append(
                [
                    Estimate(k, value if exact is None else exact, *(interval or (None, None)))
                    for k, (exact, value, interval) in enumerate(rows, start=2)
                ]
            )
    return found
