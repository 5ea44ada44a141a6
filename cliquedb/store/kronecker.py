"""Stores and reads the fits of Kronecker initiators."""

from typing import Any

import numpy as np

from cliquedb.events import Edges
from cliquedb.store import networks
from cliquedb.store.connection import Connection
from cliquedb.store.queries import fetch_rows, insert
from cliquedb.store.runs import Run


def save(connection: Connection, run: Run, **estimate: object) -> None:
    """Store an initiator, with what it makes."""
    insert(connection, "_internal.kronecker_estimates", **run.keys, **estimate)


def latest(connection: Connection, name: str, directed: bool) -> dict[str, Any] | None:
    """Return a network's row of `kronecker_fits`, if it has one."""
    query = "from kronecker_fits where network = ? and directed = ?"
    return next(iter(fetch_rows(connection, query, [name, directed]).records()), None)


def read_arcs(connection: Connection, record: networks.Record) -> Edges:
    """Return a network's distinct arcs, without loops."""
    networks.require_edges(record)
    query = """
        select distinct source, target from events
        where network_id = ? and source != target order by all
    """
    return np.column_stack(list(connection.execute(query, [record.id]).fetchnumpy().values()))
