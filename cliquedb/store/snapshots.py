"""Reads one snapshot of a stored network. `window_events` has the other kind."""

from __future__ import annotations

from abc import ABC, abstractmethod
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from cliquedb.errors import ParameterError
from cliquedb.events import Edges, Events
from cliquedb.store import networks
from cliquedb.store.connection import Connection, Store
from cliquedb.store.networks import Record
from cliquedb.store.queries import Rows, fetch_frame, fetch_rows
from cliquedb.timeline import Cut, Replies, Timeline
from cliquedb.times import Ticks

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True)
class Extent(ABC):
    """A part of a stored network, which must not have changed. It numbers its nodes by arrival."""

    store: Store = field(compare=False)
    record: Record

    @property
    @abstractmethod
    def cut(self) -> Cut:
        """Its size, and the time at which it ends."""

    def reading(self) -> AbstractContextManager[Connection]:
        """Hold the database, so that several reads open it once."""
        networks.require_edges(self.record)
        return networks.reading(self.store, self.record)

    @abstractmethod
    def pairs(self) -> Edges:
        """Return its edges in time order."""

    @abstractmethod
    def names(self) -> NDArray[np.object_]:
        """Return its nodes' names in order of arrival."""

    @abstractmethod
    def timeline(self) -> Timeline:
        """Return its edges and nodes with their times."""

    @abstractmethod
    def events(self) -> Events:
        """Return it as a source: each edge once, and each node from its own time."""

    @abstractmethod
    def frame(self) -> pd.DataFrame:
        """Return its rows of `network_edges`."""

    @abstractmethod
    def replies(self) -> Replies:
        """Return the replies to its edges, whenever they came."""

    @abstractmethod
    def contacts(self) -> Edges:
        """Return the pair of every event in its time, with repeats."""

    @abstractmethod
    def find_node(self, name: str) -> int:
        """Return the number of one of its nodes."""

    @abstractmethod
    def named(self, nodes: list[int]) -> list[str]:
        """Return the names of a few of its nodes."""

    @abstractmethod
    def edge_ticks(self) -> Ticks:
        """Return the time of each edge's first contact."""

    def times(self) -> list[int] | list[float] | None:
        """Return the same as the source gave times, if the network has any."""
        if (clock := self.record.clock) is None:
            return None
        ticks: list[int] = self.edge_ticks().tolist()
        return [tick / 10**clock.decimals for tick in ticks] if clock.decimals else ticks


@dataclass(frozen=True)
class Prefix(Extent):
    """The first so many nodes and edges."""

    end: Cut

    @property
    def cut(self) -> Cut:
        return self.end

    @classmethod
    def whole(cls, store: Store, record: Record) -> Prefix:
        """Return all of a network, to its last event."""
        return cls(store, record, Cut(record.nodes, record.edges))

    def pairs(self) -> Edges:
        with self.reading() as connection:
            return networks.read_pairs(connection, self.record, self.cut.edges)

    def names(self) -> NDArray[np.object_]:
        with self.reading() as connection:
            return networks.read_names(connection, self.record, self.cut.nodes)

    def timeline(self) -> Timeline:
        with self.reading() as connection:
            return networks.read_timeline(connection, self.record, self.cut)

    def edge_ticks(self) -> Ticks:
        with self.reading() as connection:
            return networks.read_edge_ticks(connection, self.record, self.cut.edges)

    def events(self) -> Events:
        with self.reading() as connection:
            return networks.read_snapshot(connection, self.record, self.cut)

    def frame(self) -> pd.DataFrame:
        query = """
            select * exclude (network, edge) from network_edges
            where network = ? and edge < ? order by edge
        """
        with self.reading() as connection:
            return fetch_frame(connection, query, [self.record.name, self.cut.edges])

    def last_edges(self, most: int) -> Rows:
        """Return its latest edges, as text."""
        query = """
            select source, target, coalesce(timestamp::varchar, time_exact, '-') as time
            from network_edges where network = ? and edge >= ? and edge < ? order by edge
        """
        span = max(self.cut.edges - most, 0), self.cut.edges
        with self.reading() as connection:
            return fetch_rows(connection, query, [self.record.name, *span])

    def replies(self) -> Replies:
        query = """
            select edges.edge, {} as ticks
            from edges
            inner join events
                on edges.network_id = events.network_id
                and edges.source = events.target and edges.target = events.source
            where edges.network_id = ? and edges.edge < ?
            group by edges.edge order by edges.edge
        """
        with self.reading() as connection:
            keys = [self.record.id, self.cut.edges]
            found = fetch_with_ticks(connection, query, "min(events.ticks)", keys)
        return Replies(found["edge"], found["ticks"])

    def contacts(self) -> Edges:
        query = """
            select source, target from events
            where network_id = ? and coalesce(ticks <= ?::hugeint, true)
        """
        end = None if self.cut.ticks is None else str(self.cut.ticks)
        with self.reading() as connection:
            found = connection.execute(query, [self.record.id, end]).fetchnumpy()
        return np.column_stack([found["source"], found["target"]])

    def find_node(self, name: str) -> int:
        query = "select node from nodes where network_id = ? and name = ?"
        storable, network = name.encode(errors="backslashreplace").decode(), self.record.name
        with self.reading() as connection:
            row = connection.execute(query, [self.record.id, storable]).fetchone()
        if row is None:
            raise ParameterError(f"{network} has no node named {name!r}.")
        if row[0] >= self.record.nodes:
            raise ParameterError(f"{name!r} has only loops, so it is not a node of {network}.")
        if row[0] >= self.cut.nodes:
            raise ParameterError(f"the node {name!r} arrives after this snapshot of {network}.")
        return int(row[0])

    def named(self, nodes: list[int]) -> list[str]:
        query = "select node, name from nodes where network_id = ? and node in (select unnest(?))"
        with self.reading() as connection:
            names = dict(connection.execute(query, [self.record.id, nodes]).fetchall())
        return [names[node] for node in nodes]


def fetch_with_ticks(
    connection: Connection, query: str, ticks: str, parameters: object
) -> dict[str, Any]:
    """Run a query whose column ``{} as ticks`` may be too wide for 64 bits."""

    def fetch(column: str) -> dict[str, Any]:
        return connection.execute(query.format(column), parameters).fetchnumpy()

    found = fetch(f"try_cast({ticks} as bigint)")
    if hasattr(found["ticks"], "mask"):
        found["ticks"] = np.array(list(map(int, fetch(f"{ticks}::varchar")["ticks"])), object)
    return found
