"""What theory gives for each measure of a model, where it gives anything."""

import math
from collections.abc import Callable, Sequence

import numpy as np

from cliquedb import theory
from cliquedb.analysis.cliques import exponent
from cliquedb.analysis.measure import Measure
from cliquedb.measured import Statistic
from cliquedb.models import GNM, GNP, LPAM, Copying, Model, WattsStrogatz
from cliquedb.schedules import Schedule
from cliquedb.timeline import Timeline
from cliquedb.times import Clock

Formulas = dict[str, Callable[[], float | Statistic]]


def expected(model: Model, nodes: int, wanted: Sequence[Measure]) -> dict[str, float | Statistic]:
    """Return theory's value for each of the `wanted` measures that has one."""
    formulas: Formulas = {}
    most = max([2, *(each.k for each in wanted if not each.needs_times)])
    if (edges := model.expected_edges(nodes)) is not None and not model.values.get("directed"):
        formulas |= {"edges": lambda: edges, "mean_degree": lambda: 2 * edges / nodes}
    if isinstance(model, GNP | GNM) and nodes > 1:
        formulas |= _random_graph(nodes, model.expected_edges(nodes) / math.comb(nodes, 2), most)
    if isinstance(model, Copying | LPAM):
        formulas["exponent_2"] = lambda: _edge_exponent(nodes, model.p)
    if isinstance(model, Copying) and most > 2:
        formulas |= _counts(theory.copying_cliques(nodes, model.p, most))
    if isinstance(model, WattsStrogatz) and 3 * model.neighbours < nodes:
        formulas["mean_clustering"] = lambda: ring_clustering(nodes, model.neighbours, model.p)
    values = {each.name: formulas[each.name]() for each in wanted if each.name in formulas}
    return {name: v for name, v in values.items() if isinstance(v, Statistic) or math.isfinite(v)}


def ring_clustering(nodes: int, neighbours: int, p: float) -> float:
    """Return the approximate clustering of Watts-Strogatz (Barrat and Weigt, 2000).

    A triangle of the ring lasts if none of its six ends moves. Other pairs close by chance.
    """
    lasting = (1 - p) ** 6
    ring = 3 * (neighbours - 1) / (2 * (2 * neighbours - 1))
    return ring * lasting + (1 - lasting) * 2 * neighbours / (nodes - 1)


def _random_graph(nodes: int, p: float, most: int) -> Formulas:
    return _counts(theory.gnp_cliques(nodes, p, most)) | {
        "degree_spread": lambda: theory.gnp_degree_spread(nodes, p),
        "giant_share": lambda: theory.gnp_giant_share(nodes, p),
        "mean_distance": lambda: theory.gnp_distance(nodes, p),
        "mean_clustering": lambda: theory.gnp_clustering(nodes, p, all_nodes=True),
        "transitivity": lambda: p,
    }


def _counts(by_size: dict[int, float]) -> Formulas:
    return {f"cliques_{k}": count.__float__ for k, count in by_size.items()}


def _edge_exponent(nodes: int, p: float) -> Statistic:
    """The slope of the expected edges over the usual snapshots. It tends to max(1, 2p), slowly."""
    arrivals = np.arange(nodes)
    lone_nodes = Timeline(np.zeros((0, 2), np.uint32), arrivals[:0], arrivals, Clock())
    sizes = Schedule().cut(lone_nodes).nodes
    return exponent(sizes, np.array([theory.expected_edges(size, p) for size in sizes.tolist()]))
