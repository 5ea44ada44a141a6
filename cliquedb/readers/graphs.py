"""Reads igraph and NetworkX graphs and SciPy sparse matrices, with all of their nodes."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cliquedb.editing import joined
from cliquedb.errors import InputError
from cliquedb.events import Edges, Events, Origin
from cliquedb.readers.cells import typed
from cliquedb.readers.columns import choose_columns
from cliquedb.readers.names import counting_names, distinct
from cliquedb.readers.options import ReadOptions
from cliquedb.readers.own import is_own, read_own
from cliquedb.readers.rows import read_table, with_settled_names
from cliquedb.readers.tables import (
    Table,
    library_of,
    missing,
    objects,
    of_columns,
    of_records,
    with_ends,
)
from cliquedb.spelling import attribute_name


@dataclass
class Graph:
    """What any library's graph holds."""

    names: NDArray[np.object_]
    pairs: Edges
    edge_attributes: Callable[[], Table]
    node_attributes: Callable[[], Mapping[str, Sequence[object]]] = dict
    time_unit: str | None = field(default=None, kw_only=True)
    """Only a graph that cliquedb wrote has one."""


def as_graph(graph: Any, from_file: bool = False) -> Graph | None:
    """Wrap a graph or a sparse matrix, or return None for anything else."""
    libraries = library_of(graph)
    if "igraph" in libraries and hasattr(graph, "get_edgelist"):
        return _from_igraph(graph, from_file)
    if "networkx" in libraries and hasattr(graph, "adj"):
        return _from_networkx(graph)
    return _from_sparse(graph) if "scipy" in libraries and hasattr(graph, "tocoo") else None


def _from_igraph(graph: Any, from_file: bool) -> Graph:
    nodes = {key: graph.vs[key] for key in graph.vs.attributes()}
    # Graph.from_networkx keeps the nodes under "_nx_name". An id that only counts is no name.
    counts = all(re.fullmatch(r"n?\d+(\.0)?", str(name)) for name in nodes.get("id", ()))
    keys = [
        key
        for key in ("name", "_nx_name", *(("label", "id") if counts else ("id", "label")))
        if key in nodes
    ]
    usable = (key for key in keys if _are_names(nodes[key]) or (key == "name" and not from_file))
    key = next(usable, None)
    names = _unique_names(nodes.pop(key)) if key else counting_names(0, graph.vcount())
    ends = np.fromiter(chain.from_iterable(graph.get_edgelist()), np.uint32, 2 * graph.ecount())
    labels = graph.es.attributes()
    table = Table(labels, len(labels), lambda at, rows: objects(graph.es[:rows][labels[at]]))
    unit = graph["time_unit"] if "time_unit" in graph.attributes() else None
    return Graph(names, ends.reshape(-1, 2), lambda: table, lambda: nodes, time_unit=unit)


def _are_names(values: list[object]) -> bool:
    column = objects(values)
    return not missing(column).any() and len(distinct(column)[0]) == len(values)


def _from_networkx(graph: Any) -> Graph:
    position = {node: at for at, node in enumerate(graph)}
    ends = np.fromiter(map(position.__getitem__, chain.from_iterable(graph.edges())), np.uint32)

    def of_nodes() -> dict[str, list[object]]:
        keys = dict.fromkeys(chain.from_iterable(graph.nodes.values()))
        return {str(key): [node.get(key) for node in graph.nodes.values()] for key in keys}

    def of_edges() -> Table:
        return of_records([row for *_, row in graph.edges(data=True)])

    return Graph(_unique_names(list(position)), ends.reshape(-1, 2), of_edges, of_nodes)


def _from_sparse(matrix: Any) -> Graph:
    if matrix.ndim != 2 or matrix.shape[0] != matrix.shape[1]:
        raise InputError(f"an adjacency matrix must be square, but its shape is {matrix.shape}.")
    entries = matrix.tocoo()
    present = entries.data != 0
    pairs = np.column_stack([entries.row[present], entries.col[present]]).astype(np.uint32)
    table = Table(["value"], 1, lambda at, rows: entries.data[present][:rows])
    return Graph(counting_names(0, matrix.shape[0]), pairs, lambda: table)


def _unique_names(nodes: list[object]) -> NDArray[np.object_]:
    names, positions = distinct(objects(nodes))
    if len(names) < len(nodes):
        name = names[np.bincount(positions).argmax()]
        raise InputError(f"more than one node is called {name!r}. Give each a name of its own.")
    return names


def read_graph(graph: Graph, source: str, options: ReadOptions, timed: bool) -> Events:
    """Read a graph's nodes in their own order, and its edges as a table of their attributes."""
    own = graph.time_unit is not None
    origin = Origin(source, {"keep_isolated": True} | ({"exact_names": True} if own else {}))
    nodes = Events(graph.names, graph.pairs, np.zeros(len(graph.pairs), np.int64), None, origin)
    if not own:
        nodes = with_settled_names(nodes, options, ask=False)
    if not (own or options.where or options.keep or (timed and len(graph.pairs))):
        return nodes

    attributes = graph.node_attributes() if own or options.keep else {}
    table = with_ends(lambda at, rows: nodes.names[nodes.pairs[:rows, at]], graph.edge_attributes())
    if own:
        table = _as_own(table, graph.names, attributes.get("arrival"), str(graph.time_unit))
    wanted = [
        name
        for name in attributes
        if name in options.kept_columns() or (own and name not in ("id", "arrival"))
    ]
    if is_own(table.header, options):
        edges = read_own(table, origin, options, timed)
    else:
        keep = [
            name
            for name in options.kept_columns()
            if name not in wanted or name in (table.header or ())
        ]
        settled = replace(options, keep=keep, exact_names=True, ignore_case=False)
        edges = read_table(table, choose_columns(table, settled, timed), origin, settled, timed)
    kept = {
        attribute_name(name, of_nodes=True): typed(objects(attributes[name])) for name in wanted
    }
    alone = Events(
        graph.names,
        graph.pairs[:0],
        edges.ticks[:0],
        edges.clock,
        edges.origin,
        node_attributes=kept,
    )
    return joined([alone if own else with_settled_names(alone, options, ask=False), edges])


def _as_own(table: Table, names: NDArray[np.object_], arrivals: Any, unit: str) -> Table:
    """Add the unit, and a row for each node that has its own time, as an edge list has them."""
    times = objects(arrivals or [None] * len(names))
    listed = ~missing(times)
    edges, nodes = len(table.column(0, None)), int(listed.sum())
    below = {"source": names[listed], "target": names[listed], "time": times[listed]}
    columns = {
        name: np.concatenate([table.column(at, None), below.get(name, np.full(nodes, None))])
        for at, name in enumerate(table.header or ())
    }
    columns["time_unit"] = np.full(edges + nodes, unit, object)
    columns["is_node"] = np.repeat([0, 1], [edges, nodes])
    return of_columns(list(columns), list(columns.values()))
