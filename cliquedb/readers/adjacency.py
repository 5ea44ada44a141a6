"""Reads the layouts in which a row is not an edge: matrices, adjacency lists, METIS and groups."""

import re
from dataclasses import replace

import numpy as np

from cliquedb.editing import joined, noted
from cliquedb.errors import InputError
from cliquedb.events import Events, Origin
from cliquedb.readers.cells import typed
from cliquedb.readers.choice import Choice
from cliquedb.readers.names import counting_names, distinct
from cliquedb.readers.options import ReadOptions
from cliquedb.readers.rows import read_table, with_settled_names
from cliquedb.readers.sample import core_separator, split
from cliquedb.readers.separators import find_separator
from cliquedb.readers.tables import Array, Table, objects, of_columns
from cliquedb.readers.text import RowLayout, Text, read_rows


def read_text_layout(text: Text, source: str, options: ReadOptions) -> Events:
    """Read a file by the layout that the user named."""
    separator = " " if options.layout == "metis" else find_separator(text.head, options)
    # Among names, a row that starts with a hashtag is data.
    named = any(not row.fields[0].lstrip("#%").isdigit() for row in split(text.head, separator)[1:])
    layout = RowLayout(core_separator(separator), marked_names=named)
    found = read_rows(text, layout, source, options)
    rows = np.split(found.texts[found.cells], np.cumsum(found.widths[:-1]))
    if options.layout == "metis":
        return _metis(rows, found.origin, options)
    rows = [row for row in rows if len(row)]
    if options.layout == "matrix":
        return _matrix(rows, found.origin, options)
    return _lists(rows[bool(options.header) :], found.origin, options)


def read_table_layout(table: Table, source: str, options: ReadOptions) -> Events:
    """Do the same for a table in memory."""
    columns = [table.texts(at, None) for at in range(table.width)]
    rows = [objects(row) for row in zip(*columns, strict=True)]
    if options.layout == "metis":
        raise InputError("METIS is a format of text files.")
    if not rows:
        raise InputError("found no edges.")
    if options.layout != "matrix":
        return _lists(rows, Origin(source), options)
    header = [objects(table.header)] if table.header else []
    return _matrix(header + rows, Origin(source), replace(options, header=bool(header)))


def _lists(rows: list[Array], origin: Origin, options: ReadOptions) -> Events:
    lists = [[cell for cell in row if cell] for row in rows]
    if options.layout == "groups":
        grouped = replace(options, layout=None, member=1)
        table = of_columns(["members"], [objects(lists)])
        return read_table(table, Choice((0, 0), members=[0]), origin, grouped, False)
    nodes = objects(row[0].removesuffix(":") for row in lists if row)
    targets = [[cell for cell in row[1:] if cell != ":"] for row in lists if row]
    sources = np.repeat(nodes, list(map(len, targets)))
    columns = {"source": sources, "target": objects(cell for row in targets for cell in row)}
    return _edges(columns, nodes, origin, options, "an adjacency list")


def _matrix(rows: list[Array], origin: Origin, options: ReadOptions) -> Events:
    """Read a matrix, with or without the names of its columns and of its rows."""
    above, left, cells = _margins(rows, options.header)
    weights, (height, width) = typed(cells.ravel()), cells.shape
    if weights.dtype == object or (above is not None and len(above) != width):
        raise InputError(
            "a matrix should have numbers in its cells, and a name for each row or none."
        )
    if above is None or left is None:
        if square := height == width:
            above = left = left if above is None else above
        sources = counting_names(1, height) if left is None else left
        targets = counting_names(1, width) if above is None else above
    else:
        # R writes X1 or V1 above the column of the row 1.
        same = [re.sub(r"^[XV](?=\d)|\W", "", name) for name in above] == [
            re.sub(r"\W", "", name) for name in left
        ]
        square, sources, targets = same or set(above) == set(left), left, left if same else above
    if not square and options.bipartite is None and not set(sources).isdisjoint(targets):
        origin = replace(origin, options={"bipartite": True})
    filled = np.flatnonzero(np.ma.filled(weights, 0))
    columns = {"source": sources[filled // width], "target": targets[filled % width]}
    kind = "an adjacency matrix" if square else "a two-mode matrix"
    nodes = np.concatenate([sources, targets])
    return _edges(columns | {"weight": weights[filled]}, nodes, origin, options, kind)


def _margins(rows: list[Array], header: bool | None) -> tuple[Array | None, Array | None, Array]:
    """Return any names above the columns and beside the rows, and the cells."""
    top, width = rows[0], max(map(len, rows))
    starts = objects(row[0] for row in rows[1:])
    distinct_starts = len(set(starts)) == len(starts) > 1
    # Above the names of the rows, a header has an empty cell, or none, or a word.
    worded = typed(top[:1]).dtype == object and list(top[1:]) == list(starts)
    corner = distinct_starts and (top[0] == "" or len(top) == width - 1 or worded)
    if header is None:
        numbered = len(rows) == width + 1 and len(set(top)) == width > 2
        header = corner or numbered or typed(top).dtype == object
    labelled = int((corner and header) or typed(starts).dtype == object)
    rows = rows[header:]
    cells = np.full((len(rows), width), "", object)
    for at, row in enumerate(rows):
        cells[at, : len(row)] = row
    above = top[len(top) == width and labelled :] if header else None
    return above, cells[:, 0] if labelled else None, cells[:, labelled:]


def _metis(rows: list[Array], origin: Origin, options: ReadOptions) -> Events:
    """Read ``nodes edges [format [weights]]``, and then a row for each node, empty or not."""
    start = next(at for at, row in enumerate(rows) if len(row))
    sizes, rows = rows[start].tolist(), rows[start + 1 :]
    if not re.fullmatch(r"[0-9]{1,18}( [0-9]{1,18}){1,3}", said := " ".join(sizes)):
        raise InputError(f"expected METIS's numbers of nodes and edges, found {said[:80]!r}.")
    nodes, edges, form, weights = map(int, [*sizes, *("0", "1")[len(sizes) - 2 :]])
    skip, step = form // 100 % 10 + form // 10 % 10 * weights, 1 + form % 10
    lists = [row[skip::step] for row in rows[:nodes]]
    names, targets = counting_names(1, len(lists)), np.concatenate([objects(()), *lists])
    if len(targets) != 2 * edges or any(map(len, rows[nodes:])) or not set(targets) <= set(names):
        raise InputError(
            f"the file declares {nodes:,} nodes and {edges:,} edges, but its rows list "
            f"{len(targets):,} neighbours, or some that have no row. It may be cut short."
        )
    columns = {"source": np.repeat(names, list(map(len, lists))), "target": targets}
    every = counting_names(1, nodes) if options.keep_isolated else names
    return _edges(columns, every, origin, options, "METIS")


def _edges(
    columns: dict[str, Array], nodes: Array, origin: Origin, options: ReadOptions, kind: str
) -> Events:
    """Read such columns as an edge list, whose `nodes` may be kept even without an edge."""
    table = of_columns(list(columns), list(columns.values()))
    choice = Choice(weight=2 if "weight" in columns else None)
    choice.keep(table, options.kept_columns())
    events = noted(read_table(table, choice, origin, options, False), f"Read as {kind}.")
    if not len(events.pairs):
        raise InputError("found no edges.")
    if not options.keep_isolated:
        return events
    alone = Events(distinct(nodes)[0], events.pairs[:0], events.ticks[:0], None, origin)
    return joined([events, with_settled_names(alone, options, ask=False)])
