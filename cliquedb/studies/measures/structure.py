"""Degrees, components, distances, clustering and mechanisms, from `cliquedb.analysis`."""

import math
from collections.abc import Sequence

import numpy as np

from cliquedb import theory
from cliquedb.analysis import mechanisms, properties
from cliquedb.store.comparisons import Reading, Readings
from cliquedb.studies.measures.specimen import Specimen

_DERIVED_FROM = {
    "degree_spread": ["mean_degree"],
    "small_world": ["mean_clustering", "mean_distance"],
}
_FROM_DISTANCES = {"mean_distance", "effective_diameter", "small_world"}

# The table of each distribution, with its columns of values and amounts.
_DISTRIBUTIONS = {
    "degree": ("degree_distribution", "degree", "share"),
    "distance": ("distance_histogram", "distance", "share"),
    "component_size": ("component_sizes", "size", "count"),
    "link_distance": ("link_distances", "distance", "share"),
}


def measure(graph: Specimen, wanted: Sequence[str], found: Readings) -> None:
    """Add those of the `wanted` measures that count no cliques."""
    nodes, pairs, settings = graph.nodes, graph.pairs, graph.settings
    needed = {source for name in wanted for source in _DERIVED_FROM.get(name, [name])}
    static = properties.measure(nodes, pairs, needed & set(properties.measure_names()), settings)
    values, tables = static.values | {"nodes": nodes, "edges": len(pairs)}, static.tables
    sampled = set() if values.get("exact", True) else {*_FROM_DISTANCES}
    if "degree_spread" in wanted:
        degrees = tables["degree_distribution"]
        squares = degrees["share"] * (degrees["degree"] - values["mean_degree"]) ** 2
        values["degree_spread"] = math.sqrt(squares.sum())
    if "small_world" in wanted:
        values["small_world"] = _small_world(
            nodes, len(pairs), values["mean_clustering"], values["mean_distance"]
        )
    if graph.grows and "attachment_ratio" in wanted:
        values |= mechanisms.attachment(nodes, pairs, settings).values
    if graph.grows and needed & {"link_distance", "random_distance"}:
        links = mechanisms.link_distances(nodes, pairs, settings)
        values, tables = values | links.values, tables | links.tables
        sampled |= {"random_distance"} if values["exact"] else {"random_distance", "link_distance"}
    for name in values.keys() & set(wanted):
        found.values[name] = Reading(values[name], "estimated" if name in sampled else "exact")
    for name, (table, value, amount) in _DISTRIBUTIONS.items():
        if bins := tables.get(table):
            occupied = np.flatnonzero(bins[amount])
            found.distributions[name] = bins[value][occupied], bins[amount][occupied]


def _small_world(nodes: int, edges: int, clustering: float, distance: float) -> float | None:
    """Humphries and Gurney's ratio, which needs a random graph with a giant component."""
    if 2 * edges <= nodes:
        return None
    p = edges / math.comb(nodes, 2)
    ratio = clustering / p * theory.gnp_distance(nodes, p) / distance
    return ratio if math.isfinite(ratio) else None
