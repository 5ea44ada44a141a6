"""Stores and reads the measures of snapshots, and of how a network's links formed."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from cliquedb.measured import Table
from cliquedb.store.connection import Connection
from cliquedb.store.queries import Rows, fetch_rows, insert
from cliquedb.store.runs import Run

# The table behind each view of a distribution, and the order of its rows.
_TABLES = {
    "degree_distribution": ("degree_bins", "direction, degree"),
    "degree_fits": ("degree_laws", "direction"),
    "distance_histogram": ("distance_bins", "distance"),
    "clustering_by_degree": ("clustering_bins", "degree"),
    "component_sizes": ("component_bins", "kind desc, size"),
}
_STORED_IN = {view: table for view, (table, _) in _TABLES.items()} | {
    "node_clustering": "node_triangles",
    "snapshot_mechanisms": "mechanism_intervals",
    "link_distances": "link_distance_bins",
}

PROPERTIES = """
    select * exclude (shown, cumulative, network_id) from _internal.run_properties
    where run_id = $1 order by snapshot
"""
DISTRIBUTIONS = {
    view: f"""
        select snapshot, time, nodes, edges, {"exact," if view == "distance_histogram" else ""}
            {table}.* exclude (run_id, network_id, snapshot)
        from _internal.run_properties inner join _internal.{table} using (run_id, snapshot)
        where run_id = $1 order by snapshot, {order}
    """
    for view, (table, order) in _TABLES.items()
}
NODE_CLUSTERING = """
    select nodes.name as node, degree, triangles, clustering
    from _internal.node_triangles inner join nodes using (network_id, node)
    where run_id = $1 order by node_triangles.node
"""
MECHANISMS = {
    "totals": "select * exclude (shown) from _internal.run_mechanisms where run_id = $1",
    "snapshots": """
        select * exclude (run_id, shown, network) from _internal.run_intervals
        where run_id = $1 order by snapshot
    """,
    "link_distances": """
        select * exclude (run_id, network_id) from _internal.link_distance_bins
        where run_id = $1 order by distance
    """,
}


def save_description(
    connection: Connection, run: Run, rows: Sequence[Mapping[str, Any]], tables: Mapping[str, Table]
) -> None:
    """Store a row of scalars for each snapshot, and the distributions by the name of their view."""
    scalars: Table = {
        name: np.array([row[name] for row in rows], dtype=object if name == "ticks" else float)
        for name in rows[0]
        if name != "ticks" or rows[0][name] is not None
    }
    _save(connection, run, "descriptions", scalars | {"snapshot": np.arange(len(rows))})
    for view, table in tables.items():
        _save(connection, run, _STORED_IN[view], table)


def save_mechanisms(
    connection: Connection, run: Run, totals: Mapping[str, object], tables: Mapping[str, Table]
) -> None:
    """Store the totals, and the tables by the name of their view."""
    insert(connection, "_internal.mechanism_totals", **run.keys, **totals)
    for view, table in tables.items():
        _save(connection, run, _STORED_IN[view], table)


def read(run: Run, queries: Mapping[str, str]) -> dict[str, Rows]:
    """Return the rows of several queries, from one state of the database."""
    with run.reading():
        return {name: run.rows(query) for name, query in queries.items()}


def read_distributions(run: Run, snapshot: int) -> dict[str, Rows]:
    """Return the distributions of one of a run's snapshots."""
    return {
        view: run.rows(f"from ({query}) where snapshot = $2", snapshot)
        for view, query in DISTRIBUTIONS.items()
    }


def _save(connection: Connection, run: Run, name: str, table: Table) -> None:
    columns = {
        key: np.ma.masked_invalid(column) if column.dtype == float else np.ascontiguousarray(column)
        for key, column in table.items()
    }
    insert(connection, f"_internal.{name}", **run.keys, **columns)


def shown_mechanisms(connection: Connection, name: str) -> dict[str, Any] | None:
    """Return a network's row of `growth_mechanisms`, if it has one."""
    found = fetch_rows(connection, "from growth_mechanisms where network = ?", [name])
    return next(iter(found.records()), None)
