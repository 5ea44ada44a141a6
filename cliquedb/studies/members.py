"""Counts the cliques of each node of a stored graph, and finds the edges that mark its growth."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cliquedb import _core, progress
from cliquedb.analysis import members
from cliquedb.analysis.counting import size_limit
from cliquedb.analysis.local import count_cells
from cliquedb.checks import whole_number
from cliquedb.errors import LimitError, ParameterError
from cliquedb.events import Attributes, Events
from cliquedb.schedules import Schedule, require_times
from cliquedb.store import members as stored
from cliquedb.store.networks import Record
from cliquedb.store.runs import Run, recording
from cliquedb.store.snapshots import Extent, Prefix
from cliquedb.store.window_events import Window
from cliquedb.studies.analyze import choose_cuts
from cliquedb.timeline import Cut
from cliquedb.times import Clock

LEADERS = 10
"""The nodes whose share of the cliques says how concentrated those are."""
MAX_JUMPS = 1000
MAX_HISTORY_ROWS = 2_000_000
EXPORTED_NODE_K, EXPORTED_EDGE_K = 4, 3
"""Larger sizes could make an export take far longer than the writing."""


@dataclass(frozen=True)
class Ranking:
    """Nodes by their number of k-cliques, most and then earliest first."""

    k: int
    clock: Clock | None
    columns: dict[str, list[Any]]
    """`arrived` is in ticks. The nodes' attributes come last."""
    total: int
    """The k-cliques of the graph."""
    top_share: float | None
    """The share of them that hold one of the `LEADERS`, if there are any."""


@dataclass(frozen=True)
class Histories:
    """The k-cliques of some nodes in each snapshot."""

    k: int
    clock: Clock
    cuts: list[Cut]
    counts: dict[str, list[int]]


def rank_nodes(graph: Extent, k: object, top: object, max_k: object) -> Ranking:
    """Count and store each node's cliques of every size, and rank the nodes by one of them."""
    k = whole_number("k", k, 2)
    top = None if top is None else whole_number("top", top, 1)
    max_k, threads = size_limit(max_k, k), graph.store.threads
    with graph.reading():
        events, timeline = graph.events(), graph.timeline()
        numbers = graph.numbers() if isinstance(graph, Window) else np.arange(timeline.nodes)
    cells = count_cells(False, timeline.nodes, timeline.pairs, max_k, threads)[:, 1:]

    def of_size(size: int) -> NDArray[Any]:
        return cells[:, size - 2] if size - 2 < cells.shape[1] else np.zeros(len(cells), int)

    order, total = np.argsort(-of_size(k), kind="stable"), int(of_size(k).sum()) // k
    left = total and members.count_without(len(cells), timeline.pairs, order[:LEADERS], k, threads)
    rows, end = order[:top], _dated(graph.cut, graph.record, timeline.end)
    counts, largest = of_size(k)[rows].tolist(), np.count_nonzero(cells[rows], axis=1) + 1
    columns = {
        "node": events.names[rows].tolist(),
        "cliques": counts,
        "share": [count / total if total else None for count in counts],
        "degree": of_size(2)[rows].tolist(),
        "largest_clique": [None if size == max_k else size for size in largest.tolist()],
        "arrived": timeline.node_ticks[rows].tolist(),
    }
    attributes = {name: column[rows].tolist() for name, column in events.node_attributes.items()}
    parameters = {"max_k": max_k, "nodes": end.nodes, "edges": end.edges}
    with recording(graph.store, graph.record, "nodes", parameters, None) as (connection, run):
        stored.save_node_table(connection, run, graph, end, numbers, cells)
    share = (total - left) / total if total else None
    return Ranking(k, timeline.clock, _beside(columns, attributes), total, share)


def follow_nodes(
    graph: Prefix, names: Sequence[str], k: object, schedule: Schedule | None
) -> Histories:
    """Count and store the k-cliques of some nodes in each snapshot of a network."""
    k = whole_number("k", k, 2)
    if not names:
        raise ParameterError("name at least one node")
    with graph.reading():
        clock, timeline = require_times(graph.record.clock), graph.timeline()
        numbers = {name: graph.find_node(name) for name in names}
        cuts = choose_cuts(graph.store, graph.record, schedule)
    if len(cuts) * len(numbers) > MAX_HISTORY_ROWS:
        raise LimitError(
            f"{len(numbers):,} nodes in {len(cuts):,} snapshots would pass the limit of "
            f"{MAX_HISTORY_ROWS:,} rows. Choose fewer nodes, or a coarser schedule."
        )
    pairs, end, threads = timeline.pairs, timeline.end, graph.store.threads
    counts = {
        name: members.node_history(end.nodes, pairs, node, cuts.edges, k, threads)
        for name, node in numbers.items()
    }
    cells = {
        (_dated(cut, graph.record, end), node): count
        for name, node in numbers.items()
        for cut, count in zip(cuts, counts[name], strict=True)
    }
    parameters = {"k": k, "followed": list(numbers), "snapshots": len(cuts)}
    with recording(graph.store, graph.record, "nodes", parameters, None) as (connection, run):
        stored.save_histories(connection, run, k, cells)
    return Histories(k, clock, list(cuts), counts)


def find_milestones(graph: Prefix, top: object, max_k: object) -> Run:
    """Store the first clique of each size, and the edges that completed the most of each."""
    top = whole_number("top", top, 1, MAX_JUMPS)
    max_k, nodes, pairs = size_limit(max_k, 2), graph.cut.nodes, graph.pairs()
    require_times(graph.record.clock)
    with progress.task("Replaying the edges") as report:
        sizes = _core.find_jumps(nodes, pairs, top, max_k, graph.store.threads, report)
        firsts = [
            (k, edge, node)
            for k, (edge, _) in enumerate(sizes, 2)
            for node in members.completed_by(nodes, pairs, edge)
        ]
    jumps = [
        (k, rank, edge, count)
        for k, (_, largest) in enumerate(sizes[1:], 3)
        for rank, (edge, count) in enumerate(largest, 1)
    ]
    parameters = {"top": top, "max_k": max_k}
    with recording(graph.store, graph.record, "milestones", parameters, None) as (connection, run):
        stored.save_milestones(connection, run, firsts, jumps)
    return run


def with_counts(graph: Extent) -> Events:
    """Return a graph's nodes and edges with their small cliques, and each edge's contacts."""
    with graph.reading():
        events, contacts = graph.events(), graph.contacts()

    def counted(per_edge: bool) -> Attributes:
        max_k = EXPORTED_EDGE_K if per_edge else EXPORTED_NODE_K
        cells = count_cells(per_edge, len(events.names), events.pairs, max_k, graph.store.threads)
        cells = np.pad(cells, [(0, 0), (0, max_k - cells.shape[1])])
        return {f"cliques_{k}": cells[:, k - 1] for k in range(3, max_k + 1)}

    of_edges = {"contacts": members.repeats(events.pairs, contacts), **counted(True)}
    return replace(
        events,
        attributes=_beside(of_edges, events.attributes),
        node_attributes=_beside(counted(False), events.node_attributes),
    )


def _dated(cut: Cut, record: Record, end: Cut) -> Cut:
    """Give the whole network the time of its `end`, so that it is stored once however it is cut."""
    return end if cut[:2] == (record.nodes, record.edges) else cut


def _beside(own: dict[str, Any], attributes: dict[str, Any]) -> dict[str, Any]:
    """Add a user's columns, with underscores after any name that is taken."""
    both = dict(own)
    for name, column in attributes.items():
        while name in both:
            name += "_"
        both[name] = column
    return both
