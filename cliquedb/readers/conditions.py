"""Finds the rows that meet a user's SQL condition, which can reach nothing but those rows."""

import re
from collections.abc import Callable, Mapping

import numpy as np

from cliquedb.errors import ParameterError, QueryError
from cliquedb.readers.choice import Choice
from cliquedb.readers.tables import Array, Mask, Table


def is_used(name: str, where: str) -> bool:
    """Whether a condition may refer to a column, by its name, its position or a pattern."""
    by_name = r"(?<!\w)" + re.escape(name.replace('"', '""')) + r"(?!\w)"
    return re.search(rf"{by_name}|#\d|columns\s*\(", where, re.IGNORECASE) is not None


def column_names(table: Table, choice: Choice) -> dict[str, int]:
    """Name each column by its header and its position, and some also by their meaning."""
    meant = {"source": choice.ends[0], "target": choice.ends[1], "weight": choice.weight}
    meant["time"] = choice.time[0] if choice.time else None
    columns = range(table.width)
    names = [*((table.name(at), at) for at in columns), *meant.items()]
    unique: dict[str, tuple[str, int]] = {}
    for name, at in (*names, *((f"column{at + 1}", at) for at in columns)):
        if at is not None:
            unique.setdefault(name.lower(), (name, at))
    return dict(unique.values())


def matching(where: str, columns: Mapping[str, Callable[[], Array]], rows: int) -> Mask:
    """Mark the rows for which the condition is true. Only the columns that it uses are fetched."""
    from cliquedb.store.outside import rows_where

    kept = np.zeros(rows, bool)
    used = {name: fetch() for name, fetch in columns.items() if is_used(name, where)}
    try:
        kept[rows_where(where, used, rows)] = True
    except QueryError as error:
        named = [name for name in columns if not re.fullmatch(r"column\d+", name)]
        shown = ", ".join((named if len(named) > 4 else list(columns))[:30])
        raise ParameterError(
            f"--where {where!r} failed: {error}. The columns are {shown}."
        ) from None
    return kept
