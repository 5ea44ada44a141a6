"""Turns groups into the pairs of their members."""

import re
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from cliquedb.errors import LimitError
from cliquedb.readers.tables import Array, missing, objects

MAX_PAIRS = 100_000_000
"""The most rows that groups may turn into."""

Positions = NDArray[np.intp]

_BRACKETED = re.compile(r"c?[\[({](.*)[\])}]", re.DOTALL)


def split_cells(columns: list[Array], separator: str | None) -> tuple[Positions, Array]:
    """Return the items in some columns' cells, row by row, and the row of each."""
    rows, items = [], []
    for column in columns:
        filled = np.flatnonzero(~missing(column))
        cells = np.asarray(column)[filled]
        if cells.dtype.kind in "OU" and (separator or set(map(type, cells)) - {str, int}):
            lists = [_items(cell, separator) for cell in cells.tolist()]
            filled = np.repeat(filled, np.fromiter(map(len, lists), np.intp))
            cells = objects(chain.from_iterable(lists))
        rows.append(filled)
        items.append(cells if len(columns) == 1 else cells.astype(object))
    order = np.argsort(np.concatenate(rows), kind="stable")
    return np.concatenate(rows)[order], np.concatenate(items)[order]


def _items(cell: object, separator: str | None) -> list[object]:
    if isinstance(cell, set | frozenset):
        return sorted(cell, key=str)
    if isinstance(cell, list | tuple | np.ndarray):
        return [item for item in cell if item is not None and item is not np.ma.masked]
    if not isinstance(cell, str) or separator is None:
        return [cell]
    # A list as Python, JSON or R prints it, or one whose quoted names may hold the separator.
    inner = _BRACKETED.fullmatch(cell)
    if inner and not re.search(r"[\[({]", inner[1]):
        pattern = rf"""(?:\s*'[^']*'(?!\w)|"[^"]*"|(?!{re.escape(separator)}).)+"""
        parts = [
            re.sub(r"""^(['"])(.*)\1$""", r"\2", p.strip()) for p in re.findall(pattern, inner[1])
        ]
    elif '"' in cell:
        parts = re.findall(rf'(?:"[^"]*"|(?!{re.escape(separator)}).)+', cell)
    else:
        parts = cell.split() if separator == " " else cell.split(separator)
    return [part for part in map(str.strip, parts) if part]


def memberships(groups: Positions, nodes: NDArray[np.uint32]) -> Positions:
    """Return the positions at which a group first has each node, ordered by group."""
    order = np.argsort(groups, kind="stable")
    keys = groups[order].astype(np.uint64) << np.uint64(32) | nodes[order]
    ordered = np.sort(keys)
    if (ordered[1:] != ordered[:-1]).all():
        return order
    return order[np.sort(np.unique(keys, return_index=True)[1])]


def all_pairs(sizes: Positions) -> tuple[Positions, Positions]:
    """Return the positions of each two members, where groups of these sizes follow each other.

    Examples
    --------
    >>> np.transpose(all_pairs(np.array([3, 1, 2]))).tolist()
    [[0, 1], [0, 2], [1, 2], [4, 5]]
    """
    _check_limit(sizes)
    members = np.arange(sizes.sum())
    later = np.repeat(np.cumsum(sizes), sizes) - members - 1
    first = np.repeat(members, later)
    return first, np.arange(len(first)) + np.repeat(members + 1 - (np.cumsum(later) - later), later)


def _check_limit(sizes: Positions) -> None:
    distinct, counts = np.unique(sizes, return_counts=True)
    running = np.cumsum(counts * (distinct * (distinct - 1.0) / 2))
    if len(running) and running[-1] > MAX_PAIRS:
        fitting = distinct[running > MAX_PAIRS][0] - 1
        raise LimitError(
            f"the groups make {running[-1]:,.0f} pairs, and the limit is {MAX_PAIRS:,}. The "
            f"largest has {distinct[-1]:,} members. Leave the large ones out with "
            f"--max-group-size {min(fitting, int((2 * MAX_PAIRS) ** 0.5))} or less."
        )
