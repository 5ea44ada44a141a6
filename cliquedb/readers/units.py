"""Decides what numeric times count."""

from cliquedb.readers.options import ReadOptions
from cliquedb.times import SECOND, Clock, Ticks, describe

# Mid-1979 to 2103. It leaves out small counters, and digits such as 20200131 or 202001312359.
_UNIX_SECONDS = (3e8, 4.2e9)


def epoch_unit(low: float, high: float) -> int | None:
    """Return the unit, in nanoseconds, in which numbers of this range are likely Unix times."""
    units = (SECOND, 10**6, 10**3, 1)
    return next((unit for unit in units if _is_unix(low, unit) and _is_unix(high, unit)), None)


def _is_unix(number: float, unit: int) -> bool:
    return _UNIX_SECONDS[0] <= number * unit / SECOND <= _UNIX_SECONDS[1]


def with_unit(ticks: Ticks, clock: Clock, options: ReadOptions) -> tuple[Clock, str]:
    """Give plain numbers their unit, and return a sentence that states it."""
    if clock.unit_nanoseconds is not None or not len(ticks):
        return clock, "Times without a zone are UTC." if clock.dated else ""
    low, high = (int(tick) / 10**clock.decimals for tick in (ticks.min(), ticks.max()))
    if options.time_unit is None:
        unit = epoch_unit(low, high)
        clock = Clock(clock.decimals, unit, unit is not None)
        return clock, f"Times are taken as {describe(clock)}; --time-unit says otherwise."
    unit, from_1970 = options.unit()
    # Long units reach the range of Unix times by chance: 30 weeks do not, but 30 years do.
    likely_unix = unit is not None and unit <= SECOND and _is_unix(high, unit)
    clock = Clock(clock.decimals, unit, from_1970 or likely_unix)
    return clock, f"Times are {describe(clock)}."
