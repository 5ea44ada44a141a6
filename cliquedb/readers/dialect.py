"""Tells a text file's titles and header from its rows of data."""

import re
from dataclasses import replace

from cliquedb import _core
from cliquedb.checks import listed
from cliquedb.errors import InputError
from cliquedb.readers.headers import end_pairs, plainly_names_ends, role
from cliquedb.readers.options import ReadOptions
from cliquedb.readers.sample import (
    MAX_TITLE_ROWS,
    Row,
    Sample,
    columns_of,
    split,
    unmarked,
    usual_width,
)
from cliquedb.readers.separators import find_separator
from cliquedb.readers.values import NO_VALUE, Values

_COMMENT_MARKS = "#%/ \t"


def take_sample(text: str, options: ReadOptions) -> Sample:
    """Split the start of a file into titles, a header and the first rows of data."""
    separator = find_separator(text, options)
    rows = split(text, separator)
    if not rows:
        raise InputError("found no edges.")
    if options.header is False:
        return Sample(text, separator, rows)
    at = _named_header(rows, separator, options)
    titles, most = 0, 0 if at is not None else min(MAX_TITLE_ROWS, len(rows) - 1)
    while titles < most and _is_title(rows[titles], rows[titles + 1 :], separator, options):
        titles += 1
    if at is None and _is_header(rows[titles], rows[titles + 1 :], separator, options):
        at = titles
    if at is None:
        first_line = rows[titles - 1].line + 1 if titles else 1
        sample = Sample(text, separator, rows[titles:], None, rows[:titles], first_line)
        return replace(sample, header=_commented_header(sample))
    line, names, marked = rows[at]
    body = [row for row in rows[at + 1 :] if row.fields != names]
    if not body:
        raise InputError("found no edges.")
    after = line + 1 + sum(name.count("\n") for name in names)
    names = [names[0].lstrip(_COMMENT_MARKS), *names[1:]] if marked else names
    return Sample(text, separator, body, _aligned(names, body), rows[:at], after)


def _named_header(rows: list[Row], separator: str, options: ReadOptions) -> int | None:
    """Return the position of a row that names the ends, or the columns that the user gave."""
    given = [*options.named_columns(), options.member, options.group]
    asked = {name.casefold() for name in listed([str(n).replace("+", ",") for n in given if n])}
    asked = {name for name in asked if not name.removeprefix("column").isdigit()}
    for at, row in enumerate(rows[:MAX_TITLE_ROWS]):
        names = [name.lstrip(_COMMENT_MARKS) for name in row.fields]
        by_user = asked and asked <= {name.casefold() for name in names}
        if not by_user and (len(names) < 2 or not end_pairs(names)):
            continue
        body = [other for other in rows[at + 1 :] if other.fields != row.fields]
        columns = columns_of(body, options.time_format)
        if not by_user and not (_fits(row, body, separator) and _names_the_ends(names, columns)):
            continue
        above = (r for r in rows[:at] if not r.marked and len(r.fields) == len(columns))
        edge = next((r for r in above if _is_data(r.fields, columns, options.time_format)), None)
        if edge is None or options.header:
            return at
        if by_user or plainly_names_ends(names):
            raise InputError(
                f"line {row.line} looks like a header, but line {edge.line} above it looks "
                "like an edge. Pass --header to skip all above it, or --no-header."
            )
    return None


def _fits(row: Row, body: list[Row], separator: str) -> bool:
    """Whether a row is as wide as a header should be. Empty last columns make it wider."""
    spare = len(_aligned(row.fields, body)) - usual_width(body)
    return spare == 0 or not body or (spare > 0 and separator != " " and not row.marked)


def _names_the_ends(names: list[str], columns: list[Values]) -> bool:
    """Whether a row names a source and a target, rather than being an edge like ``u v``."""
    if any(kind != "text" for kind in _core.time_kinds(names, None)):
        return False
    if plainly_names_ends(names):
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
        kind = columns_of([Row(0, [text], False)], time_format)[0].kind
        if column.kind != "text" and (kind == column.kind or (text and text in NO_VALUE)):
            return True
    return not columns or any(not column.distinct.isdisjoint(fields) for column in columns[:20])


def _is_title(row: Row, body: list[Row], separator: str, options: ReadOptions) -> bool:
    """Whether a leading row is not as wide as the data, and is a comment, its size, or words."""
    columns = columns_of(body, options.time_format)
    if len(columns) < 2 or len(row.fields) == len(columns):
        return False
    if row.marked:
        return not unmarked(body)[0].marked
    if all(map(str.isdecimal, row.fields)):
        edges = len(row.fields) == 2 < len(columns) and int(row.fields[1][:18]) >= len(body) > 2
        return (len(row.fields) == 1 or edges) and not Sample(
            "", separator, body[1:] or body
        ).is_ragged
    nodes = 1 if columns[0].is_numbered else 2
    if _is_data(row.fields[:nodes], columns[:nodes], options.time_format):
        return False
    # Two names before a separator may as well be a row that lacks its time.
    phrase = len(row.fields) == 1 or separator == " " or columns[0].is_numbered
    return (phrase and not _fits(row, body, separator)) or _is_header(
        body[0], body[1:], separator, options
    )


def _is_header(row: Row, body: list[Row], separator: str, options: ReadOptions) -> bool:
    """Whether a row has words above numbers or dates, or is the ``0,1,2`` that pandas writes."""
    if options.header or not body or not _fits(row, body, separator) or row.marked:
        return bool(options.header)
    names, columns = _aligned(row.fields, body), columns_of(body, options.time_format)
    if not names[0] and len(columns[0].distinct) == len(body):
        # Rows have labels, above which a header has nothing. A row of data may only be short.
        same_labels = names[1:4] == columns[0].texts[:3]
        return names == row.fields or same_labels or not _is_data(names, columns, None)
    if separator != " " and names == [str(number) for number in range(len(names))]:
        return any(column.kind != "number" or column.is_calendar_time for column in columns)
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


def _commented_header(sample: Sample) -> list[str] | None:
    """Return the names in a last comment such as ``# FromNodeId ToNodeId``."""
    comment = sample.above.strip().rpartition("\n")[2].lstrip()
    if sample.body[0].marked or not comment.startswith(("#", "%", "//")):
        return None
    for separator in (sample.separator, ",", " "):
        for _, names, _ in split(comment.lstrip(_COMMENT_MARKS), separator, 1):
            named = end_pairs(names) or role(names[0]) == "group"
            if named and len(names) == usual_width(sample.body):
                return names
    return None


def _aligned(names: list[str], body: list[Row]) -> list[str]:
    """Widen a header that is shorter than its rows by design."""
    missing = usual_width(body) - len(names)
    firsts = [row.fields[0] for row in body]
    numbered = len(set(firsts)) == len(firsts) and all(map(str.isdigit, firsts))
    if missing == 1 and len(names) > 1 and (numbered or firsts[:3] == names[:3]):
        return ["", *names]  # R writes the names of rows, and no name for that column.
    if missing > 0 and "features" in names[-1].lower():
        return names + [""] * missing  # TGB and JODIE give many features one name.
    return names
