"""What the first values of a column look like."""

import re
from collections import Counter
from contextlib import suppress
from functools import cached_property
from itertools import pairwise

from cliquedb import _core
from cliquedb.readers.units import epoch_unit

SAMPLE_ROWS = 1000


class Values:
    """The first values of one column, as text."""

    def __init__(self, texts: list[str], time_format: str | None = None) -> None:
        self.texts = [text for text in texts if text]
        self._time_format = time_format

    @cached_property
    def kind(self) -> str:
        """What most of the values are: ``number``, ``date`` or ``text``."""
        texts = self.texts[:100]
        kinds = Counter(_core.time_kinds(texts, None))
        pattern = self._time_format if "%" in (self._time_format or "") else None
        if pattern and 2 * _core.time_kinds(texts, pattern).count("date") > len(texts):
            return "date"
        kind = max(("date", "number"), key=kinds.__getitem__)
        return kind if kinds[kind] and 2 * kinds[kind] >= len(texts) else "text"

    @cached_property
    def numbers(self) -> list[float]:
        """The values that are plain numbers."""
        numbers = []
        for text in self.texts if self.kind == "number" else ():
            with suppress(ValueError):
                numbers.append(float(text.replace(",", ".")))
        return numbers

    @cached_property
    def is_calendar_time(self) -> bool:
        """Whether the values are dates, or numbers of the size of Unix times."""
        if self.kind == "date" or not self.numbers:
            return self.kind == "date"
        ordered = sorted(self.numbers)
        outliers = len(ordered) // 10
        return epoch_unit(ordered[outliers], ordered[-1 - outliers]) is not None

    @property
    def is_day(self) -> bool:
        """Whether the values are dates without a time of day."""
        return self.kind == "date" and ":" not in "".join(self.texts)

    @property
    def ascends(self) -> bool:
        """Whether the values are numbers that never fall."""
        return bool(self.numbers) and all(a <= b for a, b in pairwise(self.numbers))

    @property
    def counts_rows(self) -> bool:
        """Whether the values are 0, 1, 2... or 1, 2, 3..., for long enough to mean it."""
        return len(self.numbers) >= 10 and all(b == a + 1 for a, b in pairwise(self.numbers))

    def overlap(self, other: "Values") -> float:
        """The share of the two columns' distinct values that both have."""
        ours, theirs = set(self.texts), set(other.texts)
        return len(ours & theirs) / max(len(ours | theirs), 1)

    def mostly_match(self, pattern: re.Pattern[str]) -> bool:
        """Whether the pattern fits more than half of the values."""
        return 2 * sum(bool(pattern.fullmatch(text)) for text in self.texts) > len(self.texts)
