"""Finds what separates the fields of a text file."""

from cliquedb.readers.headers import plainly_names_ends
from cliquedb.readers.options import ReadOptions
from cliquedb.readers.sample import MAX_TITLE_ROWS, Row, columns_of, split, unmarked, usual_width


def find_separator(text: str, options: ReadOptions) -> str:
    """Return the first of tab, semicolon, bar and comma that splits the rows, or else a space."""
    if given := options.separator_character():
        return given
    trials = {mark: unmarked(split(text, mark)) for mark in "\t;|," if mark in text}
    blanks = unmarked(split(text, " "))
    marks = [
        m for m, rows in trials.items() if _splits(rows) and not _is_within_fields(rows, blanks)
    ]
    if options.split:
        # What splits a cell may separate the fields too, if cells are quoted or a header says so.
        same = [mark for mark in marks if '"' in text or _has_header(trials[mark])]
        marks = [mark for mark in marks if mark != options.list_separator()] or same
        if options.member and not marks and not _has_numbers_or_dates(blanks):
            return "\t"  # Each row is one list.
    # Each test keeps the marks that pass it, if any do. Only a header overrules tabs.
    for test in (_has_header, _has_numbers_or_dates, _is_regular):
        if len(marks) > 1 and ("\t" not in marks or test is _has_header):
            marks = [mark for mark in marks if test(trials[mark])] or marks
    return marks[0] if marks else " "


def _splits(rows: list[Row]) -> bool:
    # Titles come first, so the later rows are the better witnesses.
    later = rows[len(rows) // 2 :]
    return 2 * sum(len(row.fields) > 1 for row in later) > len(later)


def _is_within_fields(rows: list[Row], blanks: list[Row]) -> bool:
    """Whether it is blanks that separate the nodes, as in ``1 2 0,5`` or among tabs and spaces."""
    if usual_width(blanks) < 2 or (_has_header(rows) and _is_regular(rows)):
        return False
    # Where the mark does split a row, blanks give the same fields.
    alike = any(a.fields == b.fields for a, b in zip(rows, blanks, strict=False) if a.fields[1:])
    if _is_regular(blanks) and not _is_regular(rows) and alike:
        return True
    # A header that blanks split into as many fields as the rows have, and the mark does not split.
    unsplit = {row.line for row in rows if len(row.fields) == 1}
    top = [row for row in blanks if row.line in unsplit and len(row.fields) == usual_width(blanks)]
    if _has_header(top) and not _has_header(rows):
        return True
    (first, second, *_), (a, b, *more) = columns_of(rows), columns_of(blanks)
    together = 2 * sum(" " in text for text in first.texts) > len(first.texts)
    if not together or not more or first.kind in ("date", "clock") or first.overlap(second):
        return False
    return a.kind == b.kind == "number" or a.overlap(b) > 0.2 or more[0].is_calendar_time


def _has_header(rows: list[Row]) -> bool:
    return any(plainly_names_ends(row.fields) for row in rows[:MAX_TITLE_ROWS])


def _has_numbers_or_dates(rows: list[Row]) -> bool:
    filled = (column for column in columns_of(rows)[:20] if 2 * len(column.texts) > len(rows))
    return any(column.kind != "text" for column in filled)


def _is_regular(rows: list[Row]) -> bool:
    return len({len(row.fields) for row in rows[len(rows) // 10 :]}) == 1
