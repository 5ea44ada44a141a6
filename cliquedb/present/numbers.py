"""Numbers as people read them."""

import math
from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import Any

Row = Mapping[str, Any]


def count_text(count: int | float) -> str:
    """Write a count in full up to 15 digits, and then shortened. ``~`` marks one that is not exact.

    Examples
    --------
    >>> count_text(1234567), count_text(2**1100), count_text(1234567.0)
    ('1,234,567', '1.358e+331', '~1.235e+6')
    """
    if isinstance(count, int) and count < 10**15:
        return f"{count:,}"
    return f"{'~' * isinstance(count, float)}{Decimal(count):.3e}"


def number(value: float | None, places: int = 2) -> str:
    """Write a statistic, or a dash if it is undefined."""
    return "-" if value is None else f"{value:,.{places}f}"


def plural(count: int, noun: str) -> str:
    """Write a count with its noun."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def moment(timestamp: object, exact: str) -> str:
    """Write a time as a date, to the second, or else as the source gave it."""
    return exact if timestamp is None else str(timestamp).split(".")[0].removesuffix(" 00:00:00")


def listing(words: Sequence[str]) -> str:
    """Write ``a, b and c``."""
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def compact(value: float | None) -> str:
    """Write a number in about five characters.

    Examples
    --------
    >>> [compact(value) for value in (0.00768, 0.1094, 3.0551, 8, 1899, 14319, 999_600, 2e15)]
    ['.0077', '.109', '3.06', '8', '1899', '14.3k', '1.00M', '2.0e15']
    """
    if value is None:
        return "-"
    if not math.isfinite(value):
        return str(value)
    size = abs(float(f"{value:.3g}"))
    if size < 10_000 and (value == round(value) or size >= 100):
        return str(round(value))
    if not 0.001 <= size < 1e12:
        mantissa, power = f"{value:.1e}".split("e")
        return f"{mantissa}e{int(power)}"
    if size < 1:
        return f"{value:.{3 if size >= 0.1 else 4}f}".replace("0.", ".", 1)
    thousands = int(math.log10(size)) // 3
    return f"{value / 1000**thousands:#.3g}".rstrip(".") + ["", "k", "M", "G"][thousands]


def estimate(row: Row, name: str, exact: bool, form: str = ".2f") -> str:
    """Write a figure, and if it is an estimate mark it and give its interval."""
    if row[name] is None:
        return "-"
    if exact:
        return f"{row[name]:{form}}"
    if row[f"{name}_high"] is None:
        return f"~{row[name]:{form}}"
    return f"~{row[name]:{form}} ±{row[f'{name}_high'] - row[name]:{form}}"


def spread[T](rows: Sequence[T], most: int) -> list[T]:
    """Return every row if they fit, or else evenly spaced ones from the first to the last."""
    if len(rows) <= most:
        return list(rows)
    return [rows[at * (len(rows) - 1) // (most - 1)] for at in range(most)]


def ranges(last: int, most: int) -> list[range]:
    """Cover 1 to `last` with at most `most` ranges of equal width."""
    width = max(-(-last // most), 1)
    return [range(low, min(low + width, last + 1)) for low in range(1, last + 1, width)]


def range_text(values: range) -> str:
    """Write a range's first and last values, with thousands as k."""
    ends = dict.fromkeys((values[0], values[-1]))
    return "-".join(str(end) if end < 10_000 else f"{end / 1000:.0f}k" for end in ends)


def percent(share: float) -> str:
    """Write a share, without rounding a few to none or nearly all to all."""
    if 0 < share < 0.001 or 0.999 < share < 1:
        return "<0.1%" if share < 0.5 else ">99.9%"
    return f"{share:.1%}"
