"""Counts the cliques of one graph."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Literal, overload

import numpy as np

from cliquedb import _core
from cliquedb.analysis import jobs
from cliquedb.analysis.graphs import as_edge_list, exact_counting
from cliquedb.analysis.local import count_per
from cliquedb.checks import thread_count, whole_number
from cliquedb.errors import ParameterError
from cliquedb.executor import if_asked

if TYPE_CHECKING:
    import pandas as pd


@overload
def count_cliques(
    graph: object,
    max_k: int | None = None,
    threads: int | None = None,
    *,
    per: None = None,
    executor: Any = None,
    scheduler: str | None = None,
    **reading: Any,
) -> dict[int, int]: ...


@overload
def count_cliques(
    graph: object,
    max_k: int | None = None,
    threads: int | None = None,
    *,
    per: Literal["node", "edge"],
    **reading: Any,
) -> pd.DataFrame: ...


def count_cliques(
    graph: object,
    max_k: int | None = None,
    threads: int | None = None,
    *,
    per: Literal["node", "edge"] | None = None,
    executor: Any = None,
    scheduler: str | None = None,
    **reading: Any,
) -> dict[int, int] | pd.DataFrame:
    """Count the cliques of each size exactly, including those inside larger ones.

    Direction, weights, repeats and loops are ignored.

    Parameters
    ----------
    graph
        A network or a snapshot, an igraph or NetworkX graph, a SciPy sparse matrix, an (m, 2)
        array, pairs of nodes, a table, or the path of a file.
    max_k : int, optional
        Largest size to count. By default, all sizes.
    threads : int, optional
        By default, all cores. The result is the same on any number.
    per : {"node", "edge"}, optional
        Count the cliques that hold each node, or each edge.
    executor, scheduler : optional
        Count on a `concurrent.futures.Executor` or Dask client, or at a Dask scheduler's address.
    **reading
        Options for reading a file or table: see `cliquedb.readers.ReadOptions`.

    Returns
    -------
    dict of int to int
        Count by size k: nodes at 1, edges at 2. Sizes with no clique are left out.
    DataFrame
        With `per`: a row for each node or edge, by name, and a column for each size.

    References
    ----------
    .. [1] Jain and Seshadhri, "The Power of Pivoting for Exact Clique Counting", WSDM 2020.

    Examples
    --------
    >>> count_cliques([(0, 1), (1, 2), (0, 2), (2, 3)])
    {1: 4, 2: 4, 3: 1}
    >>> count_cliques([(0, 1), (1, 2), (0, 2), (2, 3)], per="node").loc["2"].to_dict()
    {1: 1, 2: 3, 3: 1}
    """
    max_k, threads = size_limit(max_k), thread_count(threads)
    if "estimate" in reading:
        raise ParameterError("count_cliques is always exact. For estimates, use estimate_cliques.")
    if per is not None and (executor, scheduler) != (None, None):
        raise ParameterError("counts per node or edge are made on this machine alone")
    read = as_edge_list(graph, reading, named=per is not None)
    if per is not None:
        return count_per(read, per, max_k, threads).to_frame()
    with if_asked(executor, scheduler) as pool, exact_counting() as report:
        whole = read.numbers, read.pairs, [len(read.pairs)]
        found = jobs.count(*whole, max_k, jobs.Where(threads, pool), report)
    nodes = _core.count_nodes(read.numbers, read.pairs, read.listed)
    return {1: nodes, **jobs.by_size(found)} if nodes else {}


def largest_clique(graph: object, threads: int | None = None, **reading: Any) -> list[str]:
    """Return the names of the nodes of one largest clique. It takes what `count_cliques` takes.

    Examples
    --------
    >>> largest_clique([("a", "b"), ("b", "c"), ("c", "a"), ("c", "d")])
    ['a', 'b', 'c']
    """
    threads, read = thread_count(threads), as_edge_list(graph, reading)
    with exact_counting() as report:
        nodes = _core.largest_clique(read.numbers, read.pairs, threads, report)
    return read.named(np.array(nodes) if nodes else read.present()[:1])


def size_limit(max_k: object, least: int = 1) -> int | None:
    """Check a `max_k`."""
    return None if max_k is None else whole_number("max_k", max_k, least)
