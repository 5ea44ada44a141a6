"""Decides what numeric times count."""

from cliquedb.readers.options import ReadOptions
from cliquedb.times import SECOND, Clock, Ticks, describe, is_unix, likely_clock


def with_unit(ticks: Ticks, clock: Clock, options: ReadOptions) -> tuple[Clock, str]:
    """Give plain numbers their unit, and return a sentence that states it."""
    if clock.unit_nanoseconds is not None or not len(ticks):
        return clock, "Times without a zone are UTC." if clock.dated else ""
    if options.time_unit is None:
        clock = likely_clock(ticks, clock.decimals)
        note = f"Times are taken as {describe(clock)}; --time-unit says otherwise."
        if clock.dated and (earlier := int((ticks <= 0).sum())):
            note += f" {earlier:,} rows have 0 or -1 for an unknown earlier time, and come first."
        return clock, note
    high = int(ticks.max()) / 10**clock.decimals
    unit, from_1970 = options.unit()
    # Long units reach the range of Unix times by chance: 30 weeks do not, but 30 years do.
    likely_unix = unit is not None and unit <= SECOND and is_unix(high, unit)
    clock = Clock(clock.decimals, unit, from_1970 or likely_unix)
    return clock, f"Times are {describe(clock)}."
