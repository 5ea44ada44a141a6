"""What the first values of a column look like: the evidence that layouts are recognised by."""

import re
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from itertools import pairwise

from cliquedb import _core
from cliquedb.spelling import MISSING, SPREADSHEET_ERRORS
from cliquedb.times import epoch_unit

FEW_ROWS = 200
"""Enough to tell what kind of values a column has."""
MANY_ROWS = 10_000
"""Looked at only where the first rows leave the layout open."""

NO_VALUE = MISSING | SPREADSHEET_ERRORS | {""}

_GROUPED = re.compile(r"(\d{1,3}(?:([,.' \u2019\u00a0\u202f])\d{3})(?:\2\d{3})+)([.,]\d+)?")
_INTERVALS = re.compile(r"<[\[(].*[\])]>")


class Values:
    """The first values of one column, as text. `fetch` returns those of so many rows."""

    def __init__(self, fetch: Callable[[int], list[str]], time_format: str | None = None) -> None:
        self._fetch = fetch
        self._pattern = time_format if "%" in (time_format or "") else None

    @cached_property
    def texts(self) -> list[str]:
        """The first few, without the missing ones."""
        few = [text for text in self._fetch(FEW_ROWS) if text not in NO_VALUE]
        return few or [text for text in self.many if text not in NO_VALUE][:FEW_ROWS]

    @cached_property
    def many(self) -> list[str]:
        """One for each of many rows."""
        return self._fetch(MANY_ROWS)

    @cached_property
    def distinct(self) -> set[str]:
        return set(self.many) - NO_VALUE

    @cached_property
    def kind(self) -> str:
        """What most values are: ``number``, ``date``, ``clock``, ``intervals`` or ``text``."""
        texts = self.texts
        if self._pattern and 2 * _core.time_kinds(texts, self._pattern).count("date") > len(texts):
            return "date"
        kinds = Counter(_core.time_kinds(texts, None))
        kind = max(("date", "number", "clock"), key=kinds.__getitem__)
        if kinds[kind] and 2 * kinds[kind] >= len(texts):
            return kind
        return "intervals" if self.mostly_match(_INTERVALS) else "text"

    @cached_property
    def numbers(self) -> list[float]:
        """The first few as numbers, if most are."""
        return as_numbers(self.texts) if self.kind == "number" else []

    @property
    def is_numbered(self) -> bool:
        """Whether the values are all numbers, so that ``NA`` is no name."""
        return 0 < len(self.numbers) == len(self.texts)

    @cached_property
    def is_calendar_time(self) -> bool:
        """Whether the values are dates, or numbers of the size of Unix times."""
        ordered = sorted(number for number in self.numbers if number not in (0, -1))
        if not ordered and self.numbers:
            ordered = sorted(set(as_numbers(list(self.distinct))) - {0, -1})
        if not ordered:
            return self.kind == "date"
        outliers = len(ordered) // 10
        return epoch_unit(ordered[outliers], ordered[-1 - outliers]) is not None

    @property
    def is_day(self) -> bool:
        """Whether the values are dates without a time of day."""
        return self.kind == "date" and ":" not in "".join(self.texts).replace("00:00:00", "")

    @cached_property
    def rises(self) -> bool:
        """Whether the values are numbers that rise and never fall."""
        if not self.numbers or any(a > b for a, b in pairwise(self.numbers)):
            return False
        return len(self.distinct) > 1 and all(a <= b for a, b in pairwise(as_numbers(self.many)))

    @property
    def is_flag(self) -> bool:
        """Whether eight or more values go back and forth between 0, 1 and -1, or true and false."""
        if self.kind == "text":
            return {text.lower() for text in self.texts} == {"true", "false"}
        if len(self.numbers) < 8 or not set(self.numbers) <= {-1, 0, 1} or self.rises:
            return False
        return len(self.distinct) > 1 and set(as_numbers(list(self.distinct))) <= {-1, 0, 1}

    def overlap(self, other: Values) -> float:
        """The share of the two columns' distinct values that both have."""
        return len(self.distinct & other.distinct) / max(len(self.distinct | other.distinct), 1)

    def mostly_match(self, pattern: re.Pattern[str]) -> bool:
        """Whether the pattern fits more than half of the values."""
        return 2 * sum(bool(pattern.fullmatch(text)) for text in self.texts) > len(self.texts)


def as_numbers(texts: list[str]) -> list[float]:
    """Return the values that are numbers, near enough to judge their size and order."""
    with suppress(ValueError):
        return list(map(float, texts))
    numbers = []
    for text in texts:
        if grouped := _GROUPED.fullmatch(text):
            text = grouped[1].replace(grouped[2], "") + (grouped[3] or "")
        with suppress(ValueError):
            numbers.append(float(text.replace(",", ".").replace("\u2212", "-")))
    return numbers
