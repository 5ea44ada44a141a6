"""What a summary is made of. `terminal` and `html` render it; nothing in it is ever markup."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Heading:
    """A line that stands out."""

    text: str


@dataclass(frozen=True)
class Note:
    """A line on how to read the rest."""

    text: str


@dataclass(frozen=True)
class Bar:
    """A value as a bar that is `width` characters long at `most`."""

    value: float
    most: float
    width: int

    @property
    def length(self) -> float:
        """Its length in characters."""
        return self.width * min(max(self.value / self.most, 0), 1) if self.most > 0 else 0


Cell = str | Bar


@dataclass(frozen=True)
class Table:
    """Text and bars, aligned right except in the `left` columns. The `columns` may be none."""

    columns: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    left: Collection[int] = ()


@dataclass(frozen=True)
class Facts:
    """Lines of text, each group beside its label."""

    groups: Mapping[str, Sequence[str]]


@dataclass(frozen=True)
class Charts:
    """Small tables of bars side by side, each under its title."""

    tables: Mapping[str, Table]


Block = str | Heading | Note | Table | Facts | Charts
"""Plain text is a line, and an empty line parts paragraphs."""
Document = list[Block]


def paragraphs(parts: Iterable[Sequence[Block]]) -> Document:
    """Join those parts that have anything, with an empty line between."""
    return [block for part in parts if part for block in ("", *part)][1:]
