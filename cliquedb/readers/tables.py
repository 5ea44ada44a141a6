"""Any library's table, or the cells of a file, behind one interface."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from operator import itemgetter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cliquedb.errors import InputError
from cliquedb.readers.names import node_text
from cliquedb.readers.values import Values

Array = NDArray[Any]
Mask = NDArray[np.bool_]


@dataclass(frozen=True)
class Table:
    """Columns that are fetched only when they are needed."""

    labels: Sequence[object] | None
    width: int
    column: Callable[[int, int | None], Array]
    """Takes a position, and how many rows to fetch if not all."""
    separator: str | None = None
    """In a text file, what stands between the fields: a space for any run of blanks."""
    places: NDArray[np.integer[Any]] | None = None
    """Each row's line in a text file, or its number, unless that is its position from 1."""
    is_graph: bool = False
    """Whether the first two columns are known to be the ends."""

    @property
    def header(self) -> list[str] | None:
        """The columns' names, unless they are mere numbers."""
        if self.labels is None or all(isinstance(label, int) for label in self.labels):
            return None
        return [str(label) for label in self.labels]

    def values(self, time_format: str | None) -> list[Values]:
        """The first values of each column."""
        return [Values(partial(self.texts, at), time_format) for at in range(self.width)]

    def texts(self, at: int, rows: int | None) -> list[str]:
        """A column as a file would have it."""
        column = self.column(at, rows)
        values = np.asarray(column)
        if self.separator is not None:
            return list(values.tolist())
        if values.dtype.kind in "mM":
            values = values.astype("M8[s]") if values.dtype.kind == "M" else values.view(np.int64)
        cells = values.tolist() if values.dtype.kind in "iuO" else values
        texts = [node_text(cell).encode(errors="replace").decode() for cell in cells]
        return ["" if gap else text for text, gap in zip(texts, missing(column), strict=True)]

    def take(self, rows: NDArray[np.intp]) -> Table:
        """Return the rows at these positions."""
        return replace(
            self,
            column=lambda at, count: self.column(at, None)[rows[:count]],
            places=rows + 1 if self.places is None else self.places[rows],
        )

    def place(self, row: int) -> str:
        """Say where a row is in the source."""
        number = row + 1 if self.places is None else self.places[row]
        return f"{'row' if self.separator is None else 'line'} {number}"

    def find(self, column: str | int) -> int:
        """Return the position of a column that a user gave by name, or by position from 1."""
        if isinstance(column, int) and self.labels is not None and column in self.labels:
            return list(self.labels).index(column)
        text, header = str(column).strip(), self.header or []
        number = text.removeprefix("column") if text not in header else text
        if number.isascii() and number.isdigit() and 1 <= int(number[:9]) <= self.width:
            return int(number[:9]) - 1
        for fold in (str.strip, lambda name: name.strip().casefold()):
            found = [at for at, name in enumerate(header) if fold(name) == fold(text)]
            if len(found) > 1:
                raise InputError(f"{len(found)} columns are called {text!r}. Give a position.")
            if found:
                return found[0]
        if self.is_graph:
            raise InputError(f"the edges have no attribute {text!r}; they have {header[2:]}.")
        names = f"{self.listing(range(self.width))}, or " if header else ""
        raise InputError(
            f"there is no column {text!r}. Give {names}a position from 1 to {self.width}."
        )

    def find_all(self, columns: str | int) -> list[int]:
        """Do as `find`, where ``a+b`` means both columns."""
        if isinstance(columns, str) and columns not in (self.header or ()):
            return list(map(self.find, columns.split("+")))
        return [self.find(columns)]

    def name(self, at: int) -> str:
        """What conditions and attributes call a column."""
        name = self.header[at].strip() if self.header else ""
        return name if name and not name.isdigit() else f"column{at + 1}"

    def listing(self, columns: Sequence[int]) -> str:
        """Name columns in a sentence."""
        header = self.header
        names = [
            repr(header[at][:40]) if header and header[at] else f"column {at + 1}"
            for at in columns[:12]
        ]
        return ", ".join(names) + (", ..." if len(columns) > 12 else "")

    def first_rows(self) -> str:
        """Show the header and three rows, indented, each on a new line."""
        columns = [self.texts(at, 3) for at in range(min(self.width, 40))]
        rows = [*([self.header] if self.header else []), *zip(*columns, strict=True)]
        lines = (" | ".join(row).rstrip(" |").replace("\n", " ") for row in rows)
        return "".join(f"\n    {line[:76]}{'...' if line[76:] else ''}" for line in lines)


def library_of(value: object) -> set[str]:
    """The packages that define a value's class and its bases, found without importing any."""
    return {kind.__module__.partition(".")[0].lstrip("_") for kind in type(value).__mro__}


def as_table(source: Any) -> Table:
    """Wrap a DataFrame, an Arrow table, a DuckDB relation, an array, or rows."""
    libraries = library_of(source)
    if "pandas" in libraries and hasattr(source, "columns"):
        return _from_frame(source)
    if "polars" in libraries and hasattr(source, "lazy"):
        frame = source.lazy().collect()
        return Table(frame.columns, frame.width, lambda at, n: _from_polars(frame[:n, at]))
    if "pyarrow" in libraries and hasattr(source, "schema"):
        table = source.read_all() if hasattr(source, "read_all") else source
        names = table.schema.names
        return Table(names, len(names), lambda at, rows: _from_arrow(table.column(at)[:rows]))
    if "duckdb" in libraries and hasattr(source, "project"):
        from cliquedb.store.outside import fetch_relation

        return of_columns(*fetch_relation(source))
    if isinstance(source, np.ndarray) and source.dtype.names:
        return of_columns(source.dtype.names, [source[name] for name in source.dtype.names])
    if isinstance(source, np.ndarray) and source.ndim == 2:
        return _from_matrix(source)
    if isinstance(source, dict):
        raise InputError("a dict could mean several things. Give a DataFrame, or pairs.")
    if isinstance(source, Iterable) and not isinstance(source, bytes):
        return _from_rows(source if isinstance(source, list) else list(source))
    raise InputError("expected a path, a table, an array, a graph, or pairs of nodes.")


def of_columns(labels: Sequence[object] | None, columns: Sequence[Array]) -> Table:
    """Wrap arrays."""
    return Table(labels, len(columns), lambda at, rows: columns[at][:rows])


def _from_frame(frame: Any) -> Table:
    """Wrap a pandas DataFrame. The levels of its index that have names are its last columns."""
    named = [at for at, name in enumerate(frame.index.names) if name not in (None, *frame.columns)]
    series = [frame.iloc[:, at] for at in range(frame.shape[1])]
    series += [frame.index.get_level_values(at).to_series() for at in named]
    labels = [*frame.columns, *(frame.index.names[at] for at in named)]
    return Table(labels, len(labels), lambda at, rows: _from_pandas(series[at].iloc[:rows]))


def _from_pandas(series: Any) -> Array:
    if hasattr(series.dtype, "pyarrow_dtype"):
        return _from_arrow(series.array.__arrow_array__())
    if getattr(series.dtype, "tz", None) is not None:
        series = series.dt.tz_convert(None)
    if series.dtype.kind in "iu" and series.hasnans:
        return np.ma.array(series.fillna(0).to_numpy(), mask=series.isna().to_numpy())
    return np.asarray(series.to_numpy())


def _from_polars(series: Any) -> Array:
    if str(series.dtype).endswith("Int128"):
        series = series.cast(str)
    if str(series.dtype) == "Time":
        series = series.dt.to_string("%H:%M:%S%.f")
    if str(series.dtype).startswith(("Struct", "Array")):
        return objects(series.to_list())
    if series.dtype.is_integer() and series.null_count():
        return np.ma.array(series.fill_null(0).to_numpy(), mask=series.is_null().to_numpy())
    return np.asarray(series.to_numpy())


def _from_arrow(column: Any) -> Array:
    if hasattr(column.type, "index_type"):
        column = column.cast(column.type.value_type)
    if str(column.type).startswith(("time32", "time64")):
        column = column.cast("string")
    if column.null_count and str(column.type).startswith(("int", "uint")):
        return np.ma.array(_from_arrow(column.fill_null(0)), mask=_from_arrow(column.is_null()))
    return np.asarray(column.to_numpy(zero_copy_only=False))


def _from_matrix(array: Array) -> Table:
    array = np.asarray(array) if isinstance(array, np.matrix) else array
    return of_columns(None, list(array.T))


def _from_rows(rows: list[Any]) -> Table:
    if not rows:
        return of_columns(None, [np.empty(0, np.int64)] * 2)
    types = set(map(type, rows))
    if all(issubclass(kind, Mapping) for kind in types):
        return of_records(rows)
    if any(issubclass(kind, str | bytes) or not issubclass(kind, Iterable) for kind in types):
        raise InputError("expected each row to be a pair of nodes, or a pair and a time.")
    labels = getattr(rows[0], "_fields", None)
    rows = rows if types <= {tuple, list} else list(map(tuple, rows))
    width = len(rows[0])
    if len(set(map(len, rows))) > 1:
        at = next(at for at, row in enumerate(rows) if len(row) != width)
        raise InputError(f"row {at + 1}: expected {width} values, found {len(rows[at])}.")
    table = Table(labels, width, lambda at, n: objects(map(itemgetter(at), rows[:n])))
    if width in (3, 4) and isinstance(rows[0][-1], Mapping):  # G.edges(data=True), with any keys
        records = [row[-1] if isinstance(row[-1], Mapping) else {} for row in rows]
        return with_ends(table.column, of_records(records))
    return table


def with_ends(ends: Callable[[int, int | None], Array], attributes: Table) -> Table:
    """Put the columns ``source`` and ``target`` before the attributes of a graph's edges."""
    labels = [f"{a}_" if a in ("source", "target") else str(a) for a in attributes.labels or ()]

    def column(at: int, rows: int | None) -> Array:
        return ends(at, rows) if at < 2 else attributes.column(at - 2, rows)

    return Table(["source", "target", *labels], len(labels) + 2, column, is_graph=True)


def of_records(rows: Sequence[Mapping[Any, object]]) -> Table:
    """Wrap rows that are dicts."""
    keys = list(dict.fromkeys(chain.from_iterable(rows)))
    return Table(keys, len(keys), lambda at, n: objects(row.get(keys[at]) for row in rows[:n]))


def objects(values: Iterable[object]) -> Array:
    """Hold Python values in an array, as they are."""
    return np.fromiter(values, object)


def missing(column: Array) -> Mask:
    """Mark the cells that hold nothing: null, None, NaN, NaT or empty text."""
    masked, values = np.ma.getmaskarray(column), np.asarray(column)
    if values.dtype.kind in "fmM":
        return np.asarray(masked | ~np.isfinite(values))
    if values.dtype.kind not in "OUT":
        return masked
    types = set(map(type, values)) if values.dtype == object else {str}
    if types <= {str, int}:
        return np.asarray(masked | (values == "")) if str in types else masked
    return np.asarray(masked | np.fromiter(map(_is_missing, values), bool, len(values)))


def _is_missing(value: object) -> bool:
    if isinstance(value, float | np.floating | np.datetime64):
        return bool(np.isnan(value))
    nothing = type(value).__name__ in ("NoneType", "NAType", "NaTType")
    return nothing or (isinstance(value, str) and not value)
