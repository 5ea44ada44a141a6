"""Size and degrees: their distribution, its tail, and how they correlate along edges."""

import math

import numpy as np

from cliquedb import _core
from cliquedb.analysis.measure import Graph, Measure, count_ends
from cliquedb.measured import Measured, labelled, ratio, stacked

_FIT_COLUMNS = ("exponent", "min_degree", "tail_nodes", "ks_distance")


def size(graph: Graph) -> Measured:
    """Return the nodes, and the edges or the arcs."""
    links = graph.edges if graph.arcs is None else graph.arcs
    return Measured({"nodes": graph.nodes, "edges": len(links)})


def distribution(graph: Graph) -> Measured:
    """Return the degree distribution and its power law: in and out too, if there are arcs."""
    nodes, arcs, degrees = graph.nodes, graph.arcs, {"all": graph.degrees}
    if arcs is not None:
        degrees |= {"in": count_ends(nodes, arcs[:, 1]), "out": count_ends(nodes, arcs[:, 0])}
    largest, bins, fits = {}, [], []
    for direction, each in degrees.items():
        counts = np.bincount(each)
        degree = np.flatnonzero(counts)
        largest[direction] = int(degree[-1]) if nodes else None
        table = {"degree": degree, "count": counts[degree], "share": counts[degree] / max(nodes, 1)}
        bins.append(labelled("direction", direction, table))
        linked = degree[degree > 0]
        fits.append(
            _core.fit_power_law(list(zip(linked.tolist(), counts[linked].tolist(), strict=True)))
            or (None,) * len(_FIT_COLUMNS)
        )
    laws = dict(zip(_FIT_COLUMNS, np.array(fits, dtype=float).T, strict=True))
    values = {
        "mean_degree": ratio(2 * len(graph.edges) if arcs is None else len(arcs), nodes),
        "max_degree": largest["all"],
        "max_in_degree": largest.get("in"),
        "max_out_degree": largest.get("out"),
        "degree_exponent": fits[0][0],
    }
    tables = {
        "degree_distribution": stacked(bins),
        "degree_fits": {"direction": np.array(list(degrees), dtype=object), **laws},
    }
    return Measured(values, tables)


def spread(graph: Graph) -> Measured:
    """Return the standard deviation of the degrees."""
    found = graph.take(distribution)
    bins = found.tables["degree_distribution"]
    squares = bins["share"] * (bins["degree"] - (found.values["mean_degree"] or 0)) ** 2
    deviation = math.sqrt(squares[bins["direction"] == "all"].sum())
    return Measured({"degree_spread": deviation}, found.tables)


def assortativity(graph: Graph) -> Measured:
    """Return the correlation of the degrees at an edge's ends (Newman, 2002), if they vary."""
    degrees, edges = graph.degrees, graph.edges
    centred = degrees - np.square(degrees, dtype=float).sum() / max(degrees.sum(), 1)
    parts = np.array_split(edges, len(edges) // 2**20 + 1)
    products = sum((centred[part[:, 0]] * centred[part[:, 1]]).sum() for part in parts)
    return Measured({"assortativity": ratio(2 * products, (degrees * centred**2).sum())})


DESCRIBED = [
    Measure("nodes", "nodes", size, compared=True),
    Measure("edges", "edges", size, compared=True),
    Measure("mean_degree", "mean degree", distribution, compared=True),
    Measure("max_degree", "largest degree", distribution, compared=True),
    Measure("max_in_degree", "largest in-degree", distribution),
    Measure("max_out_degree", "largest out-degree", distribution),
    Measure("degree_exponent", "degree exponent", distribution),
    Measure("assortativity", "assortativity", assortativity, compared=True),
]
SPREAD = Measure("degree_spread", "degree spread", spread, compared=True)
