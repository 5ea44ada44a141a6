"""Decides what numeric times count."""

from dataclasses import replace

import numpy as np

from cliquedb.editing import noted
from cliquedb.errors import InputError
from cliquedb.events import Events
from cliquedb.readers.options import ReadOptions
from cliquedb.times import SECOND, Clock, Ticks, describe, is_unix, likely_clock

_SERIAL_OF_1970 = 25_569


def with_unit(events: Events, kind: str, options: ReadOptions) -> Events:
    """Give plain numbers their unit, and say what it is. `kind` is how the times were written."""
    ticks, clock = events.ticks, events.clock
    if clock is None or not len(ticks):
        return events
    if kind == "serial":
        return _from_serials(events, clock.decimals)
    if kind == "clock":
        _refuse_several_days(ticks, clock)
    if clock.unit_nanoseconds is not None:
        return noted(events, "Times without a zone are UTC." if clock.dated else "")
    if options.time_unit is None:
        clock = likely_clock(ticks, clock.decimals)
        note = f"Times are taken as {describe(clock)}; --time-unit says otherwise."
        if clock.dated and (earlier := int((ticks <= 0).sum())):
            note += f" {earlier:,} rows have 0 or -1 for an unknown earlier time, and come first."
        return noted(replace(events, clock=clock), note)
    unit, from_1970 = options.unit()
    # Long units reach the range of Unix times by chance: 30 weeks do not, but 30 years do.
    high = int(ticks.max()) / 10**clock.decimals
    likely_unix = unit is not None and unit <= SECOND and is_unix(high, unit)
    clock = Clock(clock.decimals, unit, from_1970 or likely_unix)
    return noted(replace(events, clock=clock), f"Times are {describe(clock)}.")


def _from_serials(events: Events, decimals: int) -> Events:
    """Turn a spreadsheet's days into dates, to the millisecond, as it keeps them."""

    def milliseconds(ticks: Ticks) -> Ticks:
        days = (ticks / 10**decimals).astype(float).clip(-1e9, 1e9) - _SERIAL_OF_1970
        rounded: Ticks = (days * 86_400_000).round().astype(np.int64)
        return rounded

    ticks, ends = (
        milliseconds(events.ticks),
        None if events.ends is None else milliseconds(events.ends),
    )
    scale = 1 if (ticks % 1000).any() or (ends is not None and (ends % 1000).any()) else 1000
    clock = Clock(3 if scale == 1 else 0, SECOND, dated=True)
    dated = replace(
        events, ticks=ticks // scale, ends=None if ends is None else ends // scale, clock=clock
    )
    return noted(dated, "Dates are taken as a spreadsheet's days; --time-unit says otherwise.")


def _refuse_several_days(ticks: Ticks, clock: Clock) -> None:
    """Refuse times of day that are in order but for starting again after midnight."""
    steps = np.diff(ticks)
    if (steps < 0).any() and (steps[steps < 0] < -12 * 3600 * 10**clock.decimals).all():
        raise InputError(
            "the times of day pass midnight, but have no date. Name its column too, as in "
            "--time date+time, or pass --row-order."
        )
