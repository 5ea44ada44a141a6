"""Moves rows between Python and DuckDB, with no integer rounded on the way."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import duckdb
import numpy as np
from numpy.typing import NDArray

from cliquedb import progress
from cliquedb.errors import QueryError
from cliquedb.store.connection import Connection, Store
from cliquedb.text import integer_text, parse_integer

if TYPE_CHECKING:
    import pandas as pd


_WIDE_INTEGERS = ("BIGNUM", "HUGEINT", "UHUGEINT")
_POLL_SECONDS = 0.1


@dataclass(frozen=True)
class Rows:
    """A table as plain Python values, for where importing pandas would take too long."""

    columns: list[str]
    rows: list[tuple[Any, ...]]

    def records(self) -> list[dict[str, Any]]:
        """Return each row as a dictionary."""
        return [dict(zip(self.columns, row, strict=True)) for row in self.rows]


def insert(connection: Connection, table: str, **columns: object) -> None:
    """Insert arrays as columns, with any other value repeated down its column.

    A masked entry is NULL. Integers past 64 bits come as object arrays.
    """
    arrays = {name: _scannable(v) for name, v in columns.items() if isinstance(v, np.ndarray)}
    constants = [_bindable(value) for name, value in columns.items() if name not in arrays]
    selected = ", ".join(f'"{name}"' if name in arrays else "?" for name in columns)
    names = ", ".join(f'"{name}"' for name in columns)
    statement = f"insert into {table} ({names}) select {selected}"
    if not arrays:
        connection.execute(statement, constants)
    elif len(next(iter(arrays.values()))):
        connection.register("inserted_columns", arrays)
        connection.execute(f"{statement} from inserted_columns", constants)
        connection.unregister("inserted_columns")
        arrays.clear()  # DuckDB keeps the dictionary until the transaction ends.


def _scannable(column: NDArray[Any]) -> NDArray[Any]:
    if column.dtype == object and len(column) and not isinstance(np.asarray(column)[0], str):
        texts = np.array([integer_text(value) for value in np.asarray(column)], dtype=object)
        texts[np.ma.getmaskarray(column) if hasattr(column, "mask") else []] = None
        return texts
    return column


def _bindable(value: object) -> object:
    return integer_text(value) if isinstance(value, int) and abs(value) >= 2**63 else value


def fetch_rows(connection: Connection, query: str, parameters: Sequence[object] = ()) -> Rows:
    """Run a query and return Python values."""
    relation, names, wide = _portable(connection, query, parameters)
    rows = relation.fetchall()
    if wide and rows:
        columns: list[Sequence[Any]] = list(zip(*rows, strict=True))
        for position in wide:
            columns[position] = [text and parse_integer(text) for text in columns[position]]
        rows = list(zip(*columns, strict=True))
    return Rows(names, rows)


def fetch_frame(
    connection: Connection, query: str, parameters: Sequence[object] = ()
) -> pd.DataFrame:
    """Run a query and return a DataFrame, with wide integers as in `integer_column`."""
    relation, names, wide = _portable(connection, query, parameters)
    frame: pd.DataFrame = relation.df()
    for position in wide:
        texts = frame.iloc[:, position].tolist()
        values = [parse_integer(text) if isinstance(text, str) else None for text in texts]
        frame[frame.columns[position]] = integer_column(values)
    frame.columns = names
    return frame


def integer_column(values: Sequence[int | float | None]) -> pd.Series[Any]:
    """Hold integers as int64 if even their sum fits, and otherwise as Python's own."""
    import pandas as pd

    integers = [value for value in values if isinstance(value, int)]
    fits = len(integers) == len(values) and sum(map(abs, integers)) < 2**63
    return pd.Series(values, dtype=np.int64 if fits else object)


def _portable(
    connection: Connection, query: str, parameters: Sequence[object]
) -> tuple[duckdb.DuckDBPyRelation, list[str], list[int]]:
    """Cast what the client would round or refuse. Also return where the wide integers are."""
    relation = connection.sql(query, params=list(parameters) or None)
    kinds = [str(kind) for kind in relation.types]
    casts: Mapping[str, str] = {
        **dict.fromkeys(_WIDE_INTEGERS, "#{}::varchar"),
        "TIMESTAMP WITH TIME ZONE": "timezone('UTC', #{})",
    }
    wide = [position for position, kind in enumerate(kinds) if kind in _WIDE_INTEGERS]
    if not casts.keys() & kinds:
        return relation, relation.columns, wide
    selected = (
        casts.get(kind, "#{}").format(at) + f" as c{at}" for at, kind in enumerate(kinds, 1)
    )
    return relation.project(", ".join(selected)), relation.columns, wide


def run_for_user[T](
    store: Store,
    fetch: Callable[[Connection, str, Sequence[object]], T],
    query: str,
    parameters: Sequence[object],
) -> T:
    """Run a user's query, which may be wrong, may try to write, and may never end."""
    with store.reading(sealed=True) as connection, ThreadPoolExecutor(1) as worker:
        try:
            _require_reading(connection, query)
            connection.execute("set session timezone = 'UTC'")
            # DuckDB does not always look for Ctrl-C, so this thread stays free to do so. On
            # Windows it can only between waits.
            with progress.task("Running the query"):
                running = worker.submit(fetch, connection, query, parameters)
                while not wait([running], timeout=_POLL_SECONDS).done:
                    pass
                return running.result()
        except duckdb.PermissionException:
            raise QueryError(
                "SQL here sees only the database, and cannot read or write files. Use load and "
                "export for that, or a DuckDB client of your own."
            ) from None
        except duckdb.Error as error:
            raise QueryError(str(error)) from None
        except (OverflowError, ValueError) as error:
            raise QueryError(
                f"Python cannot hold a value in the result ({error}). Cast it to text with "
                "::varchar."
            ) from None
        finally:
            connection.interrupt()


def _require_reading(connection: Connection, query: str) -> None:
    """Refuse all but one query."""
    # PIVOT, and what EXPLAIN explains, are queries if they can stand as subqueries.
    inner = re.sub(r"^\s*explain(\s+analyze)?\b|[\s;]+$", "", query, flags=re.IGNORECASE)
    statements = connection.extract_statements(query)
    if [statement.type for statement in statements] != [duckdb.StatementType.SELECT]:
        try:
            connection.extract_statements(f"from (\n{inner}\n)")
        except duckdb.ParserException:
            raise QueryError(
                "give one query, such as a SELECT. SQL here cannot change the database or write "
                "files; use load, drop and export for that."
            ) from None
    if connection.execute("select current_setting('enable_external_access')").fetchall()[0][0]:
        _require_plain(connection, inner)


def _require_plain(connection: Connection, query: str) -> None:
    """Allow only tables and views in the user's own instance, which is not ours to seal."""
    [(tree,)] = connection.execute("select json_serialize_sql(?)", [query]).fetchall()
    if re.search(r'^{"error":true|"type":"(TABLE_FUNCTION|\w+_QUERY_NODE)"', tree):
        raise QueryError(
            "while a DuckDB connection of your own has the file open, a query here can read only "
            "tables and views. Close that connection, or run the query on it."
        )
