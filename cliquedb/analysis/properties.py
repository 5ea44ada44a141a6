"""Every measure by its name, for describe, compare, sweep, the report and the figures."""

import difflib
from collections.abc import Iterable, Mapping

import numpy as np

from cliquedb.analysis import cliques, clustering, components, degrees, distances, mechanisms
from cliquedb.analysis.measure import DEFAULTS, Graph, Measure, Settings
from cliquedb.checks import listed
from cliquedb.errors import ParameterError
from cliquedb.events import Edges
from cliquedb.measured import Measured

DESCRIBED = [*degrees.DESCRIBED, *components.DESCRIBED, *distances.DESCRIBED, *clustering.DESCRIBED]
"""What `describe` stores. Each has a column in `network_properties`."""

MEASURES = {
    each.name: each
    for each in (
        *DESCRIBED,
        degrees.SPREAD,
        distances.SMALL_WORLD,
        cliques.MEAN_SIZE,
        cliques.LARGEST,
        *mechanisms.MEASURES,
    )
}
CHOICES = ", ".join([*MEASURES, "cliques_K", "exponent_K"])

# The table behind each distribution that replicates are compared on, with its values and amounts.
_DISTRIBUTIONS = {
    "degree": ("degree_distribution", "degree", "share"),
    "distance": ("distance_histogram", "distance", "share"),
    "component_size": ("component_sizes", "size", "count"),
    "link_distance": ("link_distances", "distance", "share"),
    "clique_size": ("clique_sizes", "k", "count"),
}


def measure(
    nodes: int,
    edges: Edges,
    names: Iterable[str] | None = None,
    settings: Settings = DEFAULTS,
    *,
    arcs: Edges | None = None,
) -> Measured:
    """Measure a graph that need not be stored.

    Parameters
    ----------
    nodes : int
        The number of nodes, which are numbered from 0.
    edges : numpy.ndarray
        Undirected uint32 pairs with no repeats or loops, as `Model.edges` returns them.
    names : list of str, optional
        The columns of `network_properties` that are wanted, by default all. Those that come with
        them are returned too.
    settings : Settings, optional
    arcs : numpy.ndarray, optional
        The same edges with their directions.

    Examples
    --------
    >>> kite = np.array([[0, 1], [1, 2], [0, 2], [2, 3]], dtype=np.uint32)
    >>> measure(4, kite, ["transitivity"]).values["transitivity"]
    0.6
    """
    known = {each.name: each for each in DESCRIBED}
    wanted = [name.removesuffix("_low").removesuffix("_high") for name in listed(names or known)]
    if unknown := [name for name in wanted if name not in known]:
        raise ParameterError(f"no measure is named {unknown[0]!r}. There are: {', '.join(known)}.")
    return Graph(nodes, edges, [known[name] for name in wanted], settings, arcs).take_all()


def take(graph: Graph) -> Measured:
    """Return just a graph's `measures`, in order, and the distributions that come with them."""
    found = graph.take_all()
    # A user's measure may share its name with what a built-in one brings along.
    own = {each.name: graph.take(each.function) for each in graph.measures}
    tables = {}
    for name, (table, value, amount) in _DISTRIBUTIONS.items():
        if bins := found.tables.get(table):
            occupied = np.flatnonzero(bins[amount])
            tables[name] = {"value": bins[value][occupied], "amount": bins[amount][occupied]}
    inexact = {name: part.inexact[name] for name, part in own.items() if name in part.inexact}
    return Measured({name: part.values[name] for name, part in own.items()}, tables, inexact)


def find(name: str) -> Measure | None:
    """Return the built-in measure of that name, if there is one."""
    return MEASURES.get(name) or cliques.of_size(name)


def label(name: str) -> str:
    """Write a measure's name for people. A user's own keeps theirs."""
    return found.label if (found := find(name)) else name


def compared(max_k: int) -> list[Measure]:
    """Return the measures of a comparison, whose work is bounded."""
    fixed = [each.name for each in MEASURES.values() if each.compared]
    counts = [f"cliques_{k}" for k in range(3, max_k + 1)]
    exponents = [f"exponent_{k}" for k in range(2, max_k + 1)]
    return sorted(choose([*fixed, *counts, *exponents]), key=lambda each: each.needs_times)


def choose(given: object) -> list[Measure]:
    """Return the measures in a user's list, once each: names, functions, or functions by name."""
    named = given.items() if isinstance(given, Mapping) else [(None, x) for x in listed(given)]
    chosen: dict[str, Measure] = {}
    for name, item in named:
        own = callable(item) or ":" in str(item)
        each = _own(item, name) if own else _built_in(str(item))
        if own and (each.name in chosen or find(each.name)):
            raise ParameterError(
                f"a measure is already named {each.name!r}. Rename the function, or give the "
                "measures as a dictionary of names and functions."
            )
        chosen[each.name] = each
    if not chosen:
        raise ParameterError(f"name at least one --measure, from {CHOICES}")
    return list(chosen.values())


def _own(item: object, name: str | None) -> Measure:
    from cliquedb.analysis.custom import measure_of
    from cliquedb.models.custom import SourceFile

    if callable(item):
        return measure_of(item, name)
    path, _, function = str(item).rpartition(":")
    return measure_of(SourceFile.read(path, function), name)


def _built_in(name: str) -> Measure:
    name = name.lower().replace("-", "_")
    if found := find(name):
        return found
    hint = f"Choose from {CHOICES}, where K is from 2 to {cliques.MOST_K}."
    for close in difflib.get_close_matches(name, MEASURES, n=1, cutoff=0.75):
        hint = f"Did you mean {close}?"
    raise ParameterError(f"no measure is named {name!r}. {hint}")
