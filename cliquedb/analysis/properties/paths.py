"""Distances between all pairs of nodes, exact or estimated."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cliquedb import _core
from cliquedb.analysis.properties.measured import DEFAULTS, Measured, Settings
from cliquedb.events import Edges

EFFECTIVE_SHARE = 0.9

STUDENT_T = 2.0395
"""The 97.5th percentile for the 32 groups of sources that the core samples."""

Floats = NDArray[np.float64]


def distances(
    nodes: int, edges: Edges, settings: Settings = DEFAULTS, *, directed: bool = False
) -> Measured:
    """Return the distances of the connected pairs, which are ordered pairs if `directed`.

    Each figure has a `_low` and a `_high`: itself if it is exact, and otherwise a 95% interval,
    from a jackknife over groups of the sampled sources. The diameter's are certain bounds.
    """
    certain, groups, sampled_share, (longest, at_most) = _core.distance_histograms(
        nodes, edges, directed, settings.exact, settings.seed, settings.run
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
    shares = pairs / connected[:, np.newaxis]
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
    return Measured(values, {"distance_histogram": histogram})


def _keys(name: str) -> tuple[str, str, str]:
    return name, f"{name}_low", f"{name}_high"


def _interval(name: str, rows: Floats, sampled_share: float, most: float) -> dict[str, Any]:
    estimate, margin = rows[0], 0.0
    if groups := len(rows) - 1:
        margin = STUDENT_T * np.sqrt((1 - sampled_share) * (groups - 1) * rows[1:].var(axis=0))
    bounds = np.maximum(estimate - margin, 0), np.minimum(estimate + margin, most)
    return dict(zip(_keys(name), (estimate, *bounds), strict=True))


def _effective(shares: Floats) -> Floats:
    reached = np.cumsum(shares, axis=1)
    rows, level = np.arange(len(shares)), np.argmax(reached >= EFFECTIVE_SHARE, axis=1)
    excess = (reached[rows, level] - EFFECTIVE_SHARE) / shares[rows, level]
    return np.asarray(level + 1 - excess)
