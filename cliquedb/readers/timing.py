"""Finds the columns of the time and of a spell's end, on positive evidence, or asks.

In order: the header names them; they hold dates or Unix times; or one unnamed column of numbers
rises and never falls, or differs between rows of one pair. See docs/input.md.
"""

import re
from collections import Counter
from collections.abc import Iterable

from cliquedb.readers.choice import Choice, question
from cliquedb.readers.headers import MAX_COLUMNS, role, words
from cliquedb.readers.options import ReadOptions
from cliquedb.readers.tables import Table
from cliquedb.readers.values import Values

_AFTER_TIME_OF_DAY = re.compile(r"[AaPp][Mm]|Z|UTC|GMT|[A-Z]{1,2}[SDE]T|[+-]\d\d:?\d\d")
_DIGITS_OF_DATE = re.compile(r"(19|20)\d\d(0[1-9]|1[0-2])([0-2]\d|3[01])(\d{4}|\d{6})?")
_TIME_LIKE = re.compile(r".*(\d:\d\d|\d[-/.]\d+[-/.]\d).*|\d{39,}")


def roles_of(table: Table) -> list[str]:
    """Return the `role` of each column."""
    return list(map(role, table.header)) if table.header else ["unnamed"] * table.width


def calendar_columns(columns: list[Values], among: Iterable[int]) -> set[int]:
    """Return the columns of dates or Unix times, with those that continue them."""
    dates = (at for at in among if columns[at].is_calendar_time)
    return {part for at in dates for part in continued(at, columns)}


def continued(at: int, columns: list[Values]) -> list[int]:
    """Return a column and, after a date, those that complete it, such as ``9:30`` and ``PM``."""
    if not (columns[at].is_day and columns[at + 1 :] and columns[at + 1].kind == "clock"):
        return [at]
    parts = [at, at + 1]
    while parts[-1] + 1 < len(columns) and columns[parts[-1] + 1].mostly_match(_AFTER_TIME_OF_DAY):
        parts.append(parts[-1] + 1)
    return parts


def time_kind(table: Table, time: list[int], columns: list[Values], options: ReadOptions) -> str:
    """Say how the times in these columns are written."""
    kind = "date" if len(time) > 1 else columns[time[0]].kind
    if options.time_format is not None and kind != "intervals":
        return "number" if options.time_format.startswith("decimal") else "date"
    numbers = columns[time[0]].numbers
    # Under the name of a date, the years 1954 to 2064 as a spreadsheet counts their days.
    named = {"date", "datetime"}.intersection(words(table.name(time[0])))
    if (
        named
        and numbers
        and options.time_unit is None
        and 20_000 < min(numbers) <= max(numbers) < 60_000
    ):
        return "serial"
    return "number" if kind == "text" else kind


def find_time(
    table: Table, columns: list[Values], choice: Choice, options: ReadOptions, weighted: bool
) -> None:
    """Add to `choice` the time and the end that it lacks. `weighted` is what a comment says."""
    used = set(choice.used()) - set(choice.group)
    free = [at for at in range(min(table.width, MAX_COLUMNS)) if at not in used]
    roles = roles_of(table)
    ends = [at for at in free if roles[at] == "end" and columns[at].kind != "text"]
    if not choice.time:
        found = _candidates([at for at in free if at not in ends], roles, columns)
        if weighted and table.width == 3 and roles[2] == "unnamed":
            found = [at for at in found if columns[at].kind != "number"]
        elif not found and set(roles) <= {"unnamed", "other"}:
            found = _unnamed(
                [at for at in free if roles[at] == "unnamed"], columns, choice, options
            )
        if not found:
            found, ends = ends, []
        if not found:
            return
        if _is_spell(found, roles, columns):
            found, choice.end = found[:1], continued(found[1], columns)
        if calendar := _year_month_day(table, found):
            choice.time = calendar
            return
        if len(found) > 1:
            readings = {f"--time {at + 1}": f"it is {table.listing([at])}" for at in found[:4]}
            readings["--static"] = "there is none"
            raise question("the time could be in several columns", table, readings)
        choice.time = _completed(found[0], [at for at in free if at not in ends], roles, columns)
    # An end with no value yet, as when no spell has ended, has no kind.
    ends = ends or [at for at in free if roles[at] == "end" and not columns[at].texts]
    if ends and roles[choice.time[0]] in ("start", "time"):
        days = [at for at in ends if columns[at].kind != "clock"]
        if len(days) == 1:
            choice.end = _completed(days[0], ends, roles, columns)
        elif len(ends) == 1:
            choice.end = [*choice.time[:-1], ends[0]]


def _candidates(free: list[int], roles: list[str], columns: list[Values]) -> list[int]:
    """Return the columns that have the plainest evidence of being the time."""
    typed = [at for at in free if columns[at].kind in ("number", "date", "intervals")]
    named = [at for at in free if roles[at] == "time" and columns[at].texts]
    clocks = [at for at in free if columns[at].kind == "clock" and roles[at] != "other"]
    found = (
        [at for at in typed if roles[at] in ("time", "start")]
        or [at for at in typed if roles[at] == "period"]
        or [at for at in typed if columns[at].kind != "number"]
        or [
            at
            for at in typed
            if roles[at] in ("unknown", "unnamed") and columns[at].is_calendar_time
        ]
    )
    # A time of day completes a date, but is a rival to the number of a day.
    if not any(columns[at].is_calendar_time for at in found):
        found += [at for at in clocks if not found or roles[at] == "time"]
    # What is named or shaped like a time should fail as one, and not pass for a label.
    unread = (at for at in free if roles[at] == "unnamed" and columns[at].mostly_match(_TIME_LIKE))
    return found or named or list(unread)


def _unnamed(
    free: list[int], columns: list[Values], choice: Choice, options: ReadOptions
) -> list[int]:
    """Return the columns of plain numbers, if any of them behaves as times do."""
    numeric = [at for at in free if columns[at].kind == "number"]
    if days := [at for at in numeric if all(map(_DIGITS_OF_DATE.fullmatch, columns[at].texts))]:
        return days
    if options.time_unit or options.time_format:
        return numeric
    numeric = [at for at in numeric if len(columns[at].distinct) > 1 and not columns[at].is_flag]
    if not numeric:
        return []
    pairs = list(zip(*(columns[end].many for end in choice.ends), strict=True))
    numeric = [at for at in numeric if not _counts_repeats(pairs, columns[at].many)]
    if any(columns[at].rises for at in numeric):
        return numeric
    differs = (
        len(set(zip(pairs, columns[at].many, strict=True))) > len(set(pairs)) for at in numeric
    )
    return numeric if not choice.members and any(differs) else []


def _counts_repeats(pairs: list[tuple[str, ...]], values: list[str]) -> bool:
    """Whether the values are a multigraph's keys: 0 on a pair's first row, 1 on its second..."""
    seen: Counter[tuple[str, ...]] = Counter()
    for pair, value in zip(pairs, values, strict=True):
        if value != str(seen[pair]):
            return False
        seen[pair] += 1
    return True


def _year_month_day(table: Table, found: list[int]) -> list[int]:
    names = {table.name(at).lower(): at for at in found}
    parts = ("year", "month", "day")
    return [names[part] for part in parts] if names.keys() == set(parts) else []


def _is_spell(found: list[int], roles: list[str], columns: list[Values]) -> bool:
    """Whether two unnamed columns of Unix times, or of ISO dates, are always in order."""
    if len(found) != 2 or any(roles[at] != "unnamed" for at in found):
        return False
    start, end = (columns[at] for at in found)
    both = zip(start.many, end.many, strict=True)
    in_order = all((len(a), a) <= (len(b), b) for a, b in both if b)
    return start.is_calendar_time and end.is_calendar_time and start.kind == end.kind and in_order


def _completed(at: int, free: list[int], roles: list[str], columns: list[Values]) -> list[int]:
    """Return a time's columns. A date's time of day follows it, or has the name of a time."""
    named = [
        o for o in free if columns[o].kind == "clock" and roles[o] in ("time", roles[at], "start")
    ]
    if roles[at] != "unnamed" and columns[at].is_day and len(named) == 1 and named != [at + 1]:
        return [at, *named]
    following = continued(at, columns)
    return (
        following if following[1:] and following[1] in free and roles[at + 1] != "other" else [at]
    )
