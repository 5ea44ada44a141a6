"""Reads tables that are in memory, a whole column at a time."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from operator import itemgetter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cliquedb import _core
from cliquedb.errors import InputError
from cliquedb.readers.columns import choose_columns
from cliquedb.readers.names import BATCH, node_text, number
from cliquedb.readers.options import ReadOptions
from cliquedb.readers.part import Part
from cliquedb.readers.values import SAMPLE_ROWS, Values
from cliquedb.times import SECOND, Clock, Ticks, time_text

Array = NDArray[Any]
Mask = NDArray[np.bool_]


@dataclass
class Table:
    """Any library's table, with columns fetched only when they are needed."""

    labels: Sequence[object] | None
    width: int
    column: Callable[[int, int | None], Array]
    """Takes a position, and how many rows to fetch if not all."""

    @property
    def header(self) -> list[str] | None:
        """The columns' names, unless they are mere numbers."""
        if self.labels is None or all(isinstance(label, int) for label in self.labels):
            return None
        return [str(label) for label in self.labels]

    def sample(self, time_format: str | None) -> list[Values]:
        """The first values of each column."""
        columns = (self.column(at, SAMPLE_ROWS) for at in range(self.width))
        return [Values(_sample_texts(column), time_format) for column in columns]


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
        return _of_columns(source.columns, list(fetch_relation(source).values()))
    if isinstance(source, np.ndarray) and source.dtype.names:
        return _of_columns(source.dtype.names, [source[name] for name in source.dtype.names])
    if isinstance(source, np.ndarray) and source.ndim == 2:
        return _from_matrix(source)
    if isinstance(source, dict):
        raise InputError("a dict could mean several things. Give a DataFrame, or pairs.")
    if isinstance(source, Iterable) and not isinstance(source, bytes):
        return _from_rows(source if isinstance(source, list) else list(source))
    raise InputError("expected a path, a table, an array, a graph, or pairs of nodes.")


def fetch_relation(relation: Any) -> dict[str, Array]:
    """Fetch a DuckDB relation's columns, as text where NumPy would round or refuse them."""
    import duckdb

    native = ("INT", "DOUBLE", "FLOAT", "DATE", "TIMESTAMP", "BOOLEAN")
    selected = []
    for at, kind in enumerate(map(str, relation.types), start=1):
        exact = any(word in kind for word in native) and not any(
            c in kind for c in ("HUGE", "(", "[")
        )
        selected.append(f"#{at}{'' if exact else '::varchar'} as c{at}")
    try:
        return dict(relation.project(", ".join(selected)).fetchnumpy())
    except duckdb.Error as error:
        raise InputError(f"cannot be read: {str(error).splitlines()[0]}") from None


def _of_columns(labels: Sequence[object] | None, columns: Sequence[Array]) -> Table:
    return Table(labels, len(columns), lambda at, rows: columns[at][:rows])


def _from_frame(frame: Any) -> Table:
    """Wrap a pandas DataFrame. The levels of its index that have names are its last columns."""
    named = [at for at, name in enumerate(frame.index.names) if name not in (None, *frame.columns)]
    series = [frame.iloc[:, at] for at in range(frame.shape[1])]
    series += [frame.index.get_level_values(at).to_series() for at in named]
    labels = [*frame.columns, *(frame.index.names[at] for at in named)]
    return Table(labels, len(labels), lambda at, rows: _from_pandas(series[at].iloc[:rows]))


def _from_pandas(series: Any) -> Array:
    if getattr(series.dtype, "tz", None) is not None:
        series = series.dt.tz_convert(None)
    if series.dtype.kind in "iu" and series.hasnans:
        return np.ma.array(series.fillna(0).to_numpy(), mask=series.isna().to_numpy())
    return np.asarray(series.to_numpy())


def _from_polars(series: Any) -> Array:
    if str(series.dtype).endswith("Int128"):
        series = series.cast(str)
    if series.dtype.is_integer() and series.null_count():
        return np.ma.array(series.fill_null(0).to_numpy(), mask=series.is_null().to_numpy())
    return np.asarray(series.to_numpy())


def _from_arrow(column: Any) -> Array:
    if hasattr(column.type, "index_type"):
        column = column.cast(column.type.value_type)
    if column.null_count and str(column.type).startswith(("int", "uint")):
        return np.ma.array(_from_arrow(column.fill_null(0)), mask=_from_arrow(column.is_null()))
    return np.asarray(column.to_numpy(zero_copy_only=False))


def _from_matrix(array: Array) -> Table:
    height, width = array.shape
    adjacency = (
        array.shape == (3, 3) and np.isin(array, (0, 1)).all() and not array.diagonal().any()
    )
    if adjacency or (width > 3 and height in (2, 3, width)):
        advice = "scipy.sparse.csr_array(array)" if height == width else "array.T"
        raise InputError(
            f"expected one row for each edge, found the shape {array.shape}. Pass {advice} if that "
            "is what it means, or else a DataFrame."
        )
    array = np.asarray(array) if isinstance(array, np.matrix) else array
    return _of_columns(None, [array[:, at] for at in range(width)])


def _from_rows(rows: list[Any]) -> Table:
    if not rows:
        return _of_columns(None, [np.empty(0, np.int64)] * 2)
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
    return Table(labels, width, lambda at, n: objects(map(itemgetter(at), rows[:n])))


def of_records(rows: list[Mapping[Any, object]]) -> Table:
    """Wrap rows that are dicts."""
    keys = list(dict.fromkeys(chain.from_iterable(rows)))
    return Table(keys, len(keys), lambda at, n: objects(row.get(keys[at]) for row in rows[:n]))


def objects(values: Iterable[object]) -> Array:
    """Hold Python values in an array, as they are."""
    return np.fromiter(values, object)


def read_table(table: Table, source: str, options: ReadOptions, timed: bool) -> Part:
    """Read the edges of a table."""
    options = _by_position(options, table.labels)
    sample = table.sample(options.time_format)
    choice = choose_columns(table.header, sample, options, timed)
    ends = [table.column(at, None) for at in choice.ends]
    named = ~(missing(ends[0]) | missing(ends[1]))
    refuse_bad(named, lambda row: "a node is missing", options)

    times, good = None, named
    if timed and choice.time:
        columns = [table.column(at, None) for at in choice.time]
        ticks, clock, has_time = read_times(columns, choice.dated, options)
        times, good = (ticks[named[has_time]], clock), named & has_time
    names, kept = _core.Names(), int(good.sum())
    pairs = np.empty((kept, 2), np.uint32)
    for side, column in enumerate(ends):
        pairs[:, side] = number(names, np.asarray(column if kept == len(good) else column[good]))
    skipped = Counter(bad=len(good) - kept)
    chosen = {"columns": choice.as_option()}
    return Part(
        source, names.texts(), pairs, times, chosen=chosen, skipped=skipped, notes=[choice.note]
    )


def _by_position(options: ReadOptions, labels: Sequence[object] | None) -> ReadOptions:
    """Let an integer that is one of a DataFrame's labels mean that column."""

    def position(column: Any) -> Any:
        is_label = isinstance(column, int) and labels is not None and column in labels
        return labels.index(column) + 1 if labels and is_label else column

    if options.columns is None:
        source, target, time = map(position, options.named_columns())
        return replace(options, source=source, target=target, time=time)
    if isinstance(options.columns, str):
        return options
    return replace(options, columns=list(map(position, options.columns)))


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


def refuse_bad(good: Mask, problem: Callable[[int], str], options: ReadOptions) -> None:
    """Stop at the first row that is not good, unless bad rows are to be skipped."""
    if not options.skip_bad_rows and not good.all():
        row = int(good.argmin())
        raise InputError(
            f"row {row + 1}: {problem(row)}. Fix the row, or pass skip_bad_rows=True "
            "(--skip-bad-rows) to leave such rows out."
        )


def read_times(
    columns: list[Array], dated: bool, options: ReadOptions
) -> tuple[Ticks, Clock, Mask]:
    """Return the ticks of the rows that have a time, their clock, and which rows those are."""
    column = columns[0]
    if len(columns) > 1:
        column = objects(map(" ".join, zip(*map(_texts, columns), strict=True)))
    kind, good = column.dtype.kind, ~missing(column)
    values = np.asarray(column)
    if kind in "mM":
        ticks, clock = _from_numpy_times(values[good])
    elif kind in "iu" and not dated and int(values.max(initial=0)) < 2**63:
        ticks, clock = values[good].astype(np.int64, copy=False), Clock()
    else:
        ticks, clock, good = _parse_times(column, dated, options.time_format)
    refuse_bad(good, lambda row: f"{str(column[row])[:80]!r} is not a time", options)
    return ticks, clock, good


def _from_numpy_times(values: Array) -> tuple[Ticks, Clock]:
    unit = np.datetime_data(values.dtype)[0]
    decimals = {"ms": 3, "us": 6, "ns": 9, "ps": 12, "fs": 15, "as": 18}.get(unit, 0)
    ticks = values.astype(f"{values.dtype.kind}8[{unit if decimals else 's'}]").view(np.int64)
    common = int(np.gcd.reduce(ticks, initial=10**decimals))
    spare = len(str(common)) - len(str(common).rstrip("0"))
    return ticks // 10**spare, Clock(decimals - spare, SECOND, values.dtype.kind == "M")


def _parse_times(column: Array, dated: bool, time_format: str | None) -> tuple[Ticks, Clock, Mask]:
    parser, good = _core.TimeColumn(time_format, dated), np.empty(len(column), bool)
    for start in range(0, len(column), BATCH):
        batch = column[start : start + BATCH]
        if batch.dtype == np.float64:
            good[start : start + BATCH] = parser.push_floats(np.ma.filled(batch, np.nan))
        else:
            good[start : start + BATCH] = parser.push_texts(_texts(batch))
    ticks, decimals = parser.finish()
    return ticks, Clock(decimals, SECOND if dated else None, dated), good


def _texts(column: Array) -> list[str]:
    if column.dtype.kind == "M":
        column = np.datetime_as_string(column, unit="auto")
    plain = column.dtype == object and set(map(type, column)) <= {str}
    return list(column) if plain else list(map(time_text, column))


def _sample_texts(column: Array) -> list[str]:
    values = np.asarray(column)[~missing(column)]
    if values.dtype.kind == "M":
        values = values.astype("M8[s]")
    elif values.dtype.kind == "m":
        values = values.view(np.int64)
    elif values.dtype.kind in "iu":
        values = values.tolist()
    return [node_text(value).encode(errors="replace").decode() for value in values]
