"""Stores the attributes of a network's events, edges and nodes, and reads them back."""

from typing import Literal

import numpy as np

from cliquedb.editing import scattered
from cliquedb.events import Attributes
from cliquedb.store.connection import Connection
from cliquedb.store.queries import insert
from cliquedb.timeline import Arranged

_TYPES = {"i": "whole", "f": "fraction", "O": "text"}
"""The column that holds the values of each kind of array."""


def write(connection: Connection, network_id: int, arranged: Arranged) -> None:
    """Store them by number. An edge has the attributes of its first contact."""
    of_events, of_nodes = arranged.events.attributes, arranged.events.node_attributes
    columns = [
        *(("event", name, column) for name, column in of_events.items()),
        *(("edge", name, column[arranged.rows]) for name, column in of_events.items()),
        *(
            ("node", name, column[np.argsort(arranged.numbers)])
            for name, column in of_nodes.items()
        ),
    ]
    for number, (owner, name, column) in enumerate(columns):
        key, kind = {"network_id": network_id, "attribute": number}, _TYPES[column.dtype.kind]
        insert(connection, "_internal.attributes", **key, owner=owner, name=name, type=kind)
        items = np.flatnonzero(~np.ma.getmaskarray(column))
        values = {"item": items, kind: np.asarray(column)[items]}
        insert(connection, "_internal.attribute_values", **key, **values)


def read(
    connection: Connection, network_id: int, owner: Literal["event", "edge", "node"], items: int
) -> Attributes:
    """Return the attributes of the first so many events, edges or nodes."""
    query = """
        select attribute, name, type from _internal.attributes
        where network_id = ? and owner = ? order by attribute
    """
    columns = {}
    for number, name, kind in connection.execute(query, [network_id, owner]).fetchall():
        query = f"""
            select item, "{kind}" as value from _internal.attribute_values
            where network_id = ? and attribute = ? and item < ?
        """
        found = connection.execute(query, [network_id, number, items]).fetchnumpy()
        columns[name] = scattered(np.asarray(found["value"]), np.asarray(found["item"]), items)
    return columns
