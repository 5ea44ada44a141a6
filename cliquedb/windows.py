"""Where a network's events are cut into sliding windows.

A window runs from its start up to, but not including, its end. It holds each pair that has an event
in it, or a spell that overlaps it.
"""

import calendar
import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Context, Decimal
from fractions import Fraction
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cliquedb import times
from cliquedb.errors import LimitError, ParameterError
from cliquedb.times import DAY, UNITS, Clock, Ticks

MAX_WINDOWS = 500_000
_EVENTS = re.compile(r"\s*(\d[\d,_]*)\s*events?\s*", re.IGNORECASE)
_EPOCH = date(1970, 1, 1)
_ROUND = {
    "second": (1, 2, 5, 10, 30),
    "minute": (1, 2, 5, 10, 30),
    "hour": (1, 2, 4, 6, 12),
    "day": (1, 2, 7, 14),
    "month": (1, 2, 3, 6),
    "year": (1, 2, 5, 10, 20, 50, 100),
}

Positions = NDArray[np.uint32]


class Span(NamedTuple):
    """One window, in ticks."""

    start: Fraction
    end: Fraction
    events: tuple[int, int] | None = None
    """If it is a number of events, its first and its last. Its end is then the last one's time."""


@dataclass(frozen=True)
class Windows:
    """Windows in order, and those that each event is in: from `first` up to, but not, `last`."""

    spans: list[Span]
    partial: list[bool]
    """Whether each runs past the last event."""
    first: Positions
    last: Positions


def slide(clock: Clock, ticks: Ticks, ends: Ticks | None, width: object, step: object) -> Windows:
    """Cut events, with the `ends` of any spells, into windows that advance by a step."""
    step = width if step is None else step
    counts = [_event_count(each) for each in (width, step)]
    if counts.count(None) == 1:
        raise ParameterError('give --window and --every both in events ("500 events") or in time')
    if not len(ticks):
        raise ParameterError("this network has no events, so it has no windows")
    if counts[0] and counts[1]:
        return _by_events(ticks, counts[0], counts[1])
    latest = int(ticks.max())
    if ends is not None:
        latest = max(latest, int(np.ma.filled(ends, latest).max()) - 1)
    starts = _starts(clock, _origin(clock, int(ticks.min()), step), latest, step)
    stops = _later(clock, starts, width)
    first = np.searchsorted(_array(map(math.ceil, stops)), ticks, side="right")
    last = np.searchsorted(_array(map(math.ceil, starts)), ticks, side="right")
    if ends is not None:
        lasting = np.searchsorted(_array(map(math.floor, starts)), np.ma.getdata(ends))
        lasting[np.ma.getdata(ends) <= ticks] = 0
        last = np.where(np.ma.getmaskarray(ends), len(starts), np.maximum(last, lasting))
    partial = [stop > latest for stop in stops]
    return Windows(
        list(map(Span, starts, stops, strict=True)),
        partial,
        first.astype(np.uint32),
        last.astype(np.uint32),
    )


def check(width: object) -> None:
    """Refuse what could be no network's width."""
    slide(Clock(0, times.SECOND), np.zeros(1, np.int64), None, width, None)


def label(width: object) -> str:
    """Write a width or a step as the views name it, however it was spelled.

    Examples
    --------
    >>> label("28d"), label(timedelta(28)), label("1h 30min"), label("500  events")
    ('28 days', '28 days', '1 hour 30 minutes', '500 events')
    """
    text = " ".join(str(width).removesuffix(", 0:00:00").removesuffix(" 00:00:00").split())
    parts = times.span_parts(text) or []
    return " ".join(f"{float(n):.15g} {unit}{'s' * (n != 1)}" for n, unit in parts) or text


def round_width(clock: Clock, span: int, windows: int) -> str:
    """Return a round width that cuts a span of ticks into about so many windows.

    Examples
    --------
    >>> round_width(Clock(0, DAY), 800, 20), round_width(Clock(), 900, 20)
    ('1 month', '50')
    """
    wanted = max(span / windows, 1) / 10**clock.decimals
    power = math.floor(math.log10(wanted))
    lengths = {f"{Decimal(f'{n}e{power}'):f}": n * 10.0**power for n in (1, 2, 5, 10)}
    if (unit := clock.unit_nanoseconds) and UNITS["second"] <= wanted * unit <= 99 * UNITS["year"]:
        lengths = {
            label(f"{n} {name}"): n * UNITS[name] / unit
            for name, multiples in _ROUND.items()
            for n in multiples
        }
    return min(lengths, key=lambda text: abs(math.log(lengths[text] / wanted)))


def time_text(clock: Clock, ticks: Fraction) -> str:
    """Write a window's start or end as the source would."""
    exact = Context(prec=50)
    return f"{exact.divide(ticks.numerator, ticks.denominator * 10**clock.decimals):f}"


def _event_count(width: object) -> int | None:
    if not (match := _EVENTS.fullmatch(str(width))):
        return None
    if not (count := int(re.sub(r"\D", "", match[1])[:20])):
        raise ParameterError(f"a window and its step need at least one event, got {width}")
    return count


def _by_events(ticks: Ticks, width: int, step: int) -> Windows:
    total = len(ticks)
    _check_count(-(-total // step))
    order, starts = np.argsort(ticks, kind="stable"), np.arange(0, total, min(step, total))
    stops = starts + min(width, total + 1)
    firsts, lasts = order[starts].tolist(), order[np.minimum(stops, total) - 1].tolist()
    spans = [
        Span(Fraction(int(ticks[first])), Fraction(int(ticks[last])), (first, last))
        for first, last in zip(firsts, lasts, strict=True)
    ]
    place = np.argsort(order)
    first, last = (np.searchsorted(at, place, "right").astype(np.uint32) for at in (stops, starts))
    return Windows(spans, (stops > total).tolist(), first, last)


def _origin(clock: Clock, first: int, step: object) -> Fraction:
    """Round the first event's time down to the calendar unit of the step, if times are dates."""
    if isinstance(step, timedelta):
        names = ("day", "hour", "minute", "second")
        units = [u for u in names if clock.span_ticks(step) % clock.span_ticks(u) == 0][:1]
    else:
        units = [unit for _, unit in times.span_parts(str(step)) or []]
    if not (clock.dated and units):
        return Fraction(first)
    unit = min(units, key=UNITS.__getitem__)
    length = clock.span_ticks(unit if UNITS[unit] < DAY else "day")
    if unit not in ("month", "year"):
        return first // length * length
    day = _date(first // length)
    return (day.replace(month=1 if unit == "year" else day.month, day=1) - _EPOCH).days * length


def _starts(clock: Clock, origin: Fraction, latest: int, step: object) -> list[Fraction]:
    length = clock.span_ticks(step)
    count = _check_count((latest - origin) // length + 1)
    if not (clock.dated and (months := times.calendar_months(step))):
        return [origin + at * length for at in range(count)]
    day = clock.span_ticks("day")
    starts = (_add_months(origin, at * months, day) for at in range(count + 1))
    return [start for start in starts if start <= latest]


def _later(clock: Clock, starts: list[Fraction], width: object) -> list[Fraction]:
    if not (clock.dated and (months := times.calendar_months(width))):
        length = clock.span_ticks(width)
        return [start + length for start in starts]
    day = clock.span_ticks("day")
    # A short month would otherwise end a later window sooner.
    return list(accumulate((_add_months(start, months, day) for start in starts), max))


def _add_months(ticks: Fraction, months: int, day: Fraction) -> Fraction:
    days, rest = divmod(ticks, day)
    then = _date(days)
    year, month = divmod(then.year * 12 + then.month - 1 + months, 12)
    if year > date.max.year:
        return ((date.max - _EPOCH).days + 1) * day
    later = date(year, month + 1, min(then.day, calendar.monthrange(year, month + 1)[1]))
    return (later - _EPOCH).days * day + rest


def _date(days: int) -> date:
    try:
        return _EPOCH + timedelta(days)
    except OverflowError:
        raise ParameterError("these times are outside the calendar. Check --time-unit.") from None


def _check_count(count: int) -> int:
    if count > MAX_WINDOWS:
        raise LimitError(
            f"that makes {count:,} windows, and the limit is {MAX_WINDOWS:,}. "
            "Choose a longer --every."
        )
    return count


def _array(rising: Iterator[int]) -> Ticks:
    values = list(rising)
    return np.array(values, np.int64 if max(-values[0], values[-1]) < 2**63 else object)
