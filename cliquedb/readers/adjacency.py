"""Reads the layouts in which a row is not an edge: matrices, adjacency lists, METIS and groups."""

import re
from dataclasses import replace
from pathlib import Path

import numpy as np

from cliquedb.editing import joined, noted
from cliquedb.errors import InputError
from cliquedb.events import Events, Origin
from cliquedb.readers.cells import typed
from cliquedb.readers.choice import Choice
from cliquedb.readers.dialect import core_separator, find_separator, split
from cliquedb.readers.names import counting_names, distinct
from cliquedb.readers.options import ReadOptions
from cliquedb.readers.rows import read_table, with_settled_names
from cliquedb.readers.streams import blaming, open_stream
from cliquedb.readers.tables import Array, Table, objects, of_columns
from cliquedb.readers.text import RowLayout, Text, read_rows

_BENSON = re.compile(r"(.*[-_.])(nverts|simplices|times)(\.txt(\.\w+)?)")
_BENSON_PARTS = ("nverts", "simplices", "times")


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
    """Read a matrix, with or without the names of its columns and its rows."""
    width = max(map(len, rows))
    starts = typed(objects(row[0] for row in rows[1:]))
    corner = rows[0][0] == "" and (
        width == len(rows) or starts.dtype == object or len(set(starts.tolist())) == len(starts)
    )
    header = options.header
    if header is None:
        header = (
            corner
            or typed(rows[0]).dtype == object
            or len(rows) == width + 1
            or len(rows[0]) == width - 1 == len(rows) - 1
        )
    titles, rows = (rows[0], rows[1:]) if header else (None, rows)
    labelled = corner or starts.dtype == object or (titles is not None and len(titles) == width - 1)
    labelled |= titles is not None and [row[0] for row in rows] == titles[1:].tolist()
    width -= labelled
    cells = np.full((len(rows), width), "", object)
    for at, row in enumerate(rows):
        cells[at, : len(row) - labelled] = row[int(labelled) :]
    weights = typed(cells.ravel())
    if weights.dtype == object:
        raise InputError("a matrix should have numbers in its cells, and names only at its edges.")

    sources = objects(row[0] for row in rows) if labelled else None
    targets = None if titles is None else titles[len(titles) - width :]
    if targets is not None and len(targets) != width:
        raise InputError(f"the matrix has {width} columns, but {len(titles)} names for them.")  # type: ignore[arg-type]
    square = len(rows) == width
    if square and sources is not None and targets is not None and set(sources) != set(targets):
        # R writes X1 or V1 above the column of the row 1.
        square = all(
            re.sub(r"^[XV]|\W", "", b) == re.sub(r"\W", "", a)
            for a, b in zip(sources, targets, strict=True)
        )
        targets = sources if square else targets
    if sources is None:
        sources = targets if square and targets is not None else counting_names(1, len(rows))
    if targets is None:
        targets = sources if square else counting_names(1, width)
    if not square and options.bipartite is None and not set(sources).isdisjoint(targets):
        origin = replace(origin, options={"bipartite": True})
    filled = np.flatnonzero(np.ma.filled(weights, 0))
    columns = {
        "source": sources[filled // width],
        "target": targets[filled % width],
        "weight": weights[filled],
    }
    kind = "an adjacency matrix" if square else "a two-mode matrix"
    return _edges(columns, np.concatenate([sources, targets]), origin, options, kind)


def _metis(rows: list[Array], origin: Origin, options: ReadOptions) -> Events:
    """Read ``nodes edges [format [weights]]``, and then a row for each node, empty or not."""
    start = next(at for at, row in enumerate(rows) if len(row))
    sizes, rows = rows[start].tolist(), rows[start + 1 :]
    if not (
        2 <= len(sizes) <= 4
        and all(size.isascii() and size.isdigit() and len(size) < 19 for size in sizes)
    ):
        raise InputError(
            f"expected METIS's numbers of nodes and edges, found {' '.join(sizes)[:80]!r}."
        )
    nodes, edges, form, weights = map(int, [*sizes, *("0", "1")[len(sizes) - 2 :]])
    skip, step = form // 100 % 10 + form // 10 % 10 * weights, 1 + form % 10
    names, lists = counting_names(1, nodes), [row[skip::step] for row in rows]
    targets = np.concatenate([objects(()), *lists])
    if len(targets) != 2 * edges or any(map(len, lists[nodes:])) or not set(targets) <= set(names):
        raise InputError(
            f"the file declares {nodes:,} nodes and {edges:,} edges, but its rows list "
            f"{len(targets):,} neighbours, or some that are no node. It may be cut short."
        )
    sources = np.repeat(names[: len(lists)], list(map(len, lists[:nodes])))
    return _edges({"source": sources, "target": targets}, names, origin, options, "METIS")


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
    alone = Events(distinct(nodes)[0], events.pairs[:0], events.ticks[:0], None, origin)
    return (
        joined([events, with_settled_names(alone, options, ask=False)])
        if options.keep_isolated
        else events
    )


def benson_files(path: str) -> list[str] | None:
    """Return the files of group sizes, members and times, if the path is one of such a set."""
    if not (match := _BENSON.fullmatch(path)):
        return None
    files = [f"{match[1]}{part}{match[3]}" for part in _BENSON_PARTS]
    absent = [Path(file).name for file in files if not Path(file).exists()]
    if absent and (match[2] != "times" or len(absent) == 1) and Path(path).exists():
        raise InputError(
            f"{path} is one of three files of groups, but {absent[0]} is not beside it."
        )
    return None if absent else files


def read_benson(files: list[str], options: ReadOptions, timed: bool) -> Events:
    """Read the three files in which Austin Benson publishes groups."""
    sizes, members, times = map(_numbers, files)
    source = ", ".join(Path(file).name for file in files)
    with blaming(source):
        if (
            sizes.dtype.kind != "i"
            or (sizes < 0).any()
            or sum(sizes.tolist()) != len(members)
            or len(sizes) != len(times)
        ):
            raise InputError(
                f"the files do not match: {len(sizes):,} sizes, {len(members):,} members and "
                f"{len(times):,} times. One may be cut short."
            )
        groups = np.repeat(np.arange(len(sizes)), sizes)
        columns = {"group": groups, "member": members, "time": times[groups], "size": sizes[groups]}
        table = of_columns(list(columns), list(columns.values()))
        choice = Choice((1, 1), members=[1], group=[0], time=[2])
        grouped = replace(options, member=2, group=1, columns=None, source=None, target=None)
        return read_table(table, choice, Origin(source), grouped, timed)


def _numbers(path: str) -> Array:
    with blaming(path), open_stream(path, None) as stream:
        words = stream.data.read().removeprefix(b"\xef\xbb\xbf").split()
    try:
        return np.fromiter(map(int, words), np.int64, len(words))
    except (ValueError, OverflowError):
        return objects(word.decode(errors="replace") for word in words)
