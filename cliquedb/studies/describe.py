"""Measures a stored network or its snapshots, and how its links formed, and stores the results."""

from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from typing import Any

import numpy as np

from cliquedb import _core, progress
from cliquedb.analysis import mechanisms, properties
from cliquedb.analysis.measure import Settings
from cliquedb.errors import LimitError, ParameterError
from cliquedb.events import Edges
from cliquedb.measured import Table, labelled, stacked
from cliquedb.store import descriptions, windows
from cliquedb.store.connection import Connection
from cliquedb.store.runs import Run, recording
from cliquedb.store.snapshots import Extent, Prefix
from cliquedb.store.window_events import Window
from cliquedb.timeline import Cut, Cuts, Replies

MAX_SNAPSHOTS = 10_000


def describe(
    graph: Prefix, cuts: Cuts | None, directed: bool, settings: Settings, to_end: bool = False
) -> Run:
    """Store a description of these snapshots of a graph, or of all of it.

    With `to_end`, the last runs on to the last event, which may turn an edge's one arc into two.
    """
    _check_count(0 if cuts is None else len(cuts))
    with progress.task("Measuring") as report:
        report(0, 0)
        with graph.reading():
            timeline, replies = graph.timeline(), graph.replies() if directed else None
        chosen = [timeline.end] if cuts is None else list(cuts)
        if timeline.clock is None:
            chosen = [cut._replace(ticks=None) for cut in chosen]
        elif to_end and replies and len(replies.ticks):
            last = max(chosen[-1].ticks or 0, int(replies.ticks.max()))
            chosen[-1] = chosen[-1]._replace(ticks=last)
        each = ((cut, timeline.until(cut).pairs, replies) for cut in chosen)
        work = [cut.nodes + cut.edges for cut in chosen]
        found = _measure(each, work, replace(settings, report=report))
        with _recording(graph, directed, settings, len(chosen)) as (connection, run):
            descriptions.save_description(connection, run, *found)
    return run


def describe_windows(
    graphs: Sequence[Window], partial: Sequence[bool] | None, directed: bool, settings: Settings
) -> Run:
    """Store a description of some windows of one network."""
    _check_count(len(graphs))
    with progress.task("Measuring") as report:
        each = ((one.cut, one.pairs(), one.replies() if directed else None) for one in graphs)
        rows, tables = _measure(each, [1] * len(graphs), replace(settings, report=report))
        tables["node_clustering"]["node"] = graphs[-1].numbers()
        with _recording(graphs[0], directed, settings, len(graphs)) as (connection, run):
            descriptions.save_description(connection, run, rows, tables)
            windows.save_spans(connection, run, [graph.span for graph in graphs], partial)
    return run


def _check_count(snapshots: int) -> None:
    if snapshots > MAX_SNAPSHOTS:
        raise LimitError(
            f"that schedule has more than {MAX_SNAPSHOTS:,} snapshots, the most that are described "
            "at once. Choose a coarser one."
        )


def _measure(
    graphs: Iterable[tuple[Cut, Edges, Replies | None]], work: Sequence[int], settings: Settings
) -> tuple[list[dict[str, Any]], dict[str, Table]]:
    """Return a row for each graph, and their distributions. `work` is each one's share of it."""
    rows, found, done, total = [], [], 0, sum(work) or 1
    for (cut, pairs, replies), share in zip(graphs, work, strict=True):
        arcs = replies.arcs(pairs, cut.ticks) if replies else None
        part = settings.part(done / total, share / total)
        measured = properties.measure(cut.nodes, pairs, None, part, arcs=arcs)
        done += share
        rows.append({"ticks": cut.ticks, "directed": arcs is not None} | measured.values)
        if len(rows) < len(work):
            # A row for every node of every snapshot would outgrow the network itself.
            del measured.tables["node_clustering"]
        found.append(measured.tables)
    return rows, {
        view: stacked(
            labelled("snapshot", at, own[view]) for at, own in enumerate(found) if view in own
        )
        for view in found[-1]
    }


def _recording(
    graph: Extent, directed: bool, settings: Settings, snapshots: int
) -> AbstractContextManager[tuple[Connection, Run]]:
    parameters = {"directed": directed, "exact": settings.exact, "snapshots": snapshots}
    return recording(graph.store, graph.record, "describe", parameters, settings.seed)


def measure_mechanisms(graph: Prefix, cuts: Cuts, settings: Settings) -> Run:
    """Store how a network's links formed between these snapshots, and on to the end."""
    with progress.task("Measuring how links form") as report:
        report(0, 0)
        timeline = graph.timeline()
        if timeline.clock is None:
            raise ParameterError(
                f"{graph.record.name} has no times, so how its links formed is unknown. Load it "
                "with a time column (--columns SOURCE,TARGET,TIME), --row-order or --node-times."
            )
        if cuts.edges[-1] < len(timeline.pairs):
            cuts = Cuts.of([*cuts, timeline.end])
        found = mechanisms.between(timeline, cuts, replace(settings, report=report))
    found.tables["snapshot_mechanisms"] |= {
        "snapshot": np.arange(len(cuts)),
        "nodes": cuts.nodes,
        "edges": cuts.edges,
        "ticks": np.asarray(cuts.ticks),
    }
    parameters = {"exact": settings.exact, "snapshots": len(cuts)}
    work_done = graph.store, graph.record, "mechanisms", parameters, settings.seed
    with recording(*work_done) as (connection, run):
        descriptions.save_mechanisms(connection, run, found.values, found.tables)
    return run


def shortest_path(graph: Extent, source: str, target: str, directed: bool) -> list[str] | None:
    """Return the names along a shortest path, or None if there is no path."""
    with graph.reading():
        ends, edges = (graph.find_node(source), graph.find_node(target)), graph.pairs()
        if directed:
            edges = graph.replies().arcs(edges, graph.cut.ticks)
        path = _core.shortest_path(graph.cut.nodes, edges, directed, ends)
        return None if path is None else graph.named(path)
