"""Measures a stored network or its snapshots, and how its links formed, and stores the results."""

from dataclasses import replace

import numpy as np

from cliquedb import _core, progress
from cliquedb.analysis import mechanisms, properties
from cliquedb.analysis.measure import Settings
from cliquedb.errors import LimitError, ParameterError
from cliquedb.measured import labelled, stacked
from cliquedb.store import descriptions
from cliquedb.store.runs import Run, recording
from cliquedb.store.snapshots import Prefix
from cliquedb.timeline import Cuts

MAX_SNAPSHOTS = 10_000


def describe(
    graph: Prefix, cuts: Cuts | None, directed: bool, settings: Settings, to_end: bool = False
) -> Run:
    """Store a description of these snapshots of a graph, or of all of it.

    With `to_end`, the last runs on to the last event, which may turn an edge's one arc into two.
    """
    if cuts is not None and len(cuts) > MAX_SNAPSHOTS:
        raise LimitError(
            f"that schedule has more than {MAX_SNAPSHOTS:,} snapshots, the most that are described "
            "at once. Choose a coarser one, such as --growth 1.1."
        )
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
        settings, done = replace(settings, report=report), 0
        work = sum(cut.nodes + cut.edges for cut in chosen) or 1
        rows, found = [], []
        for cut in chosen:
            pairs = timeline.until(cut).pairs
            arcs = replies.arcs(pairs, cut.ticks) if replies else None
            part = settings.part(done / work, (cut.nodes + cut.edges) / work)
            measured = properties.measure(cut.nodes, pairs, None, part, arcs=arcs)
            done += cut.nodes + cut.edges
            rows.append({"ticks": cut.ticks, "directed": directed} | measured.values)
            if len(rows) < len(chosen):
                # A row for every node of every snapshot would outgrow the network itself.
                del measured.tables["node_clustering"]
            found.append(measured.tables)
        tables = {
            view: stacked(
                labelled("snapshot", at, own[view]) for at, own in enumerate(found) if view in own
            )
            for view in found[-1]
        }
        parameters = {"directed": directed, "exact": settings.exact, "snapshots": len(chosen)}
        work_done = graph.store, graph.record, "describe", parameters, settings.seed
        with recording(*work_done) as (connection, run):
            descriptions.save_description(connection, run, rows, tables)
    return run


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


def shortest_path(graph: Prefix, source: str, target: str, directed: bool) -> list[str] | None:
    """Return the names along a shortest path, or None if there is no path."""
    with graph.reading():
        ends, edges = (graph.find_node(source), graph.find_node(target)), graph.pairs()
        if directed:
            edges = graph.replies().arcs(edges, graph.cut.ticks)
        path = _core.shortest_path(graph.cut.nodes, edges, directed, ends)
        return None if path is None else graph.named(path)
