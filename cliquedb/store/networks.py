"""Finds, reads and removes stored networks."""

import difflib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from cliquedb import spill
from cliquedb.errors import ParameterError, StoreError, UnknownNetworkError
from cliquedb.events import Edges, Events, Origin
from cliquedb.store import attributes, engine, schema
from cliquedb.store.connection import Connection, Store
from cliquedb.timeline import Cut, Timeline
from cliquedb.times import Clock, Ticks

Kind = Literal["temporal", "static", "counts"]


@dataclass(frozen=True)
class Record:
    """A network's row in the `networks` table, as it was when it was read."""

    id: int
    name: str
    kind: Kind
    content_hash: str
    events: int | None
    loops: int | None
    nodes: int
    edges: int
    first_edge_ticks: int | None
    last_edge_ticks: int | None
    largest_group: int | None
    clock: Clock | None


def names(connection: Connection) -> list[str]:
    """Return the names of the networks, oldest first."""
    rows = connection.execute("select name from networks order by network_id").fetchall()
    return [name for (name,) in rows]


def find(connection: Connection, name: str) -> Record | None:
    """Return the network of that name, if there is one."""
    check_name(name)
    query = """
        select network_id, name, kind, content_hash, events, loops, nodes, edges, first_edge_ticks,
            last_edge_ticks, largest_group, decimals, unit_nanoseconds, dated
        from networks where name = ?
    """
    for *fields, decimals, unit, dated in connection.execute(query, [name]).fetchall():
        fields.append(None if decimals is None else Clock(decimals, unit, dated))
        return Record(*fields)
    return None


def get(connection: Connection, name: str) -> Record:
    """Return the network of that name, or say which names there are."""
    if record := find(connection, name):
        return record
    raise UnknownNetworkError(f"no network is named {name!r}. {suggest(connection, name)}")


def suggest(connection: Connection, name: str) -> str:
    """Return a sentence that helps someone who gave an unknown name."""
    stored = names(connection)
    if close := difflib.get_close_matches(name, stored, n=1):
        return f"Did you mean {close[0]!r}?"
    return "`cliquedb list` shows the stored networks." if stored else "No network is stored yet."


def check_name(name: object) -> None:
    """Refuse what cannot be a network's name."""
    if not (isinstance(name, str) and name.strip() and name.isprintable()):
        raise ParameterError(f"a network's name must be printable text, got {name!r}")


@contextmanager
def reading(store: Store, record: Record) -> Iterator[Connection]:
    """Hold the database to read a network that is still as it was."""
    with store.reading() as connection:
        require_unchanged(connection, record)
        yield connection


@contextmanager
def writing(store: Store, record: Record) -> Iterator[Connection]:
    """Hold the database to add to a network that is still as it was."""
    with store.writing() as connection:
        require_unchanged(connection, record)
        yield connection


def require_unchanged(connection: Connection, record: Record) -> None:
    """Refuse to go on if the network was dropped, replaced or appended to since it was read."""
    if find(connection, record.name) != record:
        raise StoreError(f"{record.name} has changed since this work began. Start it again.")


def lookup(store: Store, name: str) -> Record:
    """Do as `get` does, holding the database for that alone."""
    with store.reading() as connection:
        return get(connection, name)


def require_edges(record: Record) -> None:
    """Refuse a network that has only counts."""
    if record.kind == "counts":
        raise ParameterError(
            f"{record.name} has only clique counts, and this needs its edges. Load its edge list."
        )


def remove(connection: Connection, network_id: int, keep: tuple[str, ...] = ()) -> None:
    """Delete a network's rows from every one of cliquedb's tables, but for those to `keep`."""
    for table in schema.tables():
        if table not in keep:
            connection.execute(f"delete from {table} where network_id = ?", [network_id])


def read_pairs(connection: Connection, record: Record, edges: int | None = None) -> Edges:
    """Return the first so many edges, or all, as node numbers."""
    require_edges(record)
    wanted = record.edges if edges is None else edges
    return _pairs(connection, "edges", "edge", record, wanted)


def read_names(
    connection: Connection, record: Record, nodes: int | None = None
) -> NDArray[np.object_]:
    """Return the names of the first so many nodes, or of all."""
    wanted = record.nodes if nodes is None else nodes
    return _columns(connection, "name", "nodes", "node", record, wanted)["name"]


def read_edge_ticks(connection: Connection, record: Record, edges: int) -> Ticks:
    """Return the times of the first so many edges."""
    return _ticks(connection, "ticks", "edges", "edge", record, edges)


def read_timeline(connection: Connection, record: Record, cut: Cut | None = None) -> Timeline:
    """Return the edges with their times, and the times of the nodes: up to a cut, or all."""
    nodes, edges, _ = cut or Cut(record.nodes, record.edges)
    return Timeline(
        pairs=read_pairs(connection, record, edges),
        edge_ticks=read_edge_ticks(connection, record, edges),
        node_ticks=_ticks(connection, "ticks", "nodes", "node", record, nodes),
        clock=record.clock,
    )


def read_events(connection: Connection, record: Record) -> Events:
    """Return every stored row. Names are in the order of the node numbers."""
    require_edges(record)
    is_listed, rows = "listed_ticks is not null as listed", record.events or 0
    listed = _columns(connection, is_listed, "nodes", "node", record, 2**32)["listed"]
    own = _ticks(connection, "coalesce(listed_ticks, 0)", "nodes", "node", record, len(listed))
    names = read_names(connection, record, len(listed))
    ticks = _ticks(connection, "ticks", "events", "event", record, rows)
    return Events(
        names=names,
        pairs=_pairs(connection, "events", "event", record, rows),
        ticks=ticks,
        clock=record.clock,
        origin=Origin(record.name),
        listed_nodes=np.flatnonzero(listed).astype(np.uint32),
        listed_ticks=own[listed],
        ends=_read_ends(connection, record, ticks),
        attributes=attributes.read(connection, record.id, "event", len(ticks)),
        node_attributes=attributes.read(connection, record.id, "node", len(names)),
    )


def read_snapshot(connection: Connection, record: Record, cut: Cut) -> Events:
    """Return each edge once, and each node from its own time, with their attributes."""
    timeline = read_timeline(connection, record, cut)
    return Events(
        names=read_names(connection, record, cut.nodes),
        pairs=timeline.pairs,
        ticks=timeline.edge_ticks,
        clock=record.clock,
        origin=Origin(f"a snapshot of {record.name}", cut._asdict()),
        listed_nodes=np.arange(cut.nodes, dtype=np.uint32),
        listed_ticks=timeline.node_ticks,
        attributes=attributes.read(connection, record.id, "edge", cut.edges),
        node_attributes=attributes.read(connection, record.id, "node", cut.nodes),
    )


def _read_ends(connection: Connection, record: Record, ticks: Ticks) -> Ticks | None:
    spells = ("_internal.spells", "event", record, len(ticks))
    found = _columns(connection, "event as spell, end_ticks is null as endless", *spells)
    if not len(found["spell"]):
        return None
    own = _ticks(connection, "coalesce(end_ticks, 0)", *spells)
    ends = np.ma.masked_array(ticks.astype(np.result_type(ticks, own)), mask=False)
    ends[found["spell"]] = np.ma.masked_array(own, found["endless"])
    return ends


def _pairs(connection: Connection, table: str, key: str, record: Record, rows: int) -> Edges:
    pairs = spill.Column(np.empty((0, 2), np.uint32))
    for ends in _in_pieces(connection, "source, target", table, key, record, rows):
        pairs.add(np.column_stack([ends["source"], ends["target"]]))
    return pairs.array()


def _ticks(
    connection: Connection, column: str, table: str, key: str, record: Record, rows: int
) -> Ticks:
    narrow, ticks = f"try_cast({column} as bigint) as ticks", spill.Column(np.empty(0, np.int64))
    fits = True
    for found in _in_pieces(connection, narrow, table, key, record, rows):
        fits &= not hasattr(found["ticks"], "mask")
        ticks.add(np.asarray(found["ticks"]))
    if fits:
        return ticks.array()
    texts = _columns(connection, f"{column}::varchar as ticks", table, key, record, rows)["ticks"]
    return np.array([int(text) for text in texts], dtype=object)


def _in_pieces(
    connection: Connection, selected: str, table: str, key: str, record: Record, rows: int
) -> Iterator[dict[str, NDArray[Any]]]:
    with engine.frugal(connection, rows > spill.MEMORY_ROWS):
        for part in spill.pieces(rows):
            yield _columns(connection, selected, table, key, record, part.stop, part.start)


def _columns(
    connection: Connection,
    selected: str,
    table: str,
    key: str,
    record: Record,
    stop: int,
    start: int = 0,
) -> dict[str, NDArray[Any]]:
    """Return columns of the rows whose `key` is from `start` up to `stop`, in its order."""
    rows = f"network_id = ? and {key} >= ? and {key} < ?"
    query = f"select {key}, {selected} from {table} where {rows}"
    found: dict[str, Any] = connection.execute(query, [record.id, start, stop]).fetchnumpy()
    keys = found.pop(key)
    # Rows come back as they were stored, so checking their order is cheaper than ORDER BY.
    if (keys[1:] > keys[:-1]).all():
        return found
    order = np.argsort(keys)
    return {name: column[order] for name, column in found.items()}
