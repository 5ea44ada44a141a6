"""Components, and how well the largest hangs together."""

import math

import numpy as np

from cliquedb import _core
from cliquedb.analysis.measure import Graph, Measure
from cliquedb.measured import Measured, labelled, ratio, stacked


def components(graph: Graph) -> Measured:
    """Return the sizes of the weak components: of the strong ones too, if there are arcs."""
    values: dict[str, float | None] = {}
    tables = []
    for kind, prefix, pairs in (("weak", "", graph.edges), ("strong", "strong_", graph.arcs)):
        found: tuple[float | None, ...] = (None, None, None)
        if pairs is not None:
            sizes = _core.component_sizes(graph.nodes, pairs, kind == "strong")
            giant = int(sizes.max(initial=0))
            found = (len(sizes), giant, ratio(giant, graph.nodes))
            size, count = np.unique(sizes, return_counts=True)
            tables.append(labelled("kind", kind, {"size": size, "count": count}))
        names = (prefix + name for name in ("components", "giant_nodes", "giant_share"))
        values.update(zip(names, found, strict=True))
    return Measured(values, {"component_sizes": stacked(tables)})


def expansion(graph: Graph) -> Measured:
    """Return the giant component's expansion or bounds on it, and ln(its nodes) over each."""
    found = _core.expansion_bounds(graph.nodes, graph.edges, graph.settings.run)
    giant, low, high = found or (1, None, None)
    known = high if low == high else None
    values: dict[str, float | None] = {}
    for suffix, bound, opposite in (("", known, known), ("_low", low, high), ("_high", high, low)):
        values[f"expansion{suffix}"] = bound
        values[f"distance_scale{suffix}"] = ratio(math.log(giant), opposite or 0)
    return Measured(values)


DESCRIBED = [
    Measure("components", "components", components, compared=True),
    Measure("giant_nodes", "giant component's nodes", components),
    Measure("giant_share", "giant share", components, compared=True),
    Measure("strong_components", "strong components", components),
    Measure("strong_giant_nodes", "largest strong component's nodes", components),
    Measure("strong_giant_share", "largest strong component's share", components),
    Measure("expansion", "expansion", expansion),
    Measure("distance_scale", "distance scale", expansion),
]
