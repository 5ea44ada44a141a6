"""Reads one window of a stored network, by a query on its events and spells."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from cliquedb.errors import ParameterError
from cliquedb.events import Edges, Events, Origin
from cliquedb.store import attributes
from cliquedb.store.queries import fetch_frame
from cliquedb.store.snapshots import Extent, Prefix, fetch_with_ticks
from cliquedb.timeline import Arranged, Cut, Replies, Timeline, arrange
from cliquedb.times import Ticks
from cliquedb.windows import Span

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True)
class Window(Extent):
    """The pairs that have an event in a span, or a spell that overlaps it, and their nodes."""

    span: Span

    @property
    def cut(self) -> Cut:
        return self.timeline().end._replace(ticks=math.ceil(self.span.end))

    def numbers(self) -> NDArray[np.uint32]:
        """Return the number that each of its nodes has in the network."""
        found = self._rows()
        return np.argsort(found.numbers)[: found.timeline.nodes].astype(np.uint32)

    def pairs(self) -> Edges:
        return self.timeline().pairs

    def edge_ticks(self) -> Ticks:
        return self.timeline().edge_ticks

    def timeline(self) -> Timeline:
        return self._rows().timeline

    def names(self) -> NDArray[np.object_]:
        names = Prefix.whole(self.store, self.record).names()
        return np.asarray(names.take(self.numbers()))

    def named(self, nodes: list[int]) -> list[str]:
        return Prefix.whole(self.store, self.record).named(self.numbers()[nodes].tolist())

    def find_node(self, name: str) -> int:
        number = Prefix.whole(self.store, self.record).find_node(name)
        for place in np.flatnonzero(self.numbers() == number):
            return int(place)
        raise ParameterError(f"the node {name!r} has no edge in this window of {self.record.name}.")

    def events(self) -> Events:
        timeline, record = self.timeline(), self.record
        with self.reading() as connection:
            of_events = attributes.read(connection, record.id, "event", record.events or 0)
            of_nodes = attributes.read(connection, record.id, "node", record.nodes)
            names, firsts, numbers = self.names(), self._first_contacts(), self.numbers()
        return Events(
            names,
            timeline.pairs,
            timeline.edge_ticks,
            record.clock,
            Origin(f"a window of {record.name}"),
            attributes={name: column[firsts] for name, column in of_events.items()},
            node_attributes={name: column[numbers] for name, column in of_nodes.items()},
        )

    def frame(self) -> pd.DataFrame:
        query = """
            select * exclude (network, event, place)
            from (select unnest($2::uinteger[]) as event, generate_subscripts($2, 1) as place)
            inner join network_events using (event)
            where network = $1 order by place
        """
        with self.reading() as connection:
            firsts = self._first_contacts().tolist()
            return fetch_frame(connection, query, [self.record.name, firsts])

    def contacts(self) -> Edges:
        found = self._rows()
        return found.numbers[found.events.pairs]

    def replies(self) -> Replies:
        found = self._rows()
        arcs, pairs = self.contacts(), found.timeline.pairs
        seen, wanted = (np.ascontiguousarray(p).view(np.uint64) for p in (arcs, pairs[:, ::-1]))
        edges = np.flatnonzero(np.isin(wanted, seen)).astype(np.uint32)
        return Replies(edges, found.timeline.edge_ticks[edges])

    def _first_contacts(self) -> NDArray[Any]:
        found = self._rows()
        return np.asarray(found.events.attributes["event"][found.rows])

    def _rows(self) -> Arranged:
        with self.reading():
            return _read(self)


# A call asks for several parts of one window, and a list of windows must not hold them all.
@lru_cache(maxsize=1)
def _read(window: Window) -> Arranged:
    """Return a window's events, without loops, with the network's node numbers for names."""
    span, record = window.span, window.record
    inside = """
        ticks < $end::hugeint and (
            ticks >= $start::hugeint
            or spells.event is not null and coalesce(end_ticks > $after::hugeint, true)
        )
    """
    values = {"start": str(math.ceil(span.start)), "end": str(math.ceil(span.end))}
    if span.events is None:
        values["after"] = str(math.floor(span.start))
    else:
        inside = """
            (ticks, events.event) >= ($start::hugeint, $first::uinteger)
            and (ticks, events.event) <= ($end::hugeint, $last::uinteger)
        """
        values |= {"first": str(span.events[0]), "last": str(span.events[1])}
    query = f"""
        select events.event, source, target, {{}} as ticks
        from events left join _internal.spells using (network_id, event)
        where network_id = {record.id:d} and source != target and {inside}
        order by events.event
    """
    with window.reading() as connection:
        found = fetch_with_ticks(connection, query, "ticks", values)
    pairs, rows = np.column_stack([found["source"], found["target"]]), {"event": found["event"]}
    events = Events(np.empty(record.nodes, object), pairs, found["ticks"], record.clock, Origin(""))
    return arrange(replace(events, attributes=rows), window.store.threads)
