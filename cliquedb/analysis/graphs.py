"""One graph, without times, in the form that the counter takes."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Protocol, runtime_checkable

import numpy as np
from numpy.typing import NDArray

from cliquedb import progress
from cliquedb.errors import InputError, ParameterError
from cliquedb.events import Edges, Events
from cliquedb.readers import ReadOptions, read

if TYPE_CHECKING:
    import igraph

SLOW_SECONDS = 20


@dataclass(frozen=True)
class EdgeList:
    """Numbered nodes, and pairs that may hold repeats and loops.

    A number is a node if it is `listed`, or on a pair that is not a loop.
    """

    numbers: int
    pairs: Edges
    listed: NDArray[np.uint32]
    names: NDArray[np.object_] | None = None
    """Each number's name, unless that is just the number."""
    notes: tuple[str, ...] = ()

    def named(self, nodes: NDArray[np.integer[Any]]) -> list[str]:
        """Return the names of these nodes."""
        found = nodes if self.names is None else self.names[nodes]
        return list(map(str, found.tolist()))

    def present(self) -> NDArray[np.intp]:
        """Return the numbers that are nodes."""
        found = np.zeros(self.numbers, dtype=bool)
        found[self.listed] = True
        found[self.pairs[self.pairs[:, 0] != self.pairs[:, 1]]] = True
        return np.flatnonzero(found)


@runtime_checkable
class HasEdgeList(Protocol):
    """A stored network or a snapshot."""

    def _edge_list(self, named: bool) -> EdgeList: ...


def as_edge_list(source: object, reading: dict[str, Any], named: bool = True) -> EdgeList:
    """Read any source, whose times, if it has any, do not matter. Nor may names, unless `named`."""
    if isinstance(source, HasEdgeList):
        if given := reading_options(reading).given():
            raise ParameterError(f"{min(given)} is for reading, and this graph is stored already")
        return source._edge_list(named)
    if isinstance(source, EdgeList):
        return source
    if not reading and (numbered := _as_numbered(source)) is not None:
        return numbered
    content = read(source, reading_options(reading), timed=False)
    if not isinstance(content, Events):
        raise InputError(f"{content.origin.source} has clique counts and no edges. Analyze it.")
    names, notes = content.names, content.origin.notes
    return EdgeList(len(names), content.pairs, content.listed_nodes, names, notes)


def to_igraph(nodes: int, edges: Edges) -> igraph.Graph:
    """Return an undirected graph without attributes."""
    import igraph

    graph = igraph.Graph(n=nodes)
    graph.add_edges(edges.astype(np.int64))
    return graph


def reading_options(given: dict[str, Any]) -> ReadOptions:
    """Turn keyword arguments into options, with a clear error for an unknown one."""
    if unknown := given.keys() - ReadOptions.__annotations__.keys():
        raise ParameterError(f"there is no option {min(unknown)!r}")
    return ReadOptions(**given)


@contextmanager
def exact_counting() -> Iterator[progress.Report]:
    """Show the progress of an exact count, and say early if it looks out of reach."""
    advice = (
        f"Less than a tenth is counted after {SLOW_SECONDS} s, with {{left}}. "
        "--estimate gives every size with intervals, and --max-k counts the small ones exactly."
    )
    with progress.task("Counting cliques", if_slow=(SLOW_SECONDS, advice)) as report:
        yield report


def _as_numbered(source: object) -> EdgeList | None:
    """Use an array of small integers as node numbers, which saves naming each node."""
    if type(source) is not np.ndarray or source.dtype.kind not in "iu" or source.shape[1:] != (2,):
        return None
    # Read as unsigned, a negative number is past the limit of its type.
    numbers = int(source.view(source.dtype.str.replace("i", "u")).max(initial=0)) + 1
    if numbers > np.iinfo(source.dtype).max + 1 or numbers > min(2 * source.size + 2**16, 2**31):
        return None
    return EdgeList(numbers, np.ascontiguousarray(source, dtype=np.uint32), np.empty(0, np.uint32))
