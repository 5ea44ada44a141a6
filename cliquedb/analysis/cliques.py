"""Counts the cliques of one graph."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from cliquedb import _core, progress
from cliquedb.checks import thread_count, whole_number
from cliquedb.errors import InputError, ParameterError
from cliquedb.events import Edges, Events
from cliquedb.readers import ReadOptions, read


def count_cliques(
    graph: object, max_k: int | None = None, threads: int | None = None, **reading: Any
) -> dict[int, int]:
    """Count the cliques of each size exactly, including those inside larger ones.

    Direction, weights, repeats and loops are ignored.

    Parameters
    ----------
    graph
        An igraph or NetworkX graph, a SciPy sparse matrix, an (m, 2) array, pairs of nodes, a
        table, or the path of a file.
    max_k : int, optional
        Largest size to count. By default, all sizes.
    threads : int, optional
        By default, all cores. The result is the same on any number.
    **reading
        Options for reading a file or table: see `cliquedb.readers.ReadOptions`.

    Returns
    -------
    dict of int to int
        Count by size k: nodes at 1, edges at 2. Sizes with no clique are left out.

    References
    ----------
    .. [1] Jain and Seshadhri, "The Power of Pivoting for Exact Clique Counting", WSDM 2020.

    Examples
    --------
    >>> count_cliques([(0, 1), (1, 2), (0, 2), (2, 3)])
    {1: 4, 2: 4, 3: 1}
    """
    max_k, threads = size_limit(max_k), thread_count(threads)
    if not reading and (numbered := _as_numbered(graph)) is not None:
        return count_graph(*numbered, np.empty(0, np.uint32), max_k, threads)
    return count_events(read_graph(graph, reading_options(reading)), max_k, threads)


def read_graph(source: object, options: ReadOptions) -> Events:
    """Read a source whose times, if it has any, do not matter."""
    content = read(source, options, timed=False)
    if not isinstance(content, Events):
        raise InputError(f"{content.origin.source} has clique counts and no edges. Analyze it.")
    return content


def reading_options(given: dict[str, Any]) -> ReadOptions:
    """Turn keyword arguments into options, with a clear error for an unknown one."""
    if unknown := given.keys() - ReadOptions.__annotations__.keys():
        raise ParameterError(f"there is no option {min(unknown)!r}")
    return ReadOptions(**given)


def count_events(events: Events, max_k: int | None, threads: int | None) -> dict[int, int]:
    """Count the cliques of the graph that the events make."""
    return count_graph(len(events.names), events.pairs, events.listed_nodes, max_k, threads)


def count_graph(
    numbers: int, pairs: Edges, listed: NDArray[np.uint32], max_k: int | None, threads: int | None
) -> dict[int, int]:
    """Count cliques among the `numbers` from 0 that are on an edge or are `listed`."""
    with progress.task("Counting cliques") as report:
        counts = _core.count_cliques(numbers, pairs, listed, max_k, threads, report)
    return {k: count for k, count in enumerate(counts, start=1) if count}


def size_limit(max_k: object, least: int = 1) -> int | None:
    """Check a `max_k`."""
    return None if max_k is None else whole_number("max_k", max_k, least)


def _as_numbered(graph: object) -> tuple[int, Edges] | None:
    """Use an array of small integers as node numbers, which saves naming each node."""
    if type(graph) is not np.ndarray or graph.dtype.kind not in "iu" or graph.shape[1:] != (2,):
        return None
    numbers = int(graph.max(initial=0)) + 1
    if graph.min(initial=0) < 0 or numbers > min(2 * graph.size + 2**16, 2**31):
        return None
    return numbers, np.ascontiguousarray(graph, dtype=np.uint32)
