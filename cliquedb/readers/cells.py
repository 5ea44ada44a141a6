"""Turns a whole column into what its cells stand for: times, signs, or typed values."""

import re
from contextlib import suppress

import numpy as np

from cliquedb import _core
from cliquedb.errors import InputError
from cliquedb.readers.names import BATCH, distinct, node_text
from cliquedb.readers.tables import Array, Mask, missing, objects
from cliquedb.readers.values import NO_VALUE
from cliquedb.times import SECOND, Clock, Ticks, time_text

_CODE = re.compile(r"[+-]?0\d.*|\d{19,}|.*_.*", re.DOTALL)
"""Digits that would lose something as a number."""


def clock_for(kind: str, decimals: int) -> Clock:
    """Return the clock of times of this `Values.kind`. Plain numbers have no unit yet."""
    return Clock(decimals, SECOND if kind in ("date", "clock") else None, kind == "date")


def one_column(parts: list[Array]) -> Array:
    """Join the parts of a time with spaces."""
    if len(parts) == 1:
        return parts[0]
    return objects(map(" ".join, zip(*map(_time_texts, parts), strict=True)))


def read_times(
    column: Array, kind: str, time_format: str | None, separator: str | None = None
) -> tuple[Ticks, Clock, Mask]:
    """Return the ticks of the rows that have a time, their clock, and which rows those are."""
    values, good = np.asarray(column), ~missing(column)
    if values.dtype.kind in "mM":
        return *_from_numpy_times(values[good]), good
    if values.dtype.kind in "iu" and kind != "date" and int(values.max(initial=0)) < 2**63:
        return values[good].astype(np.int64, copy=False), Clock(), good
    parser = _core.TimeColumn(time_format, kind, separator)
    for start in range(0, len(column), BATCH):
        batch = column[start : start + BATCH]
        if batch.dtype == np.float64:
            good[start : start + BATCH] = parser.push_floats(np.ma.filled(batch, np.nan))
        else:
            good[start : start + BATCH] = parser.push_texts(_time_texts(batch))
    ticks, decimals = parser.finish()
    return ticks, clock_for(kind, decimals), good


def _from_numpy_times(values: Array) -> tuple[Ticks, Clock]:
    unit = np.datetime_data(values.dtype)[0]
    decimals = {"ms": 3, "us": 6, "ns": 9, "ps": 12, "fs": 15, "as": 18}.get(unit, 0)
    ticks = values.astype(f"{values.dtype.kind}8[{unit if decimals else 's'}]").view(np.int64)
    common = int(np.gcd.reduce(ticks, initial=10**decimals))
    spare = len(str(common)) - len(str(common).rstrip("0"))
    return ticks // 10**spare, Clock(decimals - spare, SECOND, values.dtype.kind == "M")


def _time_texts(column: Array) -> list[str]:
    if column.dtype.kind == "M":
        column = np.datetime_as_string(column, unit="auto")
    plain = column.dtype == object and set(map(type, column)) <= {str}
    return list(column) if plain else list(map(time_text, column))


def signs(column: Array) -> Array:
    """Return -1, 0 or 1 for each weight. A missing one counts as positive."""
    if column.dtype.kind in "iuf":
        weights = np.where(missing(column), 1, np.asarray(column))
        return np.asarray(np.sign(weights))
    return _core.signs(_time_texts(column))


def typed(column: Array, dates: bool = False, time_format: str | None = None) -> Array:
    """Return integers, floats or text, masked where missing; with `dates`, also dates.

    Examples
    --------
    >>> typed(objects(["2,5", "NA", "1"])).tolist(), typed(objects(["007", "7"])).tolist()
    ([2.5, None, 1.0], ['007', '7'])
    """
    values, gaps = np.asarray(column), missing(column)
    kind = values.dtype.kind
    if kind in "bi" or (kind == "u" and int(values.max(initial=0)) < 2**63):
        return np.ma.masked_array(values.astype(np.int64), gaps)
    if kind == "f" or (kind == "M" and dates):
        return np.ma.masked_array(values.astype("f8" if kind == "f" else "M8[ns]"), gaps)
    cells = _time_texts(values) if kind == "M" else values
    if kind != "O" or not set(map(type, values)) <= {str}:
        cells = list(map(node_text, cells))
    texts, places = distinct(cells)
    # What lies under a gap may be the same as a real value elsewhere.
    known = np.bincount(places[~gaps], minlength=len(texts)) > 0
    known &= np.array([text not in NO_VALUE for text in texts], bool)
    parsed = _parsed(texts[known].tolist(), dates, time_format)
    if parsed is None:
        return np.ma.masked_array(texts[places], gaps)
    filled = np.zeros(len(texts), parsed.dtype)
    filled[known] = parsed
    return np.ma.masked_array(filled[places], gaps | ~known[places])


def _parsed(texts: list[str], dates: bool, time_format: str | None) -> Array | None:
    """Return the texts as numbers or dates, if all are and nothing is lost by it."""
    kinds = set(_core.time_kinds(texts, time_format if dates else None))
    with suppress(InputError):
        if dates and kinds == {"date"}:
            ticks, clock, _ = read_times(objects(texts), "date", time_format)
            micro = ticks.astype(object) * 10**6 // 10**clock.decimals
            return np.asarray(micro.astype(np.int64).view("M8[us]"))
        if set(_core.time_kinds(texts, None)) - {"number"} or any(map(_CODE.fullmatch, texts)):
            return None
        for number in (int, float):
            try:
                return np.fromiter(map(number, texts), number, len(texts))
            except OverflowError:
                return None  # A float would round such long ids.
            except ValueError:
                continue
        ticks, clock, good = read_times(objects(texts), "number", None)
        if good.all():
            return np.asarray((ticks.astype(object) / 10**clock.decimals).astype(float))
    return None
