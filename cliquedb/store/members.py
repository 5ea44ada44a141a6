"""Stores and reads each node's cliques, and the edges that mark a network's growth."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cliquedb.store.connection import Connection
from cliquedb.store.queries import insert
from cliquedb.store.runs import Run
from cliquedb.store.snapshots import Extent
from cliquedb.store.window_events import Window
from cliquedb.timeline import Cut
from cliquedb.times import Clock
from cliquedb.windows import time_text

FIRSTS = """
    select * exclude (run_id, shown, network) from _internal.run_firsts where run_id = $1 order by k
"""
JUMPS = """
    select * exclude (run_id, shown, network, count, count_exact), count_exact::bignum as count
    from _internal.run_jumps where run_id = $1 order by k, rank
"""


def save_node_table(
    connection: Connection,
    run: Run,
    graph: Extent,
    end: Cut,
    numbers: NDArray[Any],
    cells: NDArray[Any],
) -> None:
    """Store a row for each of these nodes of the network, whose columns are the sizes from 2."""
    rows, columns = np.nonzero(cells)
    nodes, counts = numbers[rows], cells[rows, columns]
    start, stop = None, _text(graph.record.clock, end.ticks)
    if isinstance(graph, Window):
        start, stop = (_text(graph.record.clock, each) for each in graph.span[:2])
    where = {"start_time": start, "end_time": stop, "nodes": end.nodes, "edges": end.edges}
    _save_counts(connection, run, **where, node=nodes, k=columns + 2, count_exact=counts)


def save_histories(
    connection: Connection, run: Run, k: int, cells: Mapping[tuple[Cut, int], int]
) -> None:
    """Store counts of k-cliques, by snapshot and node."""
    assert run.record is not None
    kept = [(cut, node, count) for (cut, node), count in cells.items() if count]
    _save_counts(
        connection,
        run,
        end_time=np.array([_text(run.record.clock, cut.ticks) for cut, _, _ in kept], object),
        nodes=np.array([cut.nodes for cut, _, _ in kept]),
        edges=np.array([cut.edges for cut, _, _ in kept]),
        node=np.array([node for _, node, _ in kept]),
        k=k,
        count_exact=np.array([count for _, _, count in kept], object),
    )


def _save_counts(connection: Connection, run: Run, **columns: object) -> None:
    """Store them in place of any earlier counts of the same."""
    insert(connection, "_internal.node_counts", **run.keys, **columns)
    statement = """
        delete from _internal.node_counts as earlier using _internal.node_counts as latest
        where earlier.run_id < $1 and latest.run_id = $1
            and earlier.network_id = latest.network_id
            and earlier.start_time is not distinct from latest.start_time
            and earlier.end_time is not distinct from latest.end_time
            and earlier.nodes = latest.nodes and earlier.edges = latest.edges
            and earlier.node = latest.node and earlier.k = latest.k
    """
    connection.execute(statement, [run.id])


def _text(clock: Clock | None, ticks: Fraction | int | None) -> str | None:
    return None if clock is None or ticks is None else time_text(clock, Fraction(ticks))


def save_milestones(
    connection: Connection,
    run: Run,
    firsts: Sequence[tuple[int, int, int]],
    jumps: Sequence[tuple[int, int, int, int]],
) -> None:
    """Store rows of a size, an edge and a member; and of a size, a rank, an edge and a count."""
    for table, names, rows in (
        ("first_cliques", ("k", "edge", "node"), firsts),
        ("jumps", ("k", "rank", "edge", "count_exact"), jumps),
    ):
        columns = {
            name: np.array([row[at] for row in rows], object) for at, name in enumerate(names)
        }
        insert(connection, f"_internal.{table}", **run.keys, **columns)
