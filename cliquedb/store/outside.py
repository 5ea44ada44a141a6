"""Has DuckDB read and filter rows that are not in a database."""

import glob
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import duckdb
import numpy as np
from numpy.typing import NDArray

from cliquedb.errors import InputError, QueryError
from cliquedb.store import engine
from cliquedb.text import integer_text

Array = NDArray[Any]

_NATIVE = ("INT", "DOUBLE", "FLOAT", "DATE", "TIMESTAMP", "BOOLEAN", "VARCHAR[]")
_ROW = "cliquedb row"


def fetch_relation(relation: Any) -> tuple[list[str], list[Array]]:
    """Return a relation's names and columns: as text, where NumPy would round or refuse them."""
    selected = []
    for at, kind in enumerate(map(str, relation.types), start=1):
        exact = any(word in kind for word in _NATIVE) and "HUGE" not in kind and "(" not in kind
        selected.append(f"#{at}{'' if exact else '::varchar'} as c{at}")
    try:
        return relation.columns, list(relation.project(", ".join(selected)).fetchnumpy().values())
    except duckdb.Error as error:
        raise InputError(f"cannot be read: {str(error).splitlines()[0]}") from None


def fetch_parquet(path: Path) -> tuple[list[str], list[Array]]:
    """Do the same for a Parquet file, whose times keep their nanoseconds."""
    scan = "from read_parquet(?, hive_partitioning = false, int96_as = 'timestamp_ns')"
    with engine.start() as instance:
        try:
            return fetch_relation(instance.sql(scan, params=[glob.escape(str(path.resolve()))]))
        except (duckdb.Error, UnicodeError) as error:
            problem = str(error).splitlines()[0]
            raise InputError(f"the Parquet file cannot be read ({problem}).") from None


def rows_where(condition: str, columns: Mapping[str, Array], rows: int) -> Array:
    """Return the positions of the rows that meet a user's condition, which can reach no more."""
    data = {name: scannable(column) for name, column in columns.items()}
    with engine.sealed_instance() as instance, ThreadPoolExecutor(1) as worker:
        try:
            instance.execute("set timezone = 'UTC'")
            instance.register("rows", data | {_ROW: np.arange(rows)})
            relation = instance.table("rows").filter(duckdb.SQLExpression(condition))
            # DuckDB does not always look for Ctrl-C, so this thread stays free to do so.
            return np.asarray(
                worker.submit(relation.project(f'"{_ROW}"').fetchnumpy).result()[_ROW]
            )
        except duckdb.Error as error:
            raise QueryError(str(error).splitlines()[0].rstrip(".!")) from None
        finally:
            instance.interrupt()


def scannable(column: Array) -> Array:
    """DuckDB takes objects only as text, and gaps as masks on numbers, None in text, or NaT."""
    if column.dtype.kind == "M":
        return np.asarray(np.ma.filled(column, np.datetime64("NaT", "s")))
    if column.dtype != object:
        return column if np.ma.is_masked(column) else np.ascontiguousarray(column)
    if not np.ma.is_masked(column) and (not len(column) or isinstance(column[0], str)):
        return np.asarray(column)
    return np.array([integer_text(v) if isinstance(v, int) else v for v in column.tolist()], object)
