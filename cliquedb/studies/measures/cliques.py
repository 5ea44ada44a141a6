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

MOST_TRIANGLES = 2 * 10**9
"""Even sampling counts the 4-cliques exactly, in time that follows the triangles."""
MOST_LISTED = 10**9
"""Counting up to size k visits each smaller clique at most once."""
SAMPLES = 2_000

_LEFT_OUT = Reading(None, "left out")


def measure(graph: Specimen, wanted: Sequence[str], found: Readings) -> None:
    """Add those of the `wanted` measures that count cliques."""
    counted, fitted = names.sizes("cliques", wanted), names.sizes("exponent", wanted)
    if "largest_clique" in wanted:
        members = _core.largest_clique(graph.nodes, graph.pairs, *graph.settings.run)
        found.values["largest_clique"] = Reading(max(len(members), min(graph.nodes, 1)))
    found.values["cliques_2"] = Reading(len(graph.pairs))
    if graph.cuts is not None:
        found.values["exponent_2"] = Reading(slope(graph.cuts.nodes, graph.cuts.edges))
    every_size, most = "mean_clique_size" in wanted, max([2, *counted, *fitted])
    if most == 2 and not every_size:
        return
    whole = [len(graph.pairs)]
    try:
        if _count(graph, whole, 3)[0, 3] > MOST_TRIANGLES:
            raise LimitError("too many triangles")
        counts, exact = _estimate(graph, len(graph.pairs), None if every_size else most)
    except LimitError:
        lost = [f"{kind}_{k}" for kind in ("cliques", "exponent") for k in range(3, most + 1)]
        found.values |= dict.fromkeys([*lost, "mean_clique_size"], _LEFT_OUT)
        return
    if every_size:
        _add_sizes(counts, exact.all(), found)
    counts, exact = _padded(counts, most), np.pad(exact, (0, most), "edge")
    cheap = counts[:most].max() <= MOST_LISTED
    if counted and cheap and not exact[: most + 1].all():
        counts, exact = _count(graph, whole, most)[0], np.ones(most + 1, bool)
    found.values |= {f"cliques_{k}": _reading(float(counts[k]), exact[k]) for k in counted}
    if max(fitted, default=2) > 2:
        _add_exponents(graph, fitted, cheap, found)


def slope(nodes: NDArray[Any], counts: NDArray[Any]) -> float | None:
    """Return the exponent of counts at snapshots, as the view `scaling_exponents` defines it."""
    x, y = np.log(nodes[counts > 0]), np.log(counts[counts > 0])
    if not len(x) or x.min() == x.max():
        return None
    x -= x.mean()
    return round(float((x * (y - y.mean())).sum() / (x * x).sum()), 10) + 0.0


def _add_sizes(counts: NDArray[np.float64], exact: object, found: Readings) -> None:
    present = np.flatnonzero(counts)
    found.distributions["clique_size"] = present, counts[present]
    mean = (
        float(np.average(present, weights=counts[present] / counts.max())) if len(present) else None
    )
    found.values["mean_clique_size"] = _reading(mean, exact)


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


def _estimate(
    graph: Specimen, edges: int, most: int | None
) -> tuple[NDArray[np.float64], NDArray[np.bool_]]:
    """Return the counts by k among the first edges, and which of them are exact."""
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
