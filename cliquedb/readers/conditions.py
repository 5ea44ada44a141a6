"""Finds the rows that meet a user's SQL condition, which can reach nothing but those rows."""

import re
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from cliquedb.errors import ParameterError
from cliquedb.readers.choice import Choice
from cliquedb.readers.tables import Array, Mask, Table

_ROW = "cliquedb row"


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
    import duckdb

    from cliquedb.store.engine import sealed_instance

    data = {name: _scannable(fetch()) for name, fetch in columns.items() if is_used(name, where)}
    with sealed_instance() as instance, ThreadPoolExecutor(1) as worker:
        try:
            instance.execute("set timezone = 'UTC'")
            instance.register("rows", data | {_ROW: np.arange(rows)})
            relation = instance.table("rows").filter(duckdb.SQLExpression(where))
            # DuckDB does not always look for Ctrl-C, so this thread stays free to do so.
            found = worker.submit(relation.project(f'"{_ROW}"').fetchnumpy).result()[_ROW]
        except duckdb.Error as error:
            shown = [name for name in columns if not re.fullmatch(r"column\d+", name)]
            raise ParameterError(
                f"--where {where!r} failed: {str(error).splitlines()[0].rstrip('.!')}. The columns "
                f"are {', '.join((shown if len(shown) > 4 else list(columns))[:30])}."
            ) from None
        finally:
            instance.interrupt()
    kept = np.zeros(rows, bool)
    kept[found] = True
    return kept


def _scannable(column: Array) -> Array:
    """DuckDB takes masks on numbers, but None in text and NaT in dates."""
    if column.dtype.kind not in "OM":
        return column if np.ma.is_masked(column) else np.ascontiguousarray(column)
    nothing = None if column.dtype == object else np.datetime64("NaT")
    return np.where(np.ma.getmaskarray(column), np.array(nothing, column.dtype), np.asarray(column))
