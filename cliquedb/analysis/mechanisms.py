"""How a network's links form: to whom, and from how far away.

The edges are in order of arrival. `ends` cuts them into intervals, each ending after so many
edges; the last must be all of them. By default there is one interval.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from cliquedb import _core
from cliquedb.analysis.measure import DEFAULTS, Graph, Measure, Settings
from cliquedb.events import Edges
from cliquedb.measured import Measured, ratio, sampled
from cliquedb.timeline import Cuts, Timeline

MOST_EXACT_LINKS = 2_000_000
SAMPLED_LINKS = 400_000
RANDOM_PAIRS = 20_000
ROUGH_DRAWS = 4_000

REACH, REACH_PER_EDGE = 100_000_000, 1_000
"""The nodes that the searches may reach in all. Beside a hub, each reaches most of the graph."""

DRAWS_PER_INTERVAL = 250
"""What a short interval gets beyond its share of a sample, unless there are very many."""

NORMAL_FROM = 30
"""The fewest draws whose mean is given an interval."""

Integers = NDArray[np.int64]
Floats = NDArray[np.float64]


def attachment(
    nodes: int, edges: Edges, settings: Settings = DEFAULTS, ends: Integers | None = None
) -> Measured:
    """Return the mean degree of a newcomer's chosen candidates over that of all its candidates."""
    ends = np.array([len(edges)]) if ends is None else ends
    first_edges, ratios = _core.attachment_ratios(nodes, edges, settings.run)
    interval = np.searchsorted(ends, first_edges, side="right")
    counted = np.bincount(interval, minlength=len(ends))
    means = _divided(np.bincount(interval, ratios, len(ends)), counted)
    values = {
        "attachment_nodes": len(ratios),
        "attachment_ratio": ratio(ratios.sum(), len(ratios)),
        "interval_attachment_ratio": ratio(np.nansum(means), np.count_nonzero(counted)),
    }
    table = {"attachment_nodes": counted, "attachment_ratio": means}
    return Measured(values, {"snapshot_mechanisms": table})


def link_distances(
    nodes: int, edges: Edges, settings: Settings = DEFAULTS, ends: Integers | None = None
) -> Measured:
    """Return how far apart connected nodes were just before they linked, and random ones then."""
    ends = np.array([len(edges)]) if ends is None else ends
    closing = _core.closing_edges(nodes, edges)
    sizes = np.diff(np.searchsorted(closing, ends), prepend=0)
    most, random_pairs = _draws(nodes, edges, closing, settings)
    links = sizes if len(closing) <= most else np.minimum(_allot(most, sizes), sizes)
    pairs = _allot(random_pairs, sizes)
    strata = np.column_stack([sizes, links, pairs]).tolist()
    real, random = _core.link_distances(nodes, edges, closing, strata, settings.seed, settings.run)

    # Each measurement stands for an equal part of its interval's closing edges.
    width = int(max(real.max(initial=0), random.max(initial=0))) + 1
    counts, random_counts = (
        np.bincount(found, np.repeat(_divided(sizes, draws), draws), width)[1:]
        for found, draws in ((real, links), (random, pairs))
    )
    histogram = {
        "distance": np.arange(1, width),
        "count": np.rint(counts).astype(np.int64),
        "share": counts / max(len(closing), 1),
        "random_share": random_counts / max(len(closing), 1),
    }
    return Measured.merged(
        [
            Measured(
                {"exact": bool((links == sizes).all()), "closing_edges": len(closing)},
                {"snapshot_mechanisms": {"closing_edges": sizes}, "link_distances": histogram},
            ),
            _means("link_distance", real, links, sizes, drawn=links < sizes),
            _means("random_distance", random, pairs, sizes, drawn=sizes > 0),
        ]
    )


def between(timeline: Timeline, cuts: Cuts, settings: Settings) -> Measured:
    """Return all of those between some snapshots, and what each edge did to the components."""
    graph, ends = (timeline.nodes, timeline.pairs), cuts.edges
    found = Measured.merged(
        [
            attachment(*graph, settings.part(0, 0.2), ends),
            link_distances(*graph, settings.part(0.2, 0.8), ends),
            _arrivals(timeline, ends),
        ]
    )
    intervals = found.tables["snapshot_mechanisms"]
    joining = np.diff(ends, prepend=0) - intervals["closing_edges"] - intervals["new_node_edges"]
    intervals["joining_edges"], found.values["joining_edges"] = joining, int(joining.sum())
    return found


def _arrivals(timeline: Timeline, ends: Integers) -> Measured:
    """Count the edges that brought a node, and the nodes whose first two edges share a time."""
    total, ticks = len(timeline.pairs), timeline.edge_ticks
    numbers = np.arange(total, dtype=np.uint32)
    first, second = np.full((2, timeline.nodes), total, dtype=np.uint32)
    for side in timeline.pairs.T:
        np.minimum.at(first, side, numbers)
    for side in timeline.pairs.T:
        is_first = first[side] == numbers
        later = np.where(is_first, np.uint32(total), numbers)
        np.minimum.at(second, side, later)
    linked, twice = first < total, second < total
    # A node that was listed before its first edge was a component of its own until then.
    new = np.sort(first[linked][ticks[first[linked]] == timeline.node_ticks[linked]])
    new = new[np.diff(new, prepend=-1) > 0]
    tied = np.count_nonzero(ticks[first[twice]] == ticks[second[twice]])
    return Measured(
        {"new_node_edges": len(new), "tied_share": ratio(tied, np.count_nonzero(linked))},
        {"snapshot_mechanisms": {"new_node_edges": np.diff(np.searchsorted(new, ends), prepend=0)}},
    )


def _draws(
    nodes: int, edges: Edges, closing: NDArray[np.uint32], settings: Settings
) -> tuple[int, int]:
    """Return how many links to measure, and how many random pairs."""
    if settings.exact:
        return len(closing), RANDOM_PAIRS
    if settings.rough:
        return ROUGH_DRAWS, ROUGH_DRAWS
    whole = settings.exact is None and len(closing) <= MOST_EXACT_LINKS
    most = len(closing) if whole else SAMPLED_LINKS
    affordable = REACH_PER_EDGE * len(edges) + REACH
    if min(most, len(closing)) * nodes > affordable:
        reach = _core.mean_reach(nodes, edges, closing, settings.run)
        most = min(most, max(int(affordable / reach), ROUGH_DRAWS))
    return most, RANDOM_PAIRS


def _allot(draws: int, sizes: Integers) -> Integers:
    """Share out a sample among the intervals by their sizes. Two draws give a variance."""
    least = min(max(draws // len(sizes), 2), DRAWS_PER_INTERVAL)
    shares = -(-draws * sizes // max(int(sizes.sum()), 1))
    return np.asarray(np.where(sizes > 0, np.maximum(shares, least), 0))


def _means(
    name: str,
    found: NDArray[np.uint32],
    draws: Integers,
    sizes: Integers,
    drawn: NDArray[np.bool_],
) -> Measured:
    """Return the mean of each interval and of all, with 95% intervals from stratified sampling."""
    interval = np.repeat(np.arange(len(draws)), draws)
    means = _divided(np.bincount(interval, found, len(draws)), draws)
    squares = np.bincount(interval, (found - means[interval]) ** 2, len(draws))
    variances = np.where(drawn, _divided(squares, draws * (draws - 1)), 0)

    def bounded(mean: Any, variance: Any) -> dict[str, Any]:
        margin = 1.96 * np.sqrt(variance)
        return {name: mean, f"{name}_low": mean - margin, f"{name}_high": mean + margin}

    total = float(sizes.sum())
    sums = bounded(np.nansum(means * sizes), (variances * sizes * sizes).sum())
    table = bounded(means, np.where(drawn & (draws < NORMAL_FROM), np.nan, variances))
    values = {key: ratio(value, total) for key, value in sums.items()}
    return Measured(values, {"snapshot_mechanisms": table}, sampled(name, when=drawn.any()))


def _divided(parts: NDArray[Any], wholes: NDArray[Any]) -> Floats:
    defined = np.where(wholes > 0, wholes, np.nan)
    shares: Floats = parts / defined
    return shares


def _attachment(graph: Graph) -> Measured:
    return attachment(graph.nodes, graph.edges, graph.settings)


def _links(graph: Graph) -> Measured:
    return link_distances(graph.nodes, graph.edges, graph.settings)


MEASURES = [
    Measure("attachment_ratio", "attachment ratio", _attachment, needs_times=True, compared=True),
    Measure("link_distance", "link distance", _links, needs_times=True, compared=True),
    Measure("random_distance", "random distance", _links, needs_times=True, compared=True),
]
