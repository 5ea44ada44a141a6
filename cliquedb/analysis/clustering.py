"""Clustering: how often a clique with one more edge closes into a larger clique."""

import math

import numpy as np
from numpy.typing import NDArray

from cliquedb import _core
from cliquedb.analysis import cliques
from cliquedb.analysis.measure import Graph, Measure
from cliquedb.events import Edges
from cliquedb.measured import Measured, Table, ratio, sampled

MOST_VISITED = 10**8
"""The 4-cliques that counting the 5-cliques may visit."""


def triangles(graph: Graph) -> Measured:
    """Return each node's clustering, the three averages, and C(k) with its slope."""
    degree = graph.degrees
    own = _core.node_triangles(graph.nodes, graph.edges, graph.settings.run)
    wedges = degree * (degree - 1.0) / 2
    local = own / np.maximum(wedges, 1)
    counts = np.bincount(degree)
    seen = np.flatnonzero(counts[2:]) + 2
    means = np.bincount(degree, local)[seen] / counts[seen]
    values = {
        "triangles": int(own.sum()) // 3,
        "mean_clustering": ratio(local.sum(), graph.nodes),
        "mean_defined_clustering": ratio(local.sum(), counts[2:].sum()),
        "transitivity": ratio(own.sum(), wedges.sum()),
        "clustering_exponent": _slope(np.log(seen[means > 0]), np.log(means[means > 0])),
    }
    tables: dict[str, Table] = {
        "clustering_by_degree": {"degree": seen, "count": counts[seen], "clustering": means},
        "node_clustering": {
            "node": np.arange(graph.nodes, dtype=np.uint32),
            "degree": degree,
            "triangles": own,
            "clustering": np.where(degree > 1, local, np.nan),
        },
    }
    return Measured(values, tables)


def higher_order(graph: Graph) -> Measured:
    """Return the coefficients of 3- and 4-cliques (Yin, Benson and Leskovec, 2018).

    Where the 4-cliques are too many to visit, the nodes are dealt at random into parts, and only
    the edges within a part are kept (Pagh and Tsourakakis, 2012). That thins open and closed
    patterns alike.
    """
    threes, fours = _cliques_by_node(graph)
    third = ratio(3 * fours.sum(), (threes * (graph.degrees - 2)).sum())
    parts = 1 if graph.settings.exact else math.ceil(math.cbrt(fours.sum() / 4 / MOST_VISITED))
    if parts > 1:
        part = np.random.default_rng(graph.settings.seed).permutation(graph.nodes) % parts
        sources, targets = part[graph.edges].T
        within = graph.edges[sources == targets]
        graph = Graph(graph.nodes, within, [], graph.settings)
        _, fours = _cliques_by_node(graph)
    members, edges = _among(fours >= 4, graph.edges)
    dense = Graph(len(members), edges, [], graph.settings)
    fives = cliques.count(dense, [len(edges)], 5)[0, 5] if len(edges) else 0
    values = {
        "clustering_3": third,
        "clustering_4": ratio(20 * fives, (fours * (graph.degrees - 3)).sum()),
        "clustering_4_exact": parts <= 1,
    }
    return Measured(values, inexact=sampled("clustering_4", when=parts > 1))


def _cliques_by_node(graph: Graph) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """Return the triangles and the 4-cliques that hold each node."""
    threes = graph.take(triangles).tables["node_clustering"]["triangles"].astype(float)
    # A node of a k-clique is in at least k - 1 cliques of one node fewer.
    members, edges = _among(threes >= 3, graph.edges)
    fours = np.zeros(graph.nodes)
    if len(edges):
        cells, _ = _core.count_per(False, len(members), edges, 4, *graph.settings.run)
        fours[members] = cells[:, 3:].sum(axis=1)
    return threes, fours


def _among(kept: NDArray[np.bool_], edges: Edges) -> tuple[NDArray[np.intp], Edges]:
    """Return some nodes, and the edges between them with the nodes numbered anew."""
    members = np.flatnonzero(kept)
    if not len(members):
        return members, edges[:0]
    inside = edges.compress(kept.take(edges[:, 0]) & kept.take(edges[:, 1]), axis=0)
    return members, (np.cumsum(kept, dtype=np.uint32) - np.uint32(1)).take(inside)


def _slope(x: NDArray[np.float64], y: NDArray[np.float64]) -> float | None:
    """Return the least-squares slope, or None for under three points: any two fit a line."""
    if len(x) < 3:
        return None
    centred = x - x.mean()
    return float((centred * y).sum() / (centred * centred).sum())


DESCRIBED = [
    Measure("triangles", "triangles", triangles),
    Measure("mean_clustering", "mean clustering", triangles, compared=True),
    Measure("mean_defined_clustering", "mean clustering from degree 2", triangles),
    Measure("transitivity", "transitivity", triangles, compared=True),
    Measure("clustering_exponent", "clustering exponent", triangles),
    Measure("clustering_3", "3-clique clustering", higher_order, compared=True),
    Measure("clustering_4", "4-clique clustering", higher_order, compared=True),
]
