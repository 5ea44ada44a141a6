"""Times are integer ticks; a network's clock says what they mean."""

import re
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cliquedb import _core
from cliquedb.errors import InputError, ParameterError

Ticks = NDArray[Any]
"""An int64 array, or an object array of Python integers (under 10**38) if any is wider."""

SECOND = 10**9
DAY = 86_400 * SECOND

UNITS = {
    "nanosecond": 1,
    "microsecond": 10**3,
    "millisecond": 10**6,
    "second": SECOND,
    "minute": 60 * SECOND,
    "hour": 3600 * SECOND,
    "day": DAY,
    "week": 7 * DAY,
    "month": 2_629_746 * SECOND,
    "year": 31_556_952 * SECOND,
}
"""Nanoseconds in each unit. Months and years have their mean Gregorian length."""

_SHORT_UNITS = {
    "ns": "nanosecond",
    "us": "microsecond",
    "µs": "microsecond",
    "ms": "millisecond",
    "s": "second",
    "sec": "second",
    "min": "minute",
    "h": "hour",
    "hr": "hour",
    "d": "day",
    "w": "week",
    "mo": "month",
    "y": "year",
    "yr": "year",
}
_SPAN_PART = re.compile(r"\s*(\d+\.?\d*|\.\d+)?\s*([^\W\d]+)[\s,]*")
_MAX_DIGITS = 38
# Mid-1979 to 2103. It leaves out small counters, and digits such as 20200131 or 202001312359.
_UNIX_SECONDS = (3e8, 4.2e9)


@dataclass(frozen=True)
class Clock:
    """The number that a source gave for a time is ``ticks / 10**decimals``."""

    decimals: int = 0
    unit_nanoseconds: int | None = None
    """The length of 1 in the source's numbers, or None if they only give an order."""
    dated: bool = False
    """Whether the numbers count from 1970-01-01 UTC. Dates are held as such seconds."""

    def to_ticks(self, moment: object) -> Fraction:
        """Convert a number as the source gave it, or a date, to ticks.

        Examples
        --------
        >>> Clock(0, SECOND, dated=True).to_ticks("1970-01-02")
        Fraction(86400, 1)
        """
        number, is_date = _parse(time_text(moment))
        if not is_date:
            return number * self._ticks_in_one
        if not self.dated:
            raise ParameterError(
                f"{moment} is a date, but this network's times are plain numbers. Give a number, "
                "or load it with --time-unit unix-seconds if they count from 1970."
            )
        return self._from_nanoseconds(number * SECOND)

    def moment_ticks(self, moment: object, first: int | None) -> Fraction:
        """Do as `to_ticks` does, but refuse a year or a day that would be taken for a number."""
        ticks, text = self.to_ticks(moment), time_text(moment).strip()
        digits = re.fullmatch(r"([12]\d{3})(?:(0\d|1[0-2])([0-3]\d)?)?", text)
        if self.dated and digits and first is not None and ticks < first:
            year, month, day = digits.groups("01")
            raise ParameterError(
                f"{text} would be read as {describe(self)}, which is before this network begins. "
                f"For a date, write {year}-{month}-{day}."
            )
        return ticks

    def span_ticks(self, span: object) -> Fraction:
        """Convert a positive length of time, or a difference of the source's numbers, to ticks.

        Examples
        --------
        >>> Clock(1, SECOND).span_ticks("1h 30min")
        Fraction(54000, 1)
        """
        if _core.time_kinds([str(span)], None) == ["number"]:
            ticks = self.to_ticks(span)
        else:
            nanoseconds = _span_nanoseconds(span)
            if self.unit_nanoseconds is None:
                raise ParameterError(
                    f"this network's times have no unit, so {span} cannot be measured in them. "
                    "Give a plain number, or load it with --time-unit, such as --time-unit seconds."
                )
            ticks = self._from_nanoseconds(nanoseconds)
        if ticks <= 0:
            raise ParameterError(f"a length of time must be positive, got {span}")
        return ticks

    def format(self, ticks: int) -> str:
        """Show a time to a person: a UTC date if times are dates, otherwise the exact number.

        Examples
        --------
        >>> Clock(1, SECOND, dated=True).format(15), Clock(2).format(-150)
        ('1970-01-01 00:00:01.5', '-1.5')
        """
        if self.dated and self.unit_nanoseconds is not None:
            places = self.decimals + 9
            seconds, rest = divmod(int(ticks) * self.unit_nanoseconds, 10**places)
            # Python's dates run from the year 1 to 9999.
            if -62_135_596_800 <= seconds < 253_402_300_800:
                moment = datetime(1970, 1, 1) + timedelta(seconds=seconds)
                return moment.isoformat(" ") + _decimal_text(rest, places)[1:]
        return _decimal_text(int(ticks), self.decimals)

    @property
    def _ticks_in_one(self) -> Fraction:
        return Fraction(10) ** self.decimals

    def _from_nanoseconds(self, nanoseconds: Fraction) -> Fraction:
        return nanoseconds * self._ticks_in_one / (self.unit_nanoseconds or 1)


def is_unix(number: float, unit: int) -> bool:
    """Whether a number of units, each of so many nanoseconds, is likely a Unix time."""
    return _UNIX_SECONDS[0] <= number * unit / SECOND <= _UNIX_SECONDS[1]


def epoch_unit(low: float, high: float) -> int | None:
    """Return the unit, in nanoseconds, in which numbers of this range are likely Unix times."""
    units = (SECOND, 10**6, 10**3, 1)
    return next((unit for unit in units if is_unix(low, unit) and is_unix(high, unit)), None)


def likely_clock(ticks: Ticks, decimals: int) -> Clock:
    """Return the clock of bare numbers. Among Unix times, 0 and -1 stand for "earlier"."""
    one = 10**decimals
    low, high = (int(ticks.min()), int(ticks.max())) if len(ticks) else (0, 0)
    if low in (0, -one) and epoch_unit(high / one, high / one):
        low = int(ticks[(ticks != 0) & (ticks != low)].min())
    unit = epoch_unit(low / one, high / one)
    return Clock(decimals, unit, unit is not None)


def unit_option(clock: Clock) -> str:
    """Return the value of ``--time-unit`` that names a clock's unit.

    Examples
    --------
    >>> unit_option(Clock(0, SECOND, dated=True)), unit_option(Clock())
    ('unix-seconds', 'none')
    """
    names = {length: f"{name}s" for name, length in UNITS.items()}
    return ("unix-" if clock.dated else "") + names.get(clock.unit_nanoseconds or 0, "none")


def calendar_months(span: object) -> int | None:
    """Return the months in a span of whole months or years, and None for any other span.

    Examples
    --------
    >>> calendar_months("2 years"), calendar_months("30 days")
    (24, None)
    """
    parts = span_parts(span) if isinstance(span, str) else None
    if not parts or any(unit not in ("month", "year") for _, unit in parts):
        return None
    months = Fraction(sum(count * (12 if unit == "year" else 1) for count, unit in parts))
    return int(months) if months > 0 and months.denominator == 1 else None


def merge_clocks(a: Clock, b: Clock) -> Clock:
    """Return a clock that holds the times of both exactly, in the unit of `a` where it can."""
    if a.dated != b.dated or (a.unit_nanoseconds is None) != (b.unit_nanoseconds is None):
        raise InputError(
            f"times that are {describe(a)} cannot be mixed with times that are {describe(b)}. "
            "If they are meant alike, read both with the same --time-unit."
        )
    for unit in (a.unit_nanoseconds, b.unit_nanoseconds, SECOND):
        for decimals in range(_MAX_DIGITS + 1):
            merged = Clock(decimals, unit, a.dated)
            if _factor(a, merged).denominator == _factor(b, merged).denominator == 1:
                return merged
    raise InputError(f"the times together need more than {_MAX_DIGITS} digits to stay exact.")


def rescale(ticks: Ticks, old: Clock, new: Clock) -> Ticks:
    """Express ticks on a clock that `merge_clocks` made from theirs."""
    factor = _factor(old, new)
    if factor.denominator != 1:
        raise ValueError(f"{new} is too coarse for the ticks of {old}")
    if factor == 1 or not len(ticks):
        return ticks
    widest = max(-int(ticks.min()), int(ticks.max()), 1) * factor.numerator
    if widest >= 10**_MAX_DIGITS:
        raise InputError(f"the times together need more than {_MAX_DIGITS} digits to stay exact.")
    return np.asarray(ticks.astype(np.int64 if widest < 2**63 else object) * factor.numerator)


def describe(clock: Clock) -> str:
    """Say in a few words what a clock's numbers are."""
    if clock.unit_nanoseconds is None:
        return "plain numbers"
    names = {length: f"{name}s" for name, length in UNITS.items()}
    unit = names.get(clock.unit_nanoseconds, f"steps of {clock.unit_nanoseconds} ns")
    return f"{unit} since 1970 (UTC)" if clock.dated else unit


def unit_name(word: str) -> str | None:
    """Return the key in `UNITS` for any spelling of a unit, such as ``ms`` or ``Days``."""
    word = word.lower()
    for spelling in (word, word.removesuffix("s")):
        if (name := _SHORT_UNITS.get(spelling, spelling)) in UNITS:
            return name
    return None


def time_text(value: object) -> str:
    """Write a Python number or date as a file would."""
    return value.isoformat() if isinstance(value, date) else str(value)


def _factor(old: Clock, new: Clock) -> Fraction:
    return new._from_nanoseconds((old.unit_nanoseconds or 1) / old._ticks_in_one)


def _parse(text: str) -> tuple[Fraction, bool]:
    """Return the number or the seconds since 1970, and whether it was a date."""
    [kind] = _core.time_kinds([text], None)
    column, dated = _core.TimeColumn(None, kind, None), kind == "date"
    if not column.push_texts([text])[0]:
        raise ParameterError(
            f"{text!r} is not a time. Give a number, or a date such as 2012-01-31."
        )
    try:
        ticks, decimals = column.finish()
    except InputError:
        plain = "2012-01-31" if dated else "1234.5"
        raise ParameterError(f"{text!r} has two readings. Write it like {plain}.") from None
    return Fraction(int(ticks[0]), 10**decimals), dated


def span_parts(span: str) -> list[tuple[Fraction, str]] | None:
    """Return each count in a length of time with its key in `UNITS`, or None if it is not one."""
    parts, position = [], 0
    while len(span) < 100 and (match := _SPAN_PART.match(span, position)):
        if (unit := unit_name(match[2])) is None:
            return None
        parts.append((Fraction(match[1] or 1), unit))
        position = match.end()
    return parts if position == len(span) else None


def _span_nanoseconds(span: object) -> Fraction:
    if isinstance(span, timedelta):
        # A pandas Timedelta has nanoseconds too.
        micro = (span.days * 86_400 + span.seconds) * 10**6 + span.microseconds
        return Fraction(micro * 1000 + getattr(span, "nanoseconds", 0))
    parts = span_parts(str(span))
    if not parts:
        raise ParameterError(
            f"{str(span)!r} is not a length of time. "
            'Give a number, or a number and a unit such as "30 days" or "12h".'
        )
    return Fraction(sum(count * UNITS[unit] for count, unit in parts))


def _decimal_text(ticks: int, decimals: int) -> str:
    whole, rest = divmod(abs(ticks), 10**decimals)
    fraction = f".{rest:0{decimals}d}".rstrip("0") if rest else ""
    return f"{'-' if ticks < 0 else ''}{whole}{fraction}"
