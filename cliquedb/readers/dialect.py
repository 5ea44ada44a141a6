"""Finds a text file's separator, title rows and header from its first rows."""

import re
from collections import Counter
from dataclasses import dataclass, field
from functools import cache, partial
from typing import NamedTuple

from cliquedb import _core
from cliquedb.checks import listed
from cliquedb.errors import InputError
from cliquedb.readers.headers import end_pairs, role
from cliquedb.readers.options import ReadOptions
from cliquedb.readers.tables import Array, Table, objects
from cliquedb.readers.values import FEW_ROWS, MANY_ROWS, NO_VALUE, Values

_MAX_TITLE_ROWS = 20
_COMMENT_MARKS = "#%/ \t"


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
        return Counter(len(row.fields) for row in _unmarked(self.body))

    @property
    def is_ragged(self) -> bool:
        """Whether rows differ in length too often for a few of them to be at fault."""
        widths = self.widths
        odd = widths.total() - max(widths.values())
        return not self.header and (len(widths) > 2 or odd > 2) and 10 * odd > widths.total()

    def table(self) -> Table:
        """The first rows, of which more are split only if they are asked for."""
        width = max(self.widths) if self.is_ragged else _usual_width(self.body)

        @cache
        def many() -> list[list[str]]:
            rows = _core.split_rows(self.text, core_separator(self.separator), MANY_ROWS)
            rows = [row for row in rows if row[0] >= self.first_line and row[1] != self.header]
            return [row[1] for row in rows if not row[2]] or [row[1] for row in rows]

        def column(at: int, count: int | None) -> Array:
            few = count is not None and count <= FEW_ROWS
            rows = [row.fields for row in _unmarked(self.body)[:count]] if few else many()
            return objects(_cells(rows, at, None))

        return Table(self.header, len(self.header or ()) or width, column, self.separator)


def core_separator(separator: str) -> str | None:
    """Return a separator as the core takes it."""
    return None if separator == " " else separator


def split(text: str, separator: str, limit: int = FEW_ROWS + _MAX_TITLE_ROWS) -> list[Row]:
    """Return the first rows that have fields."""
    return list(map(Row._make, _core.split_rows(text, core_separator(separator), limit)))


def take_sample(text: str, options: ReadOptions) -> Sample:
    """Split the start of a file into titles, a header and the first rows of data."""
    separator = find_separator(text, options)
    rows = split(text, separator)
    if not rows:
        raise InputError("found no edges.")
    if options.header is False:
        return Sample(text, separator, rows)
    at = _named_header(rows, separator, options)
    titles = 0 if at is not None else _count_titles(rows, separator, options)
    if at is None and _is_header(rows[titles], rows[titles + 1 :], separator, options):
        at = titles
    if at is None:
        header = _commented_header(text, separator, rows[titles:])
        first_line = rows[titles - 1].line + 1 if titles else 1
        return Sample(text, separator, rows[titles:], header, rows[:titles], first_line)
    line, names, marked = rows[at]
    body = [row for row in rows[at + 1 :] if row.fields != names]
    if not body:
        raise InputError("found no edges.")
    after = line + 1 + sum(name.count("\n") for name in names)
    names = [names[0].lstrip(_COMMENT_MARKS), *names[1:]] if marked else names
    return Sample(text, separator, body, _aligned(names, body), rows[:at], after)


def find_separator(text: str, options: ReadOptions) -> str:
    """Return the first of tab, semicolon, bar and comma that splits the rows, or else a space."""
    if given := options.separator_character():
        return given
    trials = {mark: _unmarked(split(text, mark)) for mark in "\t;|," if mark in text}
    blanks = _unmarked(split(text, " "))
    marks = [m for m, rows in trials.items() if _splits(rows) and not _blanks_do(rows, blanks, m)]
    if options.split:
        quoted = [mark for mark in marks if '"' in text]
        marks = [mark for mark in marks if mark != options.list_separator()] or quoted
        if options.member and not marks and not _has_typed_column(blanks):
            return "\t"  # Each row is one list.
    # Each test keeps the marks that pass it, if any do. Only a header overrules tabs.
    for test in (_has_header, _has_typed_column, _is_regular):
        if len(marks) > 1 and ("\t" not in marks or test is _has_header):
            marks = [mark for mark in marks if test(trials[mark])] or marks
    return marks[0] if marks else " "


def _splits(rows: list[Row]) -> bool:
    # Titles come first, so the later rows are the better witnesses.
    later = rows[len(rows) // 2 :]
    return 2 * sum(len(row.fields) > 1 for row in later) > len(later)


def _blanks_do(rows: list[Row], blanks: list[Row], mark: str) -> bool:
    """Whether blanks separate the fields, although a mark splits the rows too."""
    if _usual_width(blanks) < 2 or (_has_header(rows) and _is_regular(rows)):
        return False
    if (
        not _has_header(rows)
        and _has_header(blanks)
        and len(blanks[0].fields) == _usual_width(blanks)
    ):
        return all(mark not in name for name in blanks[0].fields)
    if mark == "\t" and _is_regular(blanks) and not _is_regular(rows):
        return _usual_width(blanks) == max(len(row.fields) for row in rows) or all(
            " " in row.fields[0] for row in rows if len(row.fields) < _usual_width(blanks)
        )
    # As in "1 2 0,5": the mark leaves both nodes in its first field.
    first, second, *_ = _columns(rows)
    words = [text.split() for text in first.texts]
    if 2 * sum(len(pair) > 1 for pair in words) <= len(words) or first.overlap(second):
        return False
    a, b, *more = _columns(blanks)
    if first.kind in ("date", "clock") or not more:
        return False
    return a.kind == b.kind == "number" or a.overlap(b) > 0.2 or more[0].is_calendar_time


def _has_header(rows: list[Row]) -> bool:
    return any(_plainly_names_ends(row.fields) for row in rows[:_MAX_TITLE_ROWS])


def _has_typed_column(rows: list[Row]) -> bool:
    return any(
        c.kind != "text" and 2 * len(c.texts) > len(rows[:FEW_ROWS]) for c in _columns(rows)[:20]
    )


def _is_regular(rows: list[Row]) -> bool:
    return len({len(row.fields) for row in rows[len(rows) // 10 :]}) == 1


def _unmarked(rows: list[Row]) -> list[Row]:
    return [row for row in rows if not row.marked] or rows


def _usual_width(rows: list[Row]) -> int:
    widths = Counter(len(row.fields) for row in _unmarked(rows))
    return max(widths, key=lambda width: (width > 1, widths[width], width), default=0)


def _cells(rows: list[list[str]], at: int, count: int | None) -> list[str]:
    return [row[at] if at < len(row) else "" for row in rows[:count]]


def _columns(rows: list[Row], time_format: str | None = None) -> list[Values]:
    fields = [row.fields for row in _unmarked(rows)]
    return [Values(partial(_cells, fields, at), time_format) for at in range(_usual_width(rows))]


def _named_header(rows: list[Row], separator: str, options: ReadOptions) -> int | None:
    """Return the position of a row that names the ends, or the columns that the user gave."""
    given = [*options.named_columns(), options.member, options.group]
    asked = {name.casefold() for name in listed([str(n).replace("+", ",") for n in given if n])}
    asked = {name for name in asked if not name.removeprefix("column").isdigit()}
    for at, row in enumerate(rows[:_MAX_TITLE_ROWS]):
        names = [name.lstrip(_COMMENT_MARKS) for name in row.fields]
        by_user = asked and asked <= {name.casefold() for name in names}
        if not by_user and (len(names) < 2 or not end_pairs(names)):
            continue
        body = [other for other in rows[at + 1 :] if other.fields != row.fields]
        columns = _columns(body, options.time_format)
        if not by_user and not (_fits(row, body, separator) and _names_the_ends(names, columns)):
            continue
        above = (r for r in rows[:at] if not r.marked and len(r.fields) == len(columns))
        edge = next((r for r in above if _is_data(r.fields, columns, options.time_format)), None)
        if edge is None or options.header:
            return at
        if by_user or _plainly_names_ends(names):
            raise InputError(
                f"line {row.line} looks like a header, but line {edge.line} above it looks "
                "like an edge. Pass --header to skip all above it, or --no-header."
            )
    return None


def _fits(row: Row, body: list[Row], separator: str) -> bool:
    """Whether a row is as wide as a header should be. Empty last columns make it wider."""
    spare = len(_aligned(row.fields, body)) - _usual_width(body)
    return spare == 0 or not body or (spare > 0 and separator != " " and not row.marked)


def _plainly_names_ends(names: list[str]) -> bool:
    """Whether a row has words for a source and a target that are too long to be there by chance."""
    ends = ["".join(names[at] for at in pair) for pair in end_pairs(names)]
    return any(len(text) > 5 and not re.search(r"\d", text) for text in ends)


def _names_the_ends(names: list[str], columns: list[Values]) -> bool:
    """Whether a row names a source and a target, rather than being an edge like ``u v``."""
    if any(kind != "text" for kind in _core.time_kinds(names, None)):
        return False
    if _plainly_names_ends(names) or (len(names) > 2 and "time" in map(role, names)):
        return True
    # Short or numbered names are a header only above values that look nothing like them.
    shapes = {shape(text) for column in columns[:20] for text in column.texts}
    return bool(shapes) and not any(shape(names[at]) in shapes for at in end_pairs(names)[0])


def shape(text: str) -> str:
    """Reduce a name to a pattern that others of its series share: ``n1`` and ``n25`` to ``n0``."""
    return "a" if len(text) == 1 and text.isalpha() else re.sub(r"\d+", "0", text)


def _is_data(fields: list[str], columns: list[Values], time_format: str | None) -> bool:
    """Whether a row has a number, a date or a name where the rows below have theirs."""
    for text, column in zip(fields[:20], columns, strict=False):
        kind = Values(partial(_cells, [[text]], 0), time_format).kind
        if column.kind != "text" and (kind == column.kind or (text and text in NO_VALUE)):
            return True
    return not columns or any(not column.distinct.isdisjoint(fields) for column in columns[:20])


def _count_titles(rows: list[Row], separator: str, options: ReadOptions) -> int:
    """Count the leading rows that are not as wide as the data, and are words or its size."""
    for count, row in enumerate(rows[: min(_MAX_TITLE_ROWS, len(rows) - 1)]):
        body = rows[count + 1 :]
        columns, width = _columns(body, options.time_format), _usual_width(body)
        if row.marked:
            title = width > 1 and not _unmarked(body)[0].marked and len(row.fields) != width
        elif all(map(str.isdecimal, row.fields)):
            title = len(row.fields) < min(width, 3) and _is_regular(body[len(body) // 2 :])
            title = title and (len(row.fields) == 1 or int(row.fields[1][:18]) >= len(body) > 2)
        else:
            words = not _is_data(row.fields[:2], columns[:2], options.time_format)
            words |= columns[0].is_numbered and not _is_data(row.fields[:1], columns[:1], None)
            narrow = len(row.fields) == 1 or separator == " " or columns[0].is_numbered
            # Of two rows of words, the lower is the header, unless it is a bad row under one.
            lower = len(row.fields) != width and _is_header(body[0], body[1:], separator, options)
            title = width > 1 and words and (lower or (narrow and not _fits(row, body, separator)))
        if not title:
            return count
    return min(_MAX_TITLE_ROWS, len(rows) - 1)


def _is_header(row: Row, body: list[Row], separator: str, options: ReadOptions) -> bool:
    """Whether a row has words above numbers or dates, or is the ``0,1,2`` that pandas writes."""
    if options.header or not body or not _fits(row, body, separator) or row.marked:
        return bool(options.header)
    names, columns = row.fields, _columns(body, options.time_format)
    counted = names[1:] if not names[0] else names
    if separator != " " and counted == [str(number) for number in range(len(counted))]:
        return not names[0] or any(c.kind != "number" or c.is_calendar_time for c in columns)
    if not _is_data(names, columns, options.time_format):
        known = {"time", "period", "weight", "group"}.intersection(map(role, names))
        lists = any(";" in text for column in columns[:20] for text in column.texts)
        return any(column.kind != "text" for column in columns[:20]) or bool(known and lists)
    kinds = _core.time_kinds(names, None)
    for name, kind, column in zip(names[:2], kinds, columns, strict=False):
        if kind == "text" and name not in NO_VALUE and column.is_numbered and len(body) >= 10:
            raise InputError(
                f"line {row.line}, {separator.join(names)[:80]!r}, has a word where the others "
                "have numbers. Pass --header if it is a header or a title, or else --no-header."
            )
    return False


def _commented_header(text: str, separator: str, body: list[Row]) -> list[str] | None:
    """Return the names in a last comment such as ``# FromNodeId ToNodeId``."""
    line = _unmarked(body)[0].line
    above = text.split("\n", line - 1)[: line - 1]
    comment = next((line for line in reversed(above) if line.strip()), "")
    if not comment.lstrip().startswith(("#", "%", "//")) or any(r.line == line - 1 for r in body):
        return None
    for candidate in (separator, ",", " "):
        for _, names, _ in split(comment.lstrip(_COMMENT_MARKS), candidate, 1):
            named = end_pairs(names) or role(names[0]) == "group"
            if len(names) == _usual_width(body) and named:
                return names
    return None


def _aligned(names: list[str], body: list[Row]) -> list[str]:
    """Widen a header that is shorter than its rows by design."""
    missing = _usual_width(body) - len(names)
    firsts = [row.fields[0] for row in body]
    numbered = len(set(firsts)) == len(firsts) and all(map(str.isdigit, firsts))
    if missing == 1 and len(names) > 1 and (numbered or firsts[:3] == names[:3]):
        return ["", *names]  # R writes the names of rows, and no name for that column.
    if missing > 0 and "features" in names[-1].lower():
        return names + [""] * missing  # TGB and JODIE give many features one name.
    return names
