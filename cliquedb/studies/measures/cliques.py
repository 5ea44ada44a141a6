"""Clique counts and exponents in bounded time: exact where that is cheap, and else sampled.

The choice follows from the graph and the seed, never from the clock.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cliquedb import _core
from cliquedb.errors import LimitError
from cliquedb.store.comparisons import Reading, Readings
from cliquedb.studies.measures import names
from cliquedb.studies.measures.specimen import Specimen

MOST_LISTED = 10**9
"""Counting up to size k visits each smaller clique at most once."""
SAMPLES = 2_000

Estimates = tuple[NDArray[np.float64], NDArray[np.bool_]]
"""Counts by k, and which of them are exact."""


def measure(graph: Specimen, wanted: Sequence[str], found: Readings) -> None:
    """Add those of the `wanted` measures that count cliques."""
    counted, fitted = names.sizes("cliques", wanted), names.sizes("exponent", wanted)
    if "largest_clique" in wanted:
        members = _core.largest_clique(graph.nodes, graph.pairs, *graph.settings.run)
        found.values["largest_clique"] = Reading(max(len(members), min(graph.nodes, 1)))
    found.values["cliques_2"] = Reading(len(graph.pairs))
    if graph.cuts is not None:
        found.values["exponent_2"] = Reading(slope(graph.cuts.nodes, graph.cuts.edges))
    most = max([2, *counted, *fitted])
    estimated = _add_sizes(graph, found) if "mean_clique_size" in wanted else None
    if most == 2:
        return
    whole = [len(graph.pairs)]
    counts, exact = estimated or _estimate(graph, len(graph.pairs), most)
    counts, exact = _padded(counts, most), np.pad(exact, (0, most), "edge")
    cheap = counts[:most].max() <= MOST_LISTED
    if counted and cheap and not exact[: most + 1].all():
        counts, exact = _count(graph, whole, most)[0], np.ones(most + 1, bool)
    found.values |= {f"cliques_{k}": _reading(float(counts[k]), exact[k]) for k in counted}
    if max(fitted, default=2) > 2:
        _add_exponents(graph, fitted, cheap, found)


def has_more_triangles(graph: Specimen, limit: int) -> bool:
    """Say whether the triangles pass a limit. They are not counted if the edges are too few."""
    edges = len(graph.pairs)
    return (2 * edges) ** 3 > (6 * limit) ** 2 and bool(_count(graph, [edges], 3)[0, 3] > limit)


def counts_cliques(wanted: Sequence[str]) -> bool:
    """Say whether any of these measures needs the cliques past triangles."""
    sizes = [*names.sizes("cliques", wanted), *names.sizes("exponent", wanted)]
    return max(sizes, default=0) > 3 or any(name in wanted for name in names.CLIQUE_SIZES)


def slope(nodes: NDArray[Any], counts: NDArray[Any]) -> float | None:
    """Return the exponent of counts at snapshots, as the view `scaling_exponents` defines it."""
    x, y = np.log(nodes[counts > 0]), np.log(counts[counts > 0])
    if not len(x) or x.min() == x.max():
        return None
    x -= x.mean()
    return round(float((x * (y - y.mean())).sum() / (x * x).sum()), 10) + 0.0


def _add_sizes(graph: Specimen, found: Readings) -> Estimates | None:
    try:
        counts, exact = _estimate(graph, len(graph.pairs), None)
    except LimitError:  # Some count passes the range of a double.
        found.values["mean_clique_size"] = Reading(None, "left out")
        return None
    sizes = np.flatnonzero(counts)
    found.distributions["clique_size"] = sizes, counts[sizes]
    mean = float(np.average(sizes, weights=counts[sizes] / counts.max())) if len(sizes) else None
    found.values["mean_clique_size"] = _reading(mean, exact.all())
    return counts, exact


def _add_exponents(graph: Specimen, fitted: list[int], cheap: bool, found: Readings) -> None:
    assert graph.cuts is not None
    cuts, most = graph.cuts.edges.tolist(), max(fitted)
    exact = np.ones(most + 1, bool)
    if cheap or not cuts:
        table = _count(graph, cuts, most)
    else:
        table = np.zeros((len(cuts), most + 1))
        for row, cut in zip(table, cuts, strict=True):
            counts, known = _estimate(graph, cut, most)
            row[:] = _padded(counts, most)
            exact &= np.pad(known, (0, most), "edge")[: most + 1]
    for k in fitted:
        found.values[f"exponent_{k}"] = _reading(slope(graph.cuts.nodes, table[:, k]), exact[k])


def _count(graph: Specimen, cuts: list[int], most: int) -> NDArray[np.float64]:
    """Return the counts by snapshot and k."""
    table = np.zeros((len(cuts), most + 1))
    if cuts:
        rows = _core.count_snapshots(graph.nodes, graph.pairs, cuts, most, *graph.settings.run)
        table[rows["snapshot"], rows["k"]] = rows["nearest"]
    return table


def _estimate(graph: Specimen, edges: int, most: int | None) -> Estimates:
    """Estimate the counts among the first so many edges."""
    sampling = SAMPLES, (graph.settings.seed + edges) % 2**64
    rows = _core.estimate_cliques(
        graph.nodes, graph.pairs[:edges], most, sampling, *graph.settings.run
    )
    counts = np.array([0, 0, *(value for _, value, _ in rows)], float)
    return counts, np.array([True, True, *(count is not None for count, _, _ in rows)])


def _padded(counts: NDArray[np.float64], most: int) -> NDArray[np.float64]:
    return np.pad(counts, (0, most))[: most + 1]


def _reading(value: float | None, exact: object) -> Reading:
    return Reading(value, "exact" if exact else "estimated")
