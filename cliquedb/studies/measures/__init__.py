"""Takes named measures of a network or a replicate, for comparisons and sweeps."""

from collections.abc import Sequence

from cliquedb.store.comparisons import Reading, Readings
from cliquedb.studies.measures import cliques, structure
from cliquedb.studies.measures.specimen import Specimen


def measure(graph: Specimen, wanted: Sequence[str]) -> Readings:
    """Return the `wanted` measures in order, with the distributions that they come from."""
    found = Readings()
    structure.measure(graph, wanted, found)
    cliques.measure(graph, wanted, found)
    found.values = {name: found.values.get(name, Reading(None)) for name in wanted}
    return found


def left_out(wanted: Sequence[str]) -> Readings:
    """Return the readings of a replicate that was too costly."""
    return Readings(dict.fromkeys(wanted, Reading(None, "left out")))
