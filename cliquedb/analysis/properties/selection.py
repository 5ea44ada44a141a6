"""Takes the measures that are asked for, and no others."""

from collections.abc import Callable, Iterable
from functools import cache

import numpy as np

from cliquedb.analysis.properties import paths, structure
from cliquedb.analysis.properties.measured import DEFAULTS, Measured, Settings
from cliquedb.errors import ParameterError
from cliquedb.events import Edges

Measure = Callable[[int, Edges, Edges | None, Settings], Measured]

# Each with its rough share of the time.
_GROUPS: list[tuple[Measure, float]] = [
    (lambda nodes, edges, arcs, _: structure.degrees(nodes, edges, arcs), 0.02),
    (lambda nodes, edges, arcs, _: structure.components(nodes, edges, arcs), 0.03),
    (lambda nodes, edges, _, settings: structure.clustering(nodes, edges, settings), 0.15),
    (
        lambda nodes, edges, arcs, settings: paths.distances(
            nodes, edges if arcs is None else arcs, settings, directed=arcs is not None
        ),
        0.45,
    ),
    (lambda nodes, edges, _, settings: structure.expansion(nodes, edges, settings), 0.35),
]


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
        The scalars wanted, from `measure_names`. Those that come with them are returned too.
    settings : Settings, optional
    arcs : numpy.ndarray, optional
        The same edges with their directions, as `split_arcs` returns them.

    Examples
    --------
    >>> kite = np.array([[0, 1], [1, 2], [0, 2], [2, 3]], dtype=np.uint32)
    >>> measure(4, kite, ["transitivity"]).values["transitivity"]
    0.6
    """
    groups = _GROUPS if names is None else [_GROUPS[at] for at in sorted(set(map(_home, names)))]
    parts, start = [], 0.0
    for take, share in groups:
        parts.append(take(nodes, edges, arcs, settings.part(start, share)))
        start += share
    return Measured.merged(parts)


def measure_names() -> list[str]:
    """Return the scalars that `measure` gives."""
    return list(_homes())


def split_arcs(pairs: Edges) -> tuple[Edges, Edges]:
    """Return the distinct undirected edges and the distinct arcs of any pairs, without loops."""

    def distinct(rows: Edges) -> Edges:
        keys = np.unique(np.ascontiguousarray(rows, np.uint32).view(np.uint64))
        return keys.view(np.uint32).reshape(-1, 2)

    arcs = distinct(pairs[pairs[:, 0] != pairs[:, 1]])
    return distinct(np.sort(arcs, axis=1)), arcs


@cache
def _homes() -> dict[str, int]:
    """Return the group of each scalar, by asking each what it gives for the empty graph."""
    nothing = np.empty((0, 2), np.uint32)
    found = (take(0, nothing, None, Settings(threads=1)).values for take, _ in _GROUPS)
    return {name: at for at, values in enumerate(found) for name in values}


def _home(name: str) -> int:
    if name not in _homes():
        raise ParameterError(f"no measure is named {name!r}. There are: {', '.join(_homes())}.")
    return _homes()[name]
