"""Stores a new network, replaces one, or appends to one."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from cliquedb import progress, spill, times
from cliquedb.editing import joined, on_clock, scattered
from cliquedb.errors import InputError, ParameterError
from cliquedb.events import CountTable, Edges, Events, Origin
from cliquedb.spelling import doubt, with_one_spelling
from cliquedb.store import attributes, counts, engine, networks
from cliquedb.store.connection import Connection, Store
from cliquedb.store.networks import Record
from cliquedb.store.queries import insert
from cliquedb.store.runs import record_run
from cliquedb.timeline import Arranged, arrange, content_hash
from cliquedb.times import Ticks

Outcome = Literal["loaded", "replaced", "appended", "unchanged"]


@dataclass(frozen=True)
class Loaded:
    """What became of a source's rows. Those that are not events are in `origin.skipped`."""

    record: Record
    origin: Origin
    outcome: Outcome
    kept: int
    """Rows that were a pair's first contact, or a count table's snapshots."""
    repeats: int
    loops: int


def save(
    connection: Connection,
    name: str,
    content: Arranged | CountTable,
    *,
    replace: bool = False,
    run_kind: str = "load",
    seed: int | None = None,
) -> Loaded:
    """Store a network in the caller's transaction, unless the same one has that name already."""
    source = content.events if isinstance(content, Arranged) else content
    digest = content_hash(source)
    old = networks.find(connection, name)
    if old and old.content_hash == digest:
        return _report(old, source, "unchanged")
    if old and not replace:
        raise ParameterError(
            f"a different network is already named {name!r}, and was left as it is. Choose "
            "another --name, or pass --replace to overwrite it."
        )
    if old:
        networks.remove(connection, old.id)
    query = "select coalesce(max(network_id), 0) + 1 from networks"
    [(network_id,)] = connection.execute(query).fetchall()
    run_id = record_run(connection, network_id, run_kind, _describe(source.origin), digest, seed)
    if isinstance(content, Arranged):
        _write(connection, network_id, name, content, digest)
    else:
        _write_counts_only(connection, network_id, name, content, digest)
        counts.save_table(connection, network_id, run_id, content)
    return _report(networks.get(connection, name), source, "replaced" if old else "loaded")


def append(store: Store, name: str, added: Events) -> Loaded:
    """Put rows after a network's own, whatever their times, and clear all of its results."""
    digest = content_hash(added)
    with store.reading() as connection:
        old = networks.get(connection, name)
        query = "from runs where network_id = ? and input_hash = ?"
        if connection.execute(query, [old.id, digest]).fetchall():
            return _report(old, added, "unchanged", kept=0)
        stored = networks.read_events(connection, old)
    whole = arrange(_join(stored, added), store.threads)
    whole_digest = content_hash(whole.events)
    with networks.writing(store, old) as connection, progress.task(f"Storing {name}"):
        networks.remove(connection, old.id, keep=("runs",))
        record_run(connection, old.id, "append", _describe(added.origin), digest)
        _write(connection, old.id, name, whole, whole_digest)
        new = networks.get(connection, name)
    return _report(new, added, "appended", kept=new.edges - old.edges)


def _join(stored: Events, added: Events) -> Events:
    if (stored.clock is None) != (added.clock is None):
        timed, other = (stored, added) if stored.clock else (added, stored)
        raise ParameterError(
            f"{timed.origin.source} has times and {other.origin.source} has none, so they "
            "cannot be one network. Nothing was appended. See --time and --static."
        )
    options = added.origin.options
    if options.get("row_order") and stored.clock and added.clock:
        # Row numbers go on from the stored rows; starting again would shuffle the two together.
        clock = times.merge_clocks(stored.clock, added.clock)
        stored, added = on_clock(stored, clock), on_clock(added, clock)
        last = stored.ticks.max(initial=0)
        added = replace(added, ticks=added.ticks + last, listed_ticks=added.listed_ticks + last)
    whole = joined([stored, added])
    if options.get("exact_names"):
        return whole
    whole = with_one_spelling(whole, False, options.get("ignore_case", False))
    problem = doubt(whole.names.tolist(), options.get("match_case", False))
    if problem and not any(doubt(part.names.tolist()) for part in (stored, added)):
        raise InputError(f"nothing was appended, as {problem}")
    return whole


def _write(
    connection: Connection, network_id: int, name: str, arranged: Arranged, digest: str
) -> None:
    events, timeline, clock = arranged.events, arranged.timeline, arranged.events.clock
    has_span = clock is not None and len(timeline.pairs) > 0
    insert(
        connection,
        "networks",
        network_id=network_id,
        name=name,
        kind="temporal" if clock else "static",
        content_hash=digest,
        events=len(events.pairs),
        loops=_count_loops(events),
        nodes=len(timeline.node_ticks),
        edges=len(timeline.pairs),
        first_edge_ticks=int(timeline.edge_ticks[0]) if has_span else None,
        last_edge_ticks=int(timeline.edge_ticks[-1]) if has_span else None,
        decimals=clock and clock.decimals,
        unit_nanoseconds=clock and clock.unit_nanoseconds,
        dated=clock and clock.dated,
        largest_group=events.largest_group,
    )
    _write_nodes(connection, network_id, arranged)
    with engine.frugal(connection, len(events.pairs) > spill.MEMORY_ROWS):
        for part in spill.pieces(len(events.pairs)):
            pairs = arranged.numbers.take(events.pairs[part])
            _write_rows(connection, network_id, "event", part, pairs, events.ticks[part])
        for part in spill.pieces(len(timeline.pairs)):
            pairs, ticks = timeline.pairs[part], timeline.edge_ticks[part]
            _write_rows(connection, network_id, "edge", part, pairs, ticks)
    if events.ends is not None:
        lasting = np.flatnonzero(np.ma.filled(events.ends != events.ticks, True))
        spells = {"event": lasting, "end_ticks": events.ends[lasting]}
        insert(connection, "_internal.spells", network_id=network_id, **spells)
    attributes.write(connection, network_id, arranged)


def _write_rows(
    connection: Connection, network_id: int, key: str, rows: slice, pairs: Edges, ticks: Ticks
) -> None:
    columns = {"source": pairs[:, 0], "target": pairs[:, 1], "ticks": ticks}
    positions = {key: np.arange(rows.start, rows.stop, dtype=np.uint32)}
    insert(connection, f"{key}s", network_id=network_id, **positions, **columns)


def _write_nodes(connection: Connection, network_id: int, arranged: Arranged) -> None:
    events, arrivals = arranged.events, arranged.timeline.node_ticks
    names = np.empty_like(events.names)
    names[arranged.numbers] = events.names

    # A node may be listed twice, and the earliest time counts.
    by_time = np.argsort(events.listed_ticks, kind="stable")
    listed, first = np.unique(events.listed_nodes[by_time], return_index=True)
    own = events.listed_ticks[by_time[first]]
    insert(
        connection,
        "nodes",
        network_id=network_id,
        node=np.arange(len(names), dtype=np.uint32),
        name=names,
        ticks=scattered(arrivals, np.arange(len(arrivals)), len(names)),
        listed_ticks=scattered(own, arranged.numbers[listed], len(names)),
    )


def _write_counts_only(
    connection: Connection, network_id: int, name: str, table: CountTable, digest: str
) -> None:
    insert(
        connection,
        "networks",
        network_id=network_id,
        name=name,
        kind="counts",
        content_hash=digest,
        nodes=table.nodes[-1],
        edges=counts.table_edges(table)[-1],
    )


def _describe(origin: Origin) -> dict[str, object]:
    files = {"files": list(origin.files)} if origin.files else {}
    return {"source": origin.source, "skipped": origin.skipped, **origin.options, **files}


def _count_loops(events: Events) -> int:
    each = (events.pairs[part] for part in spill.pieces(len(events.pairs)))
    return sum(int(np.count_nonzero(pairs[:, 0] == pairs[:, 1])) for pairs in each)


def _report(
    record: Record,
    source: Events | CountTable,
    outcome: Outcome,
    kept: int | None = None,
) -> Loaded:
    if isinstance(source, CountTable):
        return Loaded(record, source.origin, outcome, len(source.nodes), 0, 0)
    kept, loops = record.edges if kept is None else kept, _count_loops(source)
    return Loaded(record, source.origin, outcome, kept, len(source.pairs) - kept - loops, loops)
