"""Measures of one graph, as functions of its number of nodes and its array of edges."""

from cliquedb.analysis.properties.measured import Measured, Settings
from cliquedb.analysis.properties.paths import distances
from cliquedb.analysis.properties.selection import measure, measure_names, split_arcs
from cliquedb.analysis.properties.structure import clustering, components, degrees, expansion

__all__ = [
    "Measured",
    "Settings",
    "clustering",
    "components",
    "degrees",
    "distances",
    "expansion",
    "measure",
    "measure_names",
    "split_arcs",
]
