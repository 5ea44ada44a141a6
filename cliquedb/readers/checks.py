"""What can be judged only once a whole file is read: its declared size, and its first row."""

from dataclasses import replace

import numpy as np

from cliquedb.editing import noted, only_rows
from cliquedb.errors import InputError
from cliquedb.events import Edges, Events
from cliquedb.readers.dialect import shape
from cliquedb.readers.names import counting_names, distinct
from cliquedb.readers.sample import Sample
from cliquedb.readers.text import Found

_SETTLE = "Pass --no-header if it is an edge, or --header if it is not."


def check_declared(rows: int, declared: int) -> None:
    """Refuse a file with fewer rows than it says. Some count each edge once in each direction."""
    if rows < declared and 2 * rows != declared:
        raise InputError(
            f"the file declares {declared:,} edges but has {rows:,}, so it is probably cut short. "
            "Fetch or copy it again; or, if it is meant as a part, correct that number."
        )


def with_declared_nodes(events: Events, nodes: int) -> Events:
    """Add the nodes of a file that numbers so many, from 0 or from 1."""
    first = int(str(nodes) in events.names or "0" not in events.names)
    names = np.concatenate([events.names, counting_names(first, nodes)])
    return replace(events, names=distinct(names)[0])


def without_size_row(events: Events) -> Events:
    """Take out the first row."""
    fewer = only_rows(events, np.arange(len(events.pairs)) > 0, "header")
    return noted(fewer, "The first row gives the numbers of nodes and edges.")


def size_in_first_row(found: Found, pairs: Edges, sample: Sample, name: str) -> int:
    """Return the nodes in a first row of ``nodes edges``, as Pivoter's files have, or else 0.

    Refuse a first row that may be such sizes, or a header, but may as well be an edge.
    """
    first, names = found.texts[pairs[0]].tolist(), found.texts
    if len(pairs) < 2:
        return 0
    if not all(map(_is_number, first)):
        _refuse_possible_header(found, pairs, first)
        return 0
    if len(sample.body[0].fields) != 2:
        return 0
    (nodes, edges), rows = map(int, first), len(pairs) - 1 + found.origin.skipped.get("bad", 0)
    if edges != rows and (edges <= nodes or (pairs[1:] == pairs[0, 1]).any()):
        return 0
    used = np.zeros(len(names), bool)
    used[pairs[1:]] = True
    if used.sum() > nodes or not all(map(_is_number, names)):
        return 0
    highest = max(map(int, names[used]))
    numbers_the_nodes = nodes == highest + ("0" in names)
    cut_short = edges > rows >= 10 and edges > nodes and name.lower().endswith(".edges")
    if highest > nodes or not (numbers_the_nodes or edges == rows or cut_short):
        return 0
    # Pivoter's suffix, or a second number too large to be a node, leaves no doubt.
    by_suffix = name.lower().endswith(".edges") and highest < nodes
    if edges == rows and (by_suffix or edges > nodes):
        return nodes
    if rows < 10 and not (numbers_the_nodes and edges == rows):
        return 0
    raise InputError(
        f'the first row, "{nodes} {edges}", may be an edge or the numbers of nodes and edges '
        f"({rows:,} rows follow it{', so it may be cut short' * (edges > rows)}). {_SETTLE}"
    )


def _is_number(text: str) -> bool:
    return text.isdecimal() and len(text) < 19


def _refuse_possible_header(found: Found, pairs: Edges, first: list[str]) -> None:
    """Refuse a first row of names that stands apart from a network that is otherwise joined up."""
    rest = pairs[1:]
    if len(rest) < 3 or first[0] == first[1] or np.isin(pairs[0], rest).any():
        return
    joined = (np.bincount(rest.ravel()) > 1)[rest].any(axis=1).mean()
    shapes = set(map(shape, found.texts[rest[:1000].ravel()]))
    if joined > 0.95 and shapes.isdisjoint(map(shape, first)):
        raise InputError(
            f"the first row, {first[0]!r} and {first[1]!r}, may be a header or an edge. {_SETTLE}"
        )
