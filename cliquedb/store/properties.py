"""Stores descriptions of snapshots, and reads them and what they need."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cliquedb.errors import ParameterError, StoreError
from cliquedb.store import networks
from cliquedb.store.connection import Connection
from cliquedb.store.networks import Record
from cliquedb.store.queries import insert
from cliquedb.times import Ticks

Table = dict[str, NDArray[Any]]

# The table behind each view of a distribution, and the order of its rows.
DISTRIBUTIONS = {
    "degree_distribution": ("degree_bins", "direction, degree"),
    "degree_fits": ("degree_laws", "direction"),
    "distance_histogram": ("distance_bins", "distance"),
    "clustering_by_degree": ("clustering_bins", "degree"),
    "node_clustering": ("node_triangles", "node"),
    "component_sizes": ("component_bins", "kind desc, size"),
}

PROPERTIES = """
    select * exclude (shown, network_id) from run_properties where run_id = ? order by snapshot
"""

NODE_CLUSTERING = """
    select nodes.name as node, degree, triangles, clustering
    from node_triangles inner join nodes using (network_id, node)
    where run_id = ? order by node_triangles.node
"""


@dataclass(frozen=True)
class Replies:
    """The edges that also have an event against the direction of their first, and when."""

    edges: NDArray[np.uint32]
    ticks: Ticks


def save(
    connection: Connection,
    network_id: int,
    run_id: int,
    rows: Sequence[Mapping[str, Any]],
    tables: Mapping[str, Table],
) -> None:
    """Store a row of scalars for each snapshot, and the distributions by the name of their view."""
    scalars: dict[str, Any] = {
        name: np.array([row[name] for row in rows], dtype=object if name == "ticks" else float)
        for name in rows[0]
    }
    if rows[0]["ticks"] is None:
        del scalars["ticks"]
    scalars["snapshot"] = np.arange(len(rows))
    save_table(connection, "descriptions", network_id, run_id, scalars)
    for view, table in tables.items():
        save_table(connection, DISTRIBUTIONS[view][0], network_id, run_id, table)


def save_table(
    connection: Connection, name: str, network_id: int, run_id: int, table: Table
) -> None:
    """Store one run's columns, with NULL for NaN."""
    columns = {
        key: np.ma.masked_invalid(column) if column.dtype == float else np.ascontiguousarray(column)
        for key, column in table.items()
    }
    insert(connection, name, run_id=run_id, network_id=network_id, **columns)


def distribution_query(view: str) -> str:
    """Return the query for one run's rows of a view, even if a later run has displaced them."""
    table, order = DISTRIBUTIONS[view]
    return f"""
        select snapshot, time, nodes, edges, {"exact," if view == "distance_histogram" else ""}
            {table}.* exclude (run_id, network_id, snapshot)
        from run_properties inner join {table} using (run_id, snapshot)
        where run_id = ? order by snapshot, {order}
    """


def require_run(connection: Connection, name: str, run_id: int) -> None:
    """Refuse results that were cleared when their network changed."""
    query = """
        select 1 from descriptions where run_id = $1
        union all select 1 from mechanism_totals where run_id = $1 limit 1
    """
    if not connection.execute(query, [run_id]).fetchall():
        raise StoreError(f"{name} has changed since it was measured. Measure it again.")


def read_replies(connection: Connection, record: Record, edges: int) -> Replies:
    """Return the replies to the first so many edges, in the order of the edges."""
    query = """
        select edges.edge, {} as ticks
        from edges
        inner join events
            on edges.network_id = events.network_id
            and edges.source = events.target and edges.target = events.source
        where edges.network_id = ? and edges.edge < ?
        group by edges.edge order by edges.edge
    """

    def fetch(column: str) -> dict[str, Any]:
        return connection.execute(query.format(column), [record.id, edges]).fetchnumpy()

    found = fetch("try_cast(min(events.ticks) as bigint)")
    if hasattr(found["ticks"], "mask"):
        texts = fetch("min(events.ticks)::varchar")["ticks"]
        found["ticks"] = np.array([int(text) for text in texts], dtype=object)
    return Replies(found["edge"], found["ticks"])


def find_node(connection: Connection, record: Record, name: str, nodes: int) -> int:
    """Return the number of a node that is among the first so many."""
    networks.require_edges(record)
    query = "select node from nodes where network_id = ? and name = ?"
    storable = name.encode(errors="backslashreplace").decode()
    row = connection.execute(query, [record.id, storable]).fetchone()
    if row is None:
        raise ParameterError(f"{record.name} has no node named {name!r}.")
    if row[0] >= record.nodes:
        raise ParameterError(f"{name!r} has only loops, so it is not a node of {record.name}.")
    if row[0] >= nodes:
        raise ParameterError(f"the node {name!r} arrives after this snapshot of {record.name}.")
    return int(row[0])


def node_names(connection: Connection, record: Record, nodes: list[int]) -> list[str]:
    """Return the names of these nodes."""
    query = "select node, name from nodes where network_id = ? and node in (select unnest(?))"
    names = dict(connection.execute(query, [record.id, nodes]).fetchall())
    return [names[node] for node in nodes]
