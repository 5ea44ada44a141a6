"""Clique counts and exponents as measures: exact where that is cheap, and else sampled.

The choice follows from the graph and the seed, never from the clock.
"""

import re
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cliquedb import _core
from cliquedb.analysis.measure import Graph, Measure
from cliquedb.errors import LimitError
from cliquedb.measured import Measured, Statistic, sampled

MOST_K = 200
MOST_LISTED = 10**9
"""Counting up to size k visits each smaller clique at most once."""
SAMPLES = 2_000

Floats = NDArray[np.float64]
Estimates = tuple[Floats, NDArray[np.bool_]]
"""Counts by k, and which of them are exact."""


def of_size(name: str) -> Measure | None:
    """Return the measure that a name such as ``cliques_4`` or ``exponent_3`` stands for."""
    match = re.fullmatch(r"(cliques|exponent)_([1-9][0-9]{0,2})", name)
    if not match or not 2 <= (k := int(match[2])) <= MOST_K:
        return None
    if match[1] == "cliques":
        return Measure(name, f"{k}-cliques", _counts, k=k)
    return Measure(name, f"exponent, k={k}", _exponents, needs_times=True, k=k)


def growth(graph: Graph, least: int) -> Measure:
    """Return what counts each snapshot up to size `least`, and as far past it as is cheap here."""
    sizes = graph.take(_sizes).tables.get("clique_sizes", {"count": np.zeros(0)})["count"]
    # The replicates that it is taken on may well be denser.
    cheap = np.count_nonzero(np.maximum.accumulate(sizes) <= MOST_LISTED / 10)
    most = min(max(min(int(cheap), len(sizes) - 1), least, 3), MOST_K)
    return Measure("clique_growth", "cliques by snapshot", _growth, needs_times=True, k=most)


def exponent(nodes: NDArray[Any], counts: NDArray[Any]) -> Statistic:
    """Return the exponent of counts at snapshots of these sizes."""
    present = counts > 0
    sizes, found = nodes[present], counts[present]
    return Statistic("exponent", sizes, np.log10(found))


def count(graph: Graph, cuts: list[int], most: int) -> Floats:
    """Return the counts up to a size, by k, among each of these numbers of first edges."""
    table, run = np.zeros((len(cuts), most + 1)), graph.settings.run
    if cuts:
        rows = _core.Job(graph.nodes, graph.edges, cuts, most, run).finish(run)
        table[rows["snapshot"], rows["k"]] = rows["nearest"]
    return table


def estimate(graph: Graph, edges: int, most: int | None) -> Estimates:
    """Estimate the counts among the first so many edges, up to a size or of all."""
    sampling = SAMPLES, (graph.settings.seed + edges) % 2**64
    run = graph.settings.run
    estimator = _core.Estimator(graph.nodes, graph.edges[:edges], most, run)
    drawn = estimator.sample((0, estimator.REPLICATES), sampling, run) if estimator.samples else []
    rows = estimator.summarise(drawn, run)
    counts = np.array([0, 0, *(value for _, value, _ in rows)], float)
    exact = np.array([True, True, *(known is not None for known, _, _ in rows)])
    return (counts, exact) if most is None else _up_to(most, counts, exact)


def is_too_dense(graph: Graph, most_triangles: int) -> bool:
    """Say whether cliques past triangles are wanted of a graph that has too many triangles."""
    edges = len(graph.edges)
    return (
        any(each.k > 3 or each in (MEAN_SIZE, LARGEST) for each in graph.measures)
        and (2 * edges) ** 3 > (6 * most_triangles) ** 2
        and bool(count(graph, [edges], 3)[0, 3] > most_triangles)
    )


def _largest(graph: Graph) -> Measured:
    members = _core.largest_clique(graph.nodes, graph.edges, *graph.settings.run)
    return Measured({"largest_clique": max(len(members), min(graph.nodes, 1))})


def _sizes(graph: Graph) -> Measured:
    try:
        counts, exact = estimate(graph, len(graph.edges), None)
    except LimitError:  # Some count passes the range of a double.
        return Measured({"mean_clique_size": None}, inexact={"mean_clique_size": "left out"})
    k = np.flatnonzero(counts)
    return Measured(
        {"mean_clique_size": Statistic("mean_size", k, np.log10(counts[k]))},
        {"clique_sizes": {"k": np.arange(len(counts)), "count": counts, "exact": exact}},
        sampled("mean_clique_size", when=not exact.all()),
    )


def _forecast(graph: Graph) -> Measured:
    """Estimate the final counts up to the largest size wanted, and say if counting is cheap."""
    most = max(each.k for each in graph.measures)
    if most == 2:
        counts, exact = np.array([0.0, 0, len(graph.edges)]), np.ones(3, bool)
    elif MEAN_SIZE in graph.measures and (sizes := graph.take(_sizes).tables.get("clique_sizes")):
        counts, exact = _up_to(most, sizes["count"], sizes["exact"])
    else:
        counts, exact = estimate(graph, len(graph.edges), most)
    cheap = counts[:most].max() <= MOST_LISTED
    return Measured({"most": most, "cheap": cheap}, {"forecast": {"count": counts, "exact": exact}})


def _growth(graph: Graph) -> Measured:
    """Count each size at each snapshot."""
    assert graph.cuts is not None
    plan, cuts = graph.take(_forecast).values, graph.cuts.edges
    table, exact = np.zeros((len(cuts), plan["most"] + 1)), np.ones(plan["most"] + 1, bool)
    if not any(each.k > 2 and each.needs_times for each in graph.measures):
        table[:, 2] = cuts
    elif plan["cheap"]:
        table = count(graph, cuts.tolist(), plan["most"])
    else:
        for row, cut in zip(table, cuts.tolist(), strict=True):
            row[:], known = estimate(graph, cut, plan["most"])
            exact &= known
    return Measured({"clique_growth": None}, {"clique_growth": {"counts": table.T, "exact": exact}})


def _counts(graph: Graph) -> Measured:
    forecast = graph.take(_forecast)
    counts, exact = forecast.tables["forecast"].values()
    if forecast.values["cheap"] and not exact.all():
        counts = count(graph, [len(graph.edges)], forecast.values["most"])[0]
        exact = np.ones_like(exact)
    return _by_size("cliques", counts.tolist(), exact)


def _exponents(graph: Graph) -> Measured:
    assert graph.cuts is not None
    counts, exact = graph.take(_growth).tables["clique_growth"].values()
    nodes = graph.cuts.within(graph.fit_nodes).nodes
    fitted = counts[:, np.isin(graph.cuts.nodes, nodes)]
    return _by_size("exponent", [exponent(nodes, row) for row in fitted], exact)


def _by_size(prefix: str, values: list[Any], exact: NDArray[np.bool_]) -> Measured:
    names = [f"{prefix}_{k}" for k in range(len(values))]
    inexact = sampled(*(names[k] for k in np.flatnonzero(~exact)))
    return Measured(dict(zip(names[2:], values[2:], strict=True)), inexact=inexact)


def _up_to(most: int, counts: Floats, exact: NDArray[np.bool_]) -> Estimates:
    return np.pad(counts, (0, most))[: most + 1], np.pad(exact, (0, most), "edge")[: most + 1]


MEAN_SIZE = Measure("mean_clique_size", "mean clique size", _sizes, compared=True)
LARGEST = Measure("largest_clique", "largest clique", _largest)
