"""The first rows of a text file, from which its layout is recognised."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cache, partial
from typing import NamedTuple

from cliquedb import _core
from cliquedb.readers.tables import Array, Table, objects
from cliquedb.readers.values import FEW_ROWS, MANY_ROWS, Values

MAX_TITLE_ROWS = 20


class Row(NamedTuple):
    """A row that has fields."""

    line: int
    fields: list[str]
    marked: bool
    """Whether it starts with a comment mark that runs into a word, as ``#python`` does."""


@dataclass
class Sample:
    """The start of a file, told apart."""

    text: str
    separator: str
    """A space stands for runs of blanks."""
    body: list[Row]
    """The first rows of data."""
    header: list[str] | None = None
    titles: list[Row] = field(default_factory=list)
    first_line: int = 1
    """The line after the titles and the header."""

    @property
    def widths(self) -> Counter[int]:
        """How many rows have each number of fields."""
        return Counter(len(row.fields) for row in unmarked(self.body))

    @property
    def is_ragged(self) -> bool:
        """Whether rows differ in length too often for a few of them to be at fault."""
        widths = self.widths
        odd = widths.total() - max(widths.values())
        return not self.header and (len(widths) > 2 or odd > 2) and 10 * odd > widths.total()

    @property
    def above(self) -> str:
        """The lines before the first row of data."""
        line = unmarked(self.body)[0].line
        return "\n".join(self.text.split("\n", line - 1)[: line - 1])

    def table(self) -> Table:
        """The first rows, of which more are split only if they are asked for."""
        width = max(self.widths) if self.is_ragged else usual_width(self.body)

        @cache
        def many() -> list[list[str]]:
            rows = _core.split_rows(self.text, core_separator(self.separator), MANY_ROWS)
            rows = [row for row in rows if row[0] >= self.first_line and row[1] != self.header]
            return [row[1] for row in rows if not row[2]] or [row[1] for row in rows]

        def column(at: int, count: int | None) -> Array:
            few = count is not None and count <= FEW_ROWS
            rows = [row.fields for row in unmarked(self.body)[:count]] if few else many()
            return objects(_cells(rows, at, None))

        return Table(self.header, len(self.header or ()) or width, column, self.separator)


def core_separator(separator: str) -> str | None:
    """Return a separator as the core takes it."""
    return None if separator == " " else separator


def split(text: str, separator: str, limit: int = FEW_ROWS + MAX_TITLE_ROWS) -> list[Row]:
    """Return the first rows that have fields."""
    return list(map(Row._make, _core.split_rows(text, core_separator(separator), limit)))


def unmarked(rows: list[Row]) -> list[Row]:
    """Leave out the rows that may be comments, unless all may be."""
    return [row for row in rows if not row.marked] or rows


def usual_width(rows: list[Row]) -> int:
    """Return the number of fields that most rows have."""
    widths = Counter(len(row.fields) for row in unmarked(rows))
    return max(widths, key=lambda width: (width > 1, widths[width], width), default=0)


def _cells(rows: list[list[str]], at: int, count: int | None) -> list[str]:
    return [row[at] if at < len(row) else "" for row in rows[:count]]


def columns_of(rows: list[Row], time_format: str | None = None) -> list[Values]:
    """Return the values of each column."""
    fields = [row.fields for row in unmarked(rows)]
    return [Values(partial(_cells, fields, at), time_format) for at in range(usual_width(rows))]
