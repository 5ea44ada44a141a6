"""What can be judged only once a whole file is read: its declared size, and its first row."""

import numpy as np

from cliquedb.errors import InputError
from cliquedb.readers.dialect import shape
from cliquedb.readers.layout import Layout
from cliquedb.readers.names import counting_names, distinct
from cliquedb.readers.options import ReadOptions
from cliquedb.readers.part import Part

_SETTLE = "Pass --no-header if it is an edge, or --header if it is not."


def check_whole_file(part: Part, layout: Layout, name: str, options: ReadOptions) -> None:
    """Refuse a file that is cut short or whose first row is in doubt, and drop a row of sizes."""
    if layout.declared:
        _check_declared(part, layout, *layout.declared, options)
    elif not layout.header and not layout.time and options.header is None and len(part.pairs) > 1:
        first = part.names[part.pairs[0]].tolist()
        if all(map(_is_number, first)):
            if layout.widths[1] == 2:
                _drop_size_row(part, int(first[0]), int(first[1]), name, options)
        elif layout.separator is not None or first[0].startswith(("#", "%")):
            _refuse_possible_header(part, first)


def _is_number(text: str) -> bool:
    return text.isdecimal() and len(text) < 19


def _check_declared(
    part: Part, layout: Layout, nodes: int, rows: int, options: ReadOptions
) -> None:
    found = len(part.pairs) + part.skipped["bad"]
    # Some DIMACS files count each edge once in each direction.
    if found < rows and not (layout.dimacs and 2 * found == rows):
        problem = f"the file declares {rows:,} edges but has {found:,}, so it may be cut short."
        if not options.skip_bad_rows:
            raise InputError(f"{problem} Pass --skip-bad-rows to read it as it is.")
        part.notes.append(problem.capitalize())
    if options.keep_isolated:
        _declare(part, 0 if "0" in part.names else 1, nodes)


def _declare(part: Part, first: int, nodes: int) -> None:
    part.names = distinct(np.concatenate([part.names, counting_names(first, nodes)]))[0]


def _drop_size_row(part: Part, nodes: int, edges: int, name: str, options: ReadOptions) -> None:
    """Take out a first row of ``nodes edges``, as Pivoter's files have, if that is what it is."""
    rows = len(part.pairs) - 1 + part.skipped["bad"]
    if edges != rows and (edges <= nodes or (part.pairs[1:] == part.pairs[0, 1]).any()):
        return
    used = np.zeros(len(part.names), bool)
    used[part.pairs[1:]] = True
    if used.sum() > nodes or not all(map(_is_number, part.names)):
        return
    highest = max(map(int, part.names[used]))
    numbers_the_nodes = nodes == highest + ("0" in part.names)
    if highest > nodes or not (numbers_the_nodes or edges == rows):
        return
    # Pivoter's suffix, or a second number too large to be a node, leaves no doubt.
    by_suffix = name.lower().endswith(".edges") and highest < nodes
    if edges != rows or not (by_suffix or edges > nodes):
        if rows < 10 and not (numbers_the_nodes and edges == rows):
            return
        raise InputError(
            f'the first row, "{nodes} {edges}", may be an edge or the numbers of nodes and edges '
            f"({rows:,} rows follow it). {_SETTLE}"
        )
    part.names = part.names[used]
    part.pairs = (np.cumsum(used) - 1).astype(np.uint32)[part.pairs[1:]]
    part.skipped["header"] += 1
    part.notes.append(f"The first row gives the size: {nodes:,} nodes and {rows:,} edges.")
    if options.keep_isolated:
        _declare(part, int(highest == nodes), nodes)


def _refuse_possible_header(part: Part, first: list[str]) -> None:
    """Refuse a first row of names that stands apart from a network that is otherwise joined up."""
    rest = part.pairs[1:]
    if len(rest) < 3 or np.isin(part.pairs[0], rest).any():
        return
    joined = (np.bincount(rest.ravel()) > 1)[rest].any(axis=1).mean()
    shapes = set(map(shape, part.names[rest[:1000].ravel()]))
    if joined > 0.95 and shapes.isdisjoint(map(shape, first)):
        raise InputError(
            f"the first row, {first[0]!r} and {first[1]!r}, may be a header or an edge. {_SETTLE}"
        )
