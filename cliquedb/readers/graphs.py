"""Reads igraph and NetworkX graphs and SciPy sparse matrices, with all of their nodes."""

from collections import Counter
from collections.abc import Callable
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cliquedb.errors import InputError
from cliquedb.readers.columns import is_dated, only_time, time_candidates
from cliquedb.readers.names import counting_names, distinct
from cliquedb.readers.options import ReadOptions
from cliquedb.readers.part import Part
from cliquedb.readers.tables import Table, library_of, objects, of_records, read_times


def read_graph(graph: Any, source: str, options: ReadOptions, timed: bool) -> Part | None:
    """Read a graph or a sparse matrix, or return None for anything else."""
    libraries = library_of(graph)
    if "igraph" in libraries and hasattr(graph, "get_edgelist"):
        part, attributes = _from_igraph(graph, source)
    elif "networkx" in libraries and hasattr(graph, "adj"):
        part, attributes = _from_networkx(graph, source)
    elif "scipy" in libraries and hasattr(graph, "tocoo"):
        part, attributes = _from_sparse(graph, source)
    else:
        return None
    part.keeps_isolated = True
    if timed and len(part.pairs):
        _add_times(part, attributes(), options)
    return part


def _from_igraph(graph: Any, source: str) -> tuple[Part, Callable[[], Table]]:
    # Graph.from_networkx keeps the nodes under "_nx_name".
    key = next((key for key in ("name", "_nx_name") if key in graph.vs.attributes()), None)
    names = _unique_names(graph.vs[key]) if key else counting_names(0, graph.vcount())
    ends = np.fromiter(chain.from_iterable(graph.get_edgelist()), np.uint32, 2 * graph.ecount())
    keys = graph.es.attributes()
    table = Table(keys, len(keys), lambda at, rows: objects(graph.es[:rows][keys[at]]))
    return Part(source, names, ends.reshape(-1, 2)), lambda: table


def _from_networkx(graph: Any, source: str) -> tuple[Part, Callable[[], Table]]:
    position = {node: at for at, node in enumerate(graph)}
    ends = np.fromiter(map(position.__getitem__, chain.from_iterable(graph.edges())), np.uint32)
    part = Part(source, _unique_names(list(position)), ends.reshape(-1, 2))
    return part, lambda: of_records([row for *_, row in graph.edges(data=True)])


def _from_sparse(matrix: Any, source: str) -> tuple[Part, Callable[[], Table]]:
    if matrix.ndim != 2 or matrix.shape[0] != matrix.shape[1]:
        raise InputError(f"an adjacency matrix must be square, but its shape is {matrix.shape}.")
    entries = matrix.tocoo()
    present = entries.data != 0
    pairs = np.column_stack([entries.row[present], entries.col[present]]).astype(np.uint32)
    table = Table(["value"], 1, lambda at, rows: entries.data[present][:rows])
    return Part(source, counting_names(0, matrix.shape[0]), pairs), lambda: table


def _unique_names(nodes: list[object]) -> NDArray[np.object_]:
    names, positions = distinct(objects(nodes))
    if len(names) < len(nodes):
        name = names[np.bincount(positions).argmax()]
        raise InputError(f"more than one node is called {name!r}. Give each a name of its own.")
    return names


def _add_times(part: Part, attributes: Table, options: ReadOptions) -> None:
    header = [str(label) for label in attributes.labels or ()]
    sample, time = attributes.sample(options.time_format), options.named_columns()[2]
    if time is None:
        candidates = time_candidates(header, sample, list(range(len(header))))
        chosen = only_time(candidates, header, sample, "time=")
    elif str(time) in header:
        chosen = [header.index(str(time))]
    else:
        raise InputError(f"the edges have no attribute {time!r}; they have {header or 'none'}.")
    if not chosen:
        return
    columns = [attributes.column(at, None) for at in chosen]
    ticks, clock, good = read_times(columns, is_dated(chosen, sample, options), options)
    part.pairs, part.times = part.pairs[good], (ticks, clock)
    part.skipped = Counter(bad=len(good) - len(ticks))
    part.chosen["time"] = header[chosen[0]]
    part.notes.append(f"Time: the edge attribute {header[chosen[0]]!r}.")
