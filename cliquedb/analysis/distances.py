"""Distances between all pairs of nodes, exact or estimated."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cliquedb import _core
from cliquedb.analysis.clustering import triangles
from cliquedb.analysis.measure import Graph, Measure
from cliquedb.measured import Measured, sampled

EFFECTIVE_SHARE = 0.9


Floats = NDArray[np.float64]


def distances(graph: Graph) -> Measured:
    """Return the distances of the connected pairs, which are ordered pairs if there are arcs.

    Each figure has a `_low` and a `_high`: itself if it is exact, and otherwise a 95% interval,
    from a jackknife over groups of the sampled sources. The diameter's are certain bounds.
    """
    nodes, settings, directed = graph.nodes, graph.settings, graph.arcs is not None
    edges = graph.edges if graph.arcs is None else graph.arcs
    wanted = settings.exact, not settings.rough or _DIAMETER in graph.measures
    certain, groups, sampled_share, (longest, at_most) = _core.distance_histograms(
        nodes, edges, directed, wanted, settings.seed, settings.run
    )
    width = max(map(len, [certain, *groups]))
    counted = np.array([row + [0] * (width - len(row)) for row in [certain, *groups]], dtype=float)
    counted /= 1 if directed else 2
    # The first row is the estimate, and each other one is the estimate without one group.
    pairs = counted[:1]
    if groups:
        total = counted[1:].sum(axis=0)
        without = (total - counted[1:]) * len(groups) / (len(groups) - 1)
        pairs = pairs + np.vstack([total, without]) / sampled_share
    connected = pairs.sum(axis=1)
    shares = pairs / connected.reshape(-1, 1)
    steps = np.arange(1, width + 1)
    possible = nodes * (nodes - 1) // (1 if directed else 2)

    def figures(name: str, defined: int, rows: Callable[[], Floats], most: float) -> dict[str, Any]:
        found = _interval(name, rows(), sampled_share, most) if defined else {}
        return {key: float(found[key]) if found else None for key in _keys(name)}

    values = {
        "exact": not groups,
        **figures("connected_share", possible, lambda: connected / possible, 1),
        **figures("mean_distance", width, lambda: (shares * steps).sum(axis=1), at_most),
        **figures("effective_diameter", width, lambda: _effective(shares), at_most),
        "diameter": longest or None,
        "diameter_high": at_most or None,
    }
    histogram = {
        "distance": steps,
        "pairs": np.rint(pairs[0]).astype(np.uint64),
        **_interval("share", shares, sampled_share, 1),
    }
    inexact = sampled("connected_share", "mean_distance", "effective_diameter", when=groups)
    inexact |= sampled("diameter", when=longest < at_most)
    return Measured(values, {"distance_histogram": histogram}, inexact)


def small_world(graph: Graph) -> Measured:
    """Return Humphries and Gurney's ratio, which needs a random graph with a giant component."""
    from cliquedb import theory

    nodes, edges, far = graph.nodes, len(graph.edges), graph.take(distances)
    ratio = math.nan
    if 2 * edges > nodes:
        p, clustering = edges / math.comb(nodes, 2), graph.take(triangles).values["mean_clustering"]
        ratio = clustering / p * theory.gnp_distance(nodes, p) / far.values["mean_distance"]
    values = {"small_world": ratio if math.isfinite(ratio) else None}
    return Measured(values, far.tables, sampled("small_world", when=not far.values["exact"]))


def _keys(name: str) -> tuple[str, str, str]:
    return name, f"{name}_low", f"{name}_high"


def _interval(name: str, rows: Floats, sampled_share: float, most: float) -> dict[str, Any]:
    estimate = rows[0]
    margin: Any = 0.0
    if groups := len(rows) - 1:
        error = np.sqrt((1 - sampled_share) * (groups - 1) * rows[1:].var(axis=0))
        margin = _core.student_t(groups - 1) * error
    bounds = np.maximum(estimate - margin, 0), np.minimum(estimate + margin, most)
    return dict(zip(_keys(name), (estimate, *bounds), strict=True))


def _effective(shares: Floats) -> Floats:
    reached = np.cumsum(shares, axis=1)
    rows, level = np.arange(len(shares)), np.argmax(reached >= EFFECTIVE_SHARE, axis=1)
    excess = (reached[rows, level] - EFFECTIVE_SHARE) / shares[rows, level]
    return np.asarray(level + 1 - excess)


_DIAMETER = Measure("diameter", "diameter", distances)
DESCRIBED = [
    Measure("connected_share", "share of pairs connected", distances),
    Measure("mean_distance", "mean distance", distances, compared=True),
    Measure("effective_diameter", "effective diameter", distances, compared=True),
    _DIAMETER,
]
SMALL_WORLD = Measure("small_world", "small-world index", small_world, compared=True)
