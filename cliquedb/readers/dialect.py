"""Finds a text file's separator, title rows and header from its first rows."""

import re
from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from cliquedb import _core
from cliquedb.errors import InputError
from cliquedb.readers.headers import Role, end_pairs, role
from cliquedb.readers.options import ReadOptions
from cliquedb.readers.values import SAMPLE_ROWS, Values

_MAX_TITLE_ROWS = 20
_SEPARATOR_ROWS = 100
_COMMENT_MARKS = "#%/ \t"
_NOTHING = ("na", "nan", "nat", "n/a", "#n/a", "null", "none", "\\n", "-", "?")


class Row(NamedTuple):
    """A row that has fields."""

    line: int
    fields: list[str]
    marked: bool
    """Whether it starts with a comment mark that runs into a word, as ``#python`` does."""


@dataclass
class Sample:
    """The first rows of a file, told apart."""

    separator: str | None
    """None stands for runs of blanks."""
    header: list[str] | None
    body: list[Row]
    first_line: int
    """The line after the titles and the header."""

    @property
    def width(self) -> int:
        """The number of fields in most rows."""
        return _usual_width(self.body)

    def columns(self, time_format: str | None) -> list[Values]:
        """The values of each column."""
        return _columns(self.body, len(self.header or ()) or self.width, time_format)


def split(text: str, separator: str | None, limit: int = SAMPLE_ROWS) -> list[Row]:
    """Return the first rows that have fields."""
    return list(map(Row._make, _core.split_rows(text, separator, limit)))


def take_sample(text: str, options: ReadOptions) -> Sample:
    """Split the start of a file into its header and its first rows of data."""
    given = options.separator_character()
    separator = _separator(text) if given is None else None if given == " " else given
    rows = split(text, separator)
    if not rows or options.header is False:
        return Sample(separator, None, rows, 1)
    at = _header_position(rows, options, separator)
    if at is not None:
        line, names, marked = rows[at]
        body = [row for row in rows[at + 1 :] if row.fields != names]
        after = line + 1 + sum(name.count("\n") for name in names)
        names = [names[0].lstrip(_COMMENT_MARKS), *names[1:]] if marked else names
        return Sample(separator, _aligned(names, body), body, after)
    titles = _title_rows(rows)
    header = _commented_header(text, separator, rows[titles:])
    return Sample(separator, header, rows[titles:], rows[titles - 1].line + 1 if titles else 1)


class _Trial:
    """How the first rows look when split by one separator."""

    def __init__(self, text: str, separator: str | None) -> None:
        self.separator = separator
        self.rows = _unmarked(split(text, separator, _SEPARATOR_ROWS))
        self.width = _usual_width(self.rows)
        self.columns = _columns(self.rows, min(self.width, 20), None)
        self.regular_rows = sum(len(row.fields) == self.width for row in self.rows)
        filled = (column for column in self.columns if 2 * len(column.texts) > len(self.rows))
        self.has_times = any(column.kind != "text" for column in filled)

    def splits_most_rows(self) -> bool:
        # Titles come first, so the later rows are the better witnesses.
        later = self.rows[len(self.rows) // 2 :]
        return 2 * sum(len(row.fields) > 1 for row in later) > len(later)

    def merit(self) -> tuple[bool, bool, int]:
        # Tabs are never part of a value, as commas are in a list of numbers.
        return self.separator == "\t", self.has_times, self.regular_rows


def _separator(text: str) -> str | None:
    trials = (_Trial(text, separator) for separator in "\t;|," if separator in text)
    best = max(filter(_Trial.splits_most_rows, trials), key=_Trial.merit, default=None)
    return None if best is None or _blanks_fit_better(_Trial(text, None), best) else best.separator


def _blanks_fit_better(blanks: _Trial, rival: _Trial) -> bool:
    if blanks.width < 2:
        return False
    # "1 2 0,5" and "1 2<tab>10" split into plain numbers at blanks, and into nonsense otherwise.
    if (
        all(column.kind == "number" for column in blanks.columns)
        and rival.columns[0].kind == "text"
    ):
        return True
    more_regular = blanks.regular_rows > rival.regular_rows
    if rival.separator == "\t":
        short = [row for row in rival.rows if len(row.fields) < blanks.width]
        mixed = rival.width < blanks.width or all(" " in "".join(row.fields) for row in short)
        return more_regular and mixed
    padded = any(field[-1:] == rival.separator for field in blanks.rows[-1].fields)
    dated = any(column.is_calendar_time for column in blanks.columns)
    return not padded and more_regular + dated > rival.has_times


def _unmarked(rows: list[Row]) -> list[Row]:
    return [row for row in rows if not row.marked] or rows


def _usual_width(rows: list[Row]) -> int:
    widths = Counter(len(row.fields) for row in _unmarked(rows))
    return max(widths, key=lambda width: (width > 1, widths[width], width), default=0)


def _columns(rows: list[Row], width: int, time_format: str | None) -> list[Values]:
    cells: list[list[str]] = [[] for _ in range(width)]
    for row in _unmarked(rows):
        for column, field in zip(cells, row.fields, strict=False):
            column.append(field)
    return [Values(column, time_format) for column in cells]


def _header_position(rows: list[Row], options: ReadOptions, separator: str | None) -> int | None:
    """Return the position of the header among the rows, if there is one."""
    asked = {str(name).strip().casefold() for name in options.named_columns() if name is not None}
    asked = {name for name in asked if not name.isdigit() and "+" not in name}
    found, edge = None, None
    for at, row in enumerate(rows[:_MAX_TITLE_ROWS]):
        names = [field.lstrip(_COMMENT_MARKS) for field in row.fields]
        by_user = asked and asked <= {name.casefold() for name in names}
        if len(names) < 2 or (edge and not by_user and not _plainly_names_ends(names)):
            continue
        body = [other for other in rows[at + 1 : at + 200] if other.fields != row.fields]
        columns = _columns(body, _usual_width(body), options.time_format)
        spare = len(_aligned(names, body)) - len(columns)
        # Empty last columns make a header wider than its rows. Between blanks, a title is.
        wide_enough = spare == 0 or (spare > 0 and (separator is not None or not columns))
        if row.marked and len(names) != len(columns):
            continue
        if by_user or (wide_enough and _names_the_ends(names, columns)):
            if edge and not options.header:
                raise InputError(
                    f"line {row.line} looks like a header, but line {edge.line} above it looks "
                    "like an edge. Pass --header to skip all above it, or --no-header."
                )
            return at
        if _counts_columns(names, columns, separator, options):
            return at
        if _is_data(row.fields, columns, options.time_format):
            edge = None if row.marked or len(names) != len(columns) else row
            if edge and found is not None:
                break
        elif wide_enough and not row.marked and any(column.kind != "text" for column in columns):
            # A second such row is no header but a bad row, unless the first was too wide.
            better = found is None or (spare == 0 and len(rows[found].fields) > len(names))
            found = at if better else found
    return _title_rows(rows) if found is None and options.header else found


def _plainly_names_ends(names: list[str]) -> bool:
    """Whether a row has words for a source and a target that are too long to be there by chance."""
    ends = ["".join(names[at] for at in pair) for pair in end_pairs(names)]
    return any(len(text) > 5 and not re.search(r"\d", text) for text in ends)


def _names_the_ends(names: list[str], columns: list[Values]) -> bool:
    """Whether a row names a source and a target, rather than being an edge like ``u v``."""
    pairs = end_pairs(names)
    if not pairs or any(kind != "text" for kind in _core.time_kinds(names, None)):
        return False
    if _plainly_names_ends(names) or (len(names) > 2 and Role.TIME in map(role, names)):
        return True
    # Short or numbered names are a header only above values that look nothing like them.
    shapes = {shape(text) for column in columns for text in column.texts}
    return bool(shapes) and not any(shape(names[at]) in shapes for at in pairs[0])


def shape(text: str) -> str:
    """Reduce a name to a pattern that others of its series share: ``n1`` and ``n25`` to ``n0``."""
    return "a" if len(text) == 1 and text.isalpha() else re.sub(r"\d+", "0", text)


def _counts_columns(
    names: list[str], columns: list[Values], separator: str | None, options: ReadOptions
) -> bool:
    """Whether a row is the ``0,1,2`` that pandas writes above columns that have no names."""
    counted = names[1:] if not names[0] else names
    if separator is None or counted != [str(number) for number in range(len(counted))]:
        return False
    unlike = [c.kind != "number" or c.is_calendar_time for c in columns[: len(names)]]
    return not names[0] or any(unlike) or bool(options.header)


def _is_data(fields: list[str], columns: list[Values], time_format: str | None) -> bool:
    """Whether a row has a number, a date or a name where the rows below have theirs."""
    values = {text for column in columns for text in column.texts}
    for field, column in zip(fields, columns, strict=False):
        if column.kind != "text" and Values([field], time_format).kind == column.kind:
            return True
        if column.kind != "text" and field.lower() in _NOTHING:
            return True
    return not values.isdisjoint(fields) or not columns


def _title_rows(rows: list[Row]) -> int:
    """Count the leading rows that are one cell of words, above rows of several cells."""
    for count, row in enumerate(rows[:_MAX_TITLE_ROWS]):
        if len(row.fields) > 1:
            return count
        words = row.fields[0].split()
        if not row.fields[0].startswith("sep=") and (
            len(words) < 2 or Values(words[:1]).kind != "text"
        ):
            break
    return 0


def _commented_header(text: str, separator: str | None, body: list[Row]) -> list[str] | None:
    """Return the names in a last comment such as ``# FromNodeId ToNodeId``."""
    above = text.split("\n", body[0].line - 1)[: body[0].line - 1]
    comment = next((line for line in reversed(above) if line.strip()), "")
    for candidate in (separator, None):
        for row in split(comment.lstrip(_COMMENT_MARKS), candidate, 1):
            if len(row.fields) == _usual_width(body) and end_pairs(row.fields):
                return row.fields
    return None


def _aligned(names: list[str], body: list[Row]) -> list[str]:
    """Widen a header that is shorter than its rows by design."""
    missing = _usual_width(body) - len(names)
    firsts = [row.fields[0] for row in body]
    if missing == 1 and len(set(firsts)) == len(firsts) and all(map(str.isdigit, firsts)):
        return ["", *names]  # R writes row numbers, and no name for them.
    if missing > 0 and "features" in names[-1].lower():
        return names + [""] * missing  # TGB and JODIE give many features one name.
    return names
