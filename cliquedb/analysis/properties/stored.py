"""Measures the snapshots of a stored network, and stores what is found."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from cliquedb import _core, progress
from cliquedb.analysis.properties.measured import Settings, stacked
from cliquedb.analysis.properties.selection import measure
from cliquedb.errors import LimitError
from cliquedb.events import Edges
from cliquedb.store import networks, properties
from cliquedb.store.connection import Store
from cliquedb.store.networks import Record
from cliquedb.store.properties import Replies
from cliquedb.store.runs import record_run

MAX_SNAPSHOTS = 10_000


@dataclass(frozen=True)
class Cut:
    """The first so many nodes and edges, at a time."""

    nodes: int
    edges: int
    ticks: int | None
    to_end: bool = False
    """Whether it runs on to the last event, which may turn an edge's one arc into two."""


def describe(
    store: Store, record: Record, cuts: Sequence[Cut], directed: bool, settings: Settings
) -> int:
    """Store a description of these snapshots, which are in order, and return its run."""
    if len(cuts) > MAX_SNAPSHOTS:
        raise LimitError(
            f"that schedule has more than {MAX_SNAPSHOTS:,} snapshots, the most that are described "
            "at once. Choose a coarser one, such as --growth 1.1."
        )
    with progress.task("Measuring") as report:
        report(0, 0)
        pairs, replies = _read(store, record, cuts[-1], directed)
        settings, done = replace(settings, report=report), 0
        work = sum(cut.nodes + cut.edges for cut in cuts) or 1
        rows, found = [], []
        for cut in cuts:
            arcs, ticks = _arcs(pairs, replies, cut) if replies else (None, cut.ticks)
            part = settings.part(done / work, (cut.nodes + cut.edges) / work)
            measured = measure(cut.nodes, pairs[: cut.edges], None, part, arcs=arcs)
            done += cut.nodes + cut.edges
            edges = cut.edges if arcs is None else len(arcs)
            size = {"ticks": ticks, "directed": directed, "nodes": cut.nodes, "edges": edges}
            rows.append(size | measured.values)
            if cut is not cuts[-1]:
                # A row for every node of every snapshot would outgrow the network itself.
                del measured.tables["node_clustering"]
            found.append(measured.tables)

        def numbered(view: str) -> Iterable[properties.Table]:
            for snapshot, tables in enumerate(found):
                if table := tables.get(view):
                    yield {"snapshot": np.full(len(next(iter(table.values()))), snapshot), **table}

        tables = {view: stacked(numbered(view)) for view in found[-1]}
        with store.writing() as connection:
            networks.require_unchanged(connection, record)
            parameters = {"directed": directed, "exact": settings.exact, "snapshots": len(cuts)}
            run_id = record_run(
                connection, record.id, "describe", parameters, record.content_hash, settings.seed
            )
            properties.save(connection, record.id, run_id, rows, tables)
    return run_id


def shortest_path(
    store: Store, record: Record, cut: Cut, source: str, target: str, directed: bool
) -> list[str] | None:
    """Return the names along a shortest path, or None if there is no path."""
    with store.reading() as connection:
        networks.require_unchanged(connection, record)
        first, last = (
            properties.find_node(connection, record, name, cut.nodes) for name in (source, target)
        )
        pairs, replies = _read(store, record, cut, directed)
        edges = _arcs(pairs, replies, cut)[0] if replies else pairs
        path = _core.shortest_path(cut.nodes, edges, directed, (first, last))
        return None if path is None else properties.node_names(connection, record, path)


def _read(store: Store, record: Record, cut: Cut, directed: bool) -> tuple[Edges, Replies | None]:
    with store.reading() as connection:
        networks.require_unchanged(connection, record)
        pairs = networks.read_pairs(connection, record, cut.edges)
        return pairs, properties.read_replies(connection, record, cut.edges) if directed else None


def _arcs(pairs: Edges, replies: Replies, cut: Cut) -> tuple[Edges, int | None]:
    """Return a snapshot's distinct arcs, and its time. An edge runs as its first contact did."""
    ticks, present = cut.ticks, replies.edges < cut.edges
    if ticks is not None:
        if cut.to_end and len(replies.ticks):
            ticks = max(ticks, int(replies.ticks.max()))
        present &= replies.ticks <= ticks
    return np.concatenate([pairs[: cut.edges], pairs[replies.edges[present], ::-1]]), ticks
