"""Degrees, clustering, components and expansion."""

import math

import numpy as np
from numpy.typing import NDArray

from cliquedb import _core
from cliquedb.analysis.properties.measured import (
    DEFAULTS,
    Measured,
    Settings,
    Table,
    ratio,
    stacked,
)
from cliquedb.events import Edges

FIT_COLUMNS = ("exponent", "min_degree", "tail_nodes", "ks_distance")


def degrees(nodes: int, edges: Edges, arcs: Edges | None = None) -> Measured:
    """Return the degree distribution and its power law: in and out too, if there are `arcs`."""
    ends = {"all": edges.ravel()}
    if arcs is not None:
        ends |= {"in": arcs[:, 1], "out": arcs[:, 0]}
    largest, bins, fits = {}, [], []
    for direction, listed in ends.items():
        counts = np.bincount(_degrees(nodes, listed))
        degree = np.flatnonzero(counts)
        largest[direction] = int(degree[-1]) if nodes else None
        bins.append(_labelled("direction", direction, _bins("degree", degree, counts[degree])))
        linked = degree[degree > 0]
        fits.append(
            _core.fit_power_law(list(zip(linked.tolist(), counts[linked].tolist(), strict=True)))
            or (None,) * len(FIT_COLUMNS)
        )
    laws = dict(zip(FIT_COLUMNS, np.array(fits, dtype=float).T, strict=True))
    values = {
        "mean_degree": ratio(2 * len(edges) if arcs is None else len(arcs), nodes),
        "max_degree": largest["all"],
        "max_in_degree": largest.get("in"),
        "max_out_degree": largest.get("out"),
        "degree_exponent": fits[0][0],
    }
    directions = np.array(list(ends), dtype=object)
    tables = {
        "degree_distribution": stacked(bins),
        "degree_fits": {"direction": directions, **laws},
    }
    return Measured(values, tables)


def clustering(nodes: int, edges: Edges, settings: Settings = DEFAULTS) -> Measured:
    """Return each node's clustering, the three averages, and C(k) with its slope."""
    degree = _degrees(nodes, edges.ravel())
    triangles = _core.node_triangles(nodes, edges, settings.run)
    wedges = degree * (degree - 1.0) / 2
    local = triangles / np.maximum(wedges, 1)
    counts = np.bincount(degree)
    seen = np.flatnonzero(counts[2:]) + 2
    means = np.bincount(degree, local)[seen] / counts[seen]
    values = {
        "triangles": int(triangles.sum()) // 3,
        "mean_clustering": ratio(local.sum(), nodes),
        "mean_defined_clustering": ratio(local.sum(), counts[2:].sum()),
        "transitivity": ratio(triangles.sum(), wedges.sum()),
        "clustering_exponent": _slope(np.log(seen[means > 0]), np.log(means[means > 0])),
    }
    tables: dict[str, Table] = {
        "clustering_by_degree": {"degree": seen, "count": counts[seen], "clustering": means},
        "node_clustering": {
            "node": np.arange(nodes, dtype=np.uint32),
            "degree": degree,
            "triangles": triangles,
            "clustering": np.where(degree > 1, local, np.nan),
        },
    }
    return Measured(values, tables)


def components(nodes: int, edges: Edges, arcs: Edges | None = None) -> Measured:
    """Return the sizes of the weak components: of the strong ones too, if there are `arcs`."""
    values: dict[str, float | None] = {}
    tables = []
    for kind, prefix, pairs in (("weak", "", edges), ("strong", "strong_", arcs)):
        found: tuple[float | None, ...] = (None, None, None)
        if pairs is not None:
            sizes = _core.component_sizes(nodes, pairs, kind == "strong")
            giant = int(sizes.max(initial=0))
            found = (len(sizes), giant, ratio(giant, nodes))
            size, count = np.unique(sizes, return_counts=True)
            tables.append(_labelled("kind", kind, {"size": size, "count": count}))
        names = (prefix + name for name in ("components", "giant_nodes", "giant_share"))
        values.update(zip(names, found, strict=True))
    return Measured(values, {"component_sizes": stacked(tables)})


def expansion(nodes: int, edges: Edges, settings: Settings = DEFAULTS) -> Measured:
    """Return the giant component's expansion or bounds on it, and ln(its nodes) over each."""
    giant, low, high = _core.expansion_bounds(nodes, edges, settings.run) or (1, None, None)
    known = high if low == high else None
    values: dict[str, float | None] = {}
    for suffix, bound, opposite in (("", known, known), ("_low", low, high), ("_high", high, low)):
        values[f"expansion{suffix}"] = bound
        values[f"distance_scale{suffix}"] = ratio(math.log(giant), opposite or 0)
    return Measured(values)


def _degrees(nodes: int, ends: NDArray[np.uint32]) -> NDArray[np.int64]:
    # In batches, because bincount copies its input at twice the width.
    total = np.zeros(nodes, np.int64)
    batch = max(nodes, 1 << 22)
    for start in range(0, len(ends), batch):
        total += np.bincount(ends[start : start + batch], minlength=nodes)
    return total


def _bins(name: str, values: NDArray[np.intp], counts: NDArray[np.intp]) -> Table:
    return {name: values, "count": counts, "share": counts / max(counts.sum(), 1)}


def _labelled(name: str, label: str, table: Table) -> Table:
    return {name: np.full(len(table["count"]), label, dtype=object), **table}


def _slope(x: NDArray[np.float64], y: NDArray[np.float64]) -> float | None:
    """Return the least-squares slope, or None for under three points: any two fit a line."""
    if len(x) < 3:
        return None
    centred = x - x.mean()
    return float((centred * y).sum() / (centred * centred).sum())
