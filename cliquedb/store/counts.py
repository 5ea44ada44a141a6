"""Stores snapshots, their clique counts, and the analyses that show them."""

from __future__ import annotations

import math
from decimal import Decimal
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from cliquedb.events import CountTable, Estimate
from cliquedb.measured import Table
from cliquedb.store.connection import Connection
from cliquedb.store.queries import insert
from cliquedb.timeline import Cuts, NodeRange

if TYPE_CHECKING:
    from cliquedb._core import CountColumns


def save_counts(
    connection: Connection, network_id: int, run_id: int, cuts: Cuts, found: CountColumns
) -> None:
    """Store what the counter found at these snapshots."""
    _save_cuts(connection, network_id, run_id, cuts)
    is_large = found["small"] == 0
    large = np.array(found["large"], dtype=object)
    parts: list[tuple[Any, NDArray[Any]]] = [(slice(None), found["small"])]
    if len(large):
        parts = [(~is_large, found["small"][~is_large]), (is_large, large)]
    for rows, exact in parts:
        insert(
            connection,
            "clique_counts",
            run_id=run_id,
            network_id=network_id,
            snapshot=found["snapshot"][rows],
            k=found["k"][rows],
            count_exact=exact,
            count=found["nearest"][rows],
            log10_count=found["log10"][rows],
        )


def save_table(connection: Connection, network_id: int, run_id: int, table: CountTable) -> None:
    """Store counts that were read from a file, as an analysis over all of their snapshots."""
    cuts = Cuts(np.array(table.nodes), np.array(table_edges(table)), None)
    _save_cuts(connection, network_id, run_id, cuts)
    rows = [[Estimate(k, count) for k, count in enumerate(row, 2)] for row in table.counts]
    _save_cells(connection, network_id, run_id, rows)
    save_analysis(connection, network_id, run_id, run_id, None, (None, None))


def save_estimates(
    connection: Connection, network_id: int, run_id: int, cuts: Cuts, found: list[list[Estimate]]
) -> None:
    """Store what was counted or sampled at these snapshots."""
    sampled = np.array([not all(cell.exact for cell in row) for row in found])
    _save_cuts(connection, network_id, run_id, cuts, sampled)
    _save_cells(connection, network_id, run_id, found)


def _save_cells(
    connection: Connection, network_id: int, run_id: int, rows: list[list[Estimate]]
) -> None:
    cells = [cell for row in rows for cell in row if cell.count]
    counts = [cell.count for cell in cells]
    inexact = [not cell.exact for cell in cells]
    insert(
        connection,
        "clique_counts",
        run_id=run_id,
        network_id=network_id,
        snapshot=np.array([at for at, row in enumerate(rows) for cell in row if cell.count]),
        k=np.array([cell.k for cell in cells]),
        count_exact=np.ma.masked_array(list(map(int, counts)), inexact, dtype=object),
        count=np.array([float(Decimal(count)) for count in counts]),  # infinity past 1e308
        log10_count=np.array(list(map(math.log10, counts))),
        count_low=np.ma.masked_invalid(np.array([cell.low for cell in cells], dtype=float)),
        count_high=np.ma.masked_invalid(np.array([cell.high for cell in cells], dtype=float)),
    )


def table_edges(table: CountTable) -> list[int]:
    """Return the number of edges at each snapshot."""
    return [int(row[0]) if row else 0 for row in table.counts]


def save_analysis(
    connection: Connection,
    network_id: int,
    run_id: int,
    counted_in: int,
    max_k: int | None,
    fit_nodes: NodeRange,
) -> None:
    """Show the counts of the run `counted_in`, with exponents fitted on `fit_nodes`."""
    query = "select not bool_or(sampled) from snapshots where run_id = ?"
    [(exact,)] = connection.execute(query, [counted_in]).fetchall()
    insert(
        connection,
        "analyses",
        run_id=run_id,
        network_id=network_id,
        counted_in=counted_in,
        exact=exact,
        max_k=max_k,
        fit_low=fit_nodes[0],
        fit_high=fit_nodes[1],
    )


def save_default_counts(
    connection: Connection, network_id: int, run_id: int, counts: Table
) -> None:
    """Store the counts at the default snapshots, beside those of a run that chose others."""
    insert(connection, "_internal.default_counts", run_id=run_id, network_id=network_id, **counts)


def _save_cuts(
    connection: Connection,
    network_id: int,
    run_id: int,
    cuts: Cuts,
    sampled: NDArray[np.bool_] | bool = False,
) -> None:
    insert(
        connection,
        "snapshots",
        run_id=run_id,
        network_id=network_id,
        snapshot=np.arange(len(cuts.nodes)),
        ticks=cuts.ticks,
        nodes=cuts.nodes,
        edges=cuts.edges,
        sampled=sampled,
    )


def read_unfinished(connection: Connection, network_id: int, key: str) -> bytes | None:
    """Return what an interrupted count has saved under this key."""
    query = "select state from _internal.unfinished_counts where network_id = ? and key = ?"
    return next((row[0] for row in connection.execute(query, [network_id, key]).fetchall()), None)


def save_unfinished(connection: Connection, network_id: int, key: str, state: bytes | None) -> None:
    """Replace that, or with None remove it."""
    statement = "delete from _internal.unfinished_counts where network_id = ? and key = ?"
    connection.execute(statement, [network_id, key])
    if state is not None:
        insert(
            connection, "_internal.unfinished_counts", network_id=network_id, key=key, state=state
        )
