"""Finds a text file's separator, title rows and header from its first rows."""

import re
from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from cliquedb import _core
from cliquedb.errors import InputError
from cliquedb.readers.columns import SAMPLE_ROWS, Values
from cliquedb.readers.headers import Role, end_pairs, role
from cliquedb.readers.options import ReadOptions

_MAX_TITLE_ROWS = 20
_SEPARATOR_ROWS = 100
_COMMENT_MARKS = "#%/ \t"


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


def _separator(text: str) -> str | None:
    def rows_by(separator: str | None) -> list[Row]:
        return _unmarked(split(text, separator, _SEPARATOR_ROWS))

    def regularity(rows: list[Row]) -> float:
        width = _usual_width(rows)
        return sum(len(row.fields) == width for row in rows) / len(rows)

    def merit(separator: str) -> tuple[int, float]:
        rows = splits[separator]
        columns = _columns(rows, min(_usual_width(rows), 20), None)
        # Tabs are never part of a value, as commas are in a list of numbers.
        times = 2 if separator == "\t" else any(column.kind != "text" for column in columns)
        return times, regularity(rows)

    splits = {separator: rows_by(separator) for separator in "\t;|," if separator in text}
    viable = [
        separator
        for separator, rows in splits.items()
        # Titles come first, so the later rows are the better witnesses.
        if 2 * sum(len(row.fields) > 1 for row in rows[len(rows) // 2 :]) > (len(rows) + 1) // 2
    ]
    if not viable:
        return None
    best, blanks = max(viable, key=merit), rows_by(None)
    if not blanks or _usual_width(blanks) < 2:
        return best
    if best == "\t" and regularity(blanks) > regularity(splits[best]):
        inner_blanks = [row for row in splits[best] if len(row.fields) < _usual_width(blanks)]
        if _usual_width(splits[best]) < _usual_width(blanks) or all(
            " " in "".join(row.fields) for row in inner_blanks
        ):
            return None
    # "1 2 0,5" and "1 2<tab>10" split into plain numbers at blanks, and into nonsense otherwise.
    plain = all(column.kind == "number" for column in _columns(blanks, _usual_width(blanks), None))
    return None if plain and " " in splits[best][-1].fields[0] else best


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
    found = None
    for at, row in enumerate(rows[:_MAX_TITLE_ROWS]):
        names = [field.lstrip(_COMMENT_MARKS) for field in row.fields]
        if asked and asked <= {name.casefold() for name in names}:
            return at
        body = [other for other in rows[at + 1 : at + 200] if other.fields != row.fields]
        width = _usual_width(body)
        columns = _columns(body, width, options.time_format)
        if len(names) < 2 or (row.marked and len(names) != width):
            continue
        if _names_the_ends(names, columns):
            return at
        if _counts_columns(names, columns, separator, options):
            return at
        if _is_data(row.fields, columns, options.time_format):
            break
        if len(names) >= width - 1 and any(column.kind != "text" for column in columns):
            found = None if row.marked else at
        elif len(names) == width:
            if found is None and not options.header and separator is not None:
                _refuse_possible_header(row, rows[at + 1 :])
            break
    if found is None and options.header:
        return _title_rows(rows)
    return found


def _names_the_ends(names: list[str], columns: list[Values]) -> bool:
    """Whether a row names a source and a target, rather than being an edge like ``u v``."""
    pairs = end_pairs(names)
    if not pairs or len(names) > max(len(columns), 2) + 20:
        return False
    ends = [names[at] for at in pairs[0]]
    if any(kind != "text" for kind in _core.time_kinds(names, None)):
        return False
    if any(role(name) is Role.TIME for name in names) and len(names) > 2:
        return True
    if not any(character.isdigit() for character in "".join(ends)) and len("".join(ends)) > 5:
        return len(names) >= len(columns) - 1 or len(columns) > 10
    # Short or numbered names are a header only above values that look nothing like them.
    shapes = {_shape(text) for column in columns for text in column.texts}
    return len(names) >= len(columns) - 1 and not any(_shape(name) in shapes for name in ends)


def _shape(text: str) -> str:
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
    return not values.isdisjoint(fields) or not columns


def _refuse_possible_header(row: Row, body: list[Row]) -> None:
    """Refuse a first row of names that stands apart from a network that is otherwise joined up."""
    uses = Counter(name for other in body for name in other.fields[:2])
    joined = sum(any(uses[name] > 1 for name in other.fields[:2]) for other in body)
    shapes = set(map(_shape, uses))
    apart = not any(_shape(name) in shapes for name in row.fields[:2])
    if len(body) > 2 and apart and joined > 0.95 * len(body):
        raise InputError(
            f"line {row.line}: {', '.join(map(repr, row.fields[:4]))} may be a header or an edge. "
            "Pass --header or --no-header."
        )


def _title_rows(rows: list[Row]) -> int:
    """Count the leading rows that are one cell of words, above rows of several cells."""
    count = 0
    for row in rows[:_MAX_TITLE_ROWS]:
        if len(row.fields) > 1:
            return count
        if " " not in row.fields[0] and not row.fields[0].startswith("sep="):
            break
        if Values(row.fields[0].split()[:1]).kind != "text":
            break
        count += 1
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
