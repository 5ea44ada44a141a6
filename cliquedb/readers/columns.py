"""Chooses the source, target and time columns, for files and tables alike.

In order of trust: what the user named, the header, the format's convention, the values.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import combinations

from cliquedb.errors import InputError
from cliquedb.readers.headers import Role, end_pairs, role, says_bipartite
from cliquedb.readers.options import Column, ReadOptions
from cliquedb.readers.values import Values

_TIME_OF_DAY = re.compile(r"\d{1,2}:\d\d.*")
_TIME_LIKE = re.compile(r".*(\d:\d\d|\d[-/.]\d+[-/.]\d).*")
_AFTER_TIME_OF_DAY = re.compile(r"[AaPp][Mm]|Z|UTC|GMT|[A-Z]{1,2}[SDE]T|[+-]\d\d:?\d\d")


@dataclass
class Choice:
    """The columns to read, counted from 0."""

    ends: tuple[int, int]
    time: list[int] = field(default_factory=list)
    """Empty in a static network. Several are joined with spaces."""
    dated: bool = False
    note: str = ""

    def as_option(self) -> str:
        """The value of ``--columns`` that makes the same choice."""
        parts = [[self.ends[0]], [self.ends[1]], self.time]
        return ",".join("+".join(str(c + 1) for c in part) for part in parts if part)


def choose_columns(
    header: list[str] | None,
    columns: list[Values],
    options: ReadOptions,
    timed: bool,
    convention: Choice | None = None,
) -> Choice:
    """Choose the columns, or refuse. Unless `timed`, doubt about the time alone is no error."""
    if len(columns) < 2:
        raise InputError(
            "found one column, but an edge needs two nodes. "
            "If its fields are separated in an unusual way, pass --separator."
        )
    source, target, time = options.named_columns()
    times = [] if time is None else _find_time(time, header, columns)
    if source is not None and target is not None:
        ends = (_find(source, header, len(columns)), _find(target, header, len(columns)))
    elif convention:
        ends = convention.ends
    else:
        ends = _ends(header, columns, times)
    if len({*ends, *times}) < 2 + len(times):
        raise InputError("the source, the target and the time must be different columns.")
    _check_sides(header, columns, ends, options)
    if time is None and options.columns is None:
        try:
            times = convention.time if convention else _time(header, columns, ends, options)
        except InputError:
            if timed:
                raise
    choice = Choice(ends, times, is_dated(times, columns, options))
    choice.note = _note(choice, header, len(columns), timed)
    return choice


def _find_time(time: Column, header: list[str] | None, columns: list[Values]) -> list[int]:
    """Return the columns of a time that the user named."""
    if isinstance(time, str) and "+" in time and time not in (header or ()):
        return [_find(part, header, len(columns)) for part in time.split("+")]
    return _with_time_of_day(_find(time, header, len(columns)), columns)


def is_dated(time: list[int], columns: list[Values], options: ReadOptions) -> bool:
    """Whether the times in these columns are dates rather than numbers."""
    if options.time_format is not None:
        return not options.time_format.startswith("decimal")
    return len(time) > 1 or any(columns[column].kind == "date" for column in time)


def _with_time_of_day(column: int, columns: list[Values]) -> list[int]:
    """Return a date's column with those after it that continue it, such as ``9:30`` and ``PM``."""
    joined, pattern = [column], _TIME_OF_DAY
    for following in range(column + 1, len(columns) if columns[column].is_day else 0):
        if not columns[following].mostly_match(pattern):
            break
        joined.append(following)
        pattern = _AFTER_TIME_OF_DAY
    return joined


def _find(column: Column, header: list[str] | None, width: int) -> int:
    text = str(column).strip()
    if text.isascii() and text.isdigit() and 1 <= int(text[:9]) <= width:
        return int(text[:9]) - 1
    for fold in (str.strip, lambda name: name.strip().casefold()):
        found = [at for at, name in enumerate(header or ()) if fold(name) == fold(text)]
        if len(found) > 1:
            raise InputError(f"{len(found)} columns are called {text!r}. Give a position instead.")
        if found:
            return found[0]
    names = f"{_listing(range(width), header)}, or " if header else ""
    raise InputError(f"there is no column {text!r}. Give {names}a position from 1 to {width}.")


def _ends(header: list[str] | None, columns: list[Values], time: list[int]) -> tuple[int, int]:
    free = [at for at in range(len(columns)) if at not in time]
    if header:
        named = end_pairs(header, (at for at in free if columns[at].kind != "date"))
        if len(named) > 1:
            choices = (f"--source {header[a]!r} --target {header[b]!r}" for a, b in named[:3])
            raise InputError(f"several columns could be the nodes. Pass {' or '.join(choices)}.")
        if named:
            return named[0]
        if len(columns) > 2:
            free = [at for at in free if _may_hold_nodes(header[at], columns[at])]
    dates = {c for at in free if columns[at].kind == "date" for c in _with_time_of_day(at, columns)}
    if len(free) - len(dates) >= 2:
        free = [at for at in free if at not in dates]
    if len(free) > 2:
        free = free[_leading_columns([columns[at] for at in free], bool(time or dates)) :]
    if len(free) < 2 or _others_match_better([columns[at] for at in free[:6]], bool(header)):
        raise InputError(
            f"cannot tell which of {_listing(range(len(columns)), header)} are the nodes. "
            "Name them with --columns SOURCE,TARGET,TIME."
        )
    return free[0], free[1]


def _may_hold_nodes(name: str, values: Values) -> bool:
    if name.lower() == "id":  # The id of a row never repeats.
        return len(set(values.texts)) < len(values.texts)
    return role(name) is Role.UNKNOWN or (role(name) is Role.MAYBE_TIME and values.kind == "text")


def _others_match_better(columns: list[Values], named: bool) -> bool:
    """Whether the first two columns share no value, while two others share many."""
    if columns[0].overlap(columns[1]):
        return False
    rivals = [column for column in columns if named or column.kind == "text"]
    varied = [column for column in rivals if len(set(column.texts)) > 2]
    return any(a.overlap(b) > 0.2 for a, b in combinations(varied, 2))


def _leading_columns(columns: list[Values], time_is_known: bool) -> int:
    """Return 1 if a time comes before the nodes and 0 if the nodes come first, or refuse."""
    first, second, third = columns[:3]
    early, late = first.overlap(second), second.overlap(third)
    spare = time_is_known or len(columns) > 3
    if not time_is_known and [c for c in columns if c.is_calendar_time] == [first] and not early:
        if third.kind == "text" or late > (0 if first.ascends else 0.3):
            return 1
    elif first.kind == "number" and second.kind == third.kind == "text" and late:
        if not spare:
            return 1
    elif first.ascends and not third.ascends and late > max(0.3, 3 * early):
        if not time_is_known and all(number % 20 == 0 for number in first.numbers):
            return 1  # SocioPatterns records contacts every 20 seconds.
        if len(first.texts) < 10 and not spare:
            return 0
    elif not (spare and first.counts_rows and late > 0.2) and not _is_link(first, second, third):
        return 0
    raise InputError(
        "the nodes may not be in the first two columns. Say which columns to read, "
        "as in --columns 1,2,3 or --columns 2,3,1 (source, target, time)."
    )


def _is_link(before: Values, middle: Values, after: Values) -> bool:
    """Whether a column is one word that joins its neighbours, as in ``1 -> 2``."""
    if middle.kind != "text" or len(set(middle.texts)) != 1 or before.overlap(middle):
        return False
    joins = len(set(after.texts)) > 1 and before.overlap(after) > 0
    return joins or not any(map(str.isalnum, middle.texts[0]))


def _time(
    header: list[str] | None, columns: list[Values], ends: tuple[int, int], options: ReadOptions
) -> list[int]:
    free = [at for at in range(len(columns)) if at not in ends]
    candidates = time_candidates(header, columns, free)
    if not candidates and not any(name and not name.isdigit() for name in header or ()):
        free = [at for at in free if not header or header[at]]
        candidates = [at for at in free if columns[at].kind == "number"]
        told = options.time_unit or options.time_format
        if len(candidates) == 1 and not told:
            _refuse_weights(columns, ends, candidates[0])
        # Times in an unknown spelling should fail as times, and not pass for labels.
        candidates = candidates or [at for at in free if columns[at].mostly_match(_TIME_LIKE)]
    return only_time(candidates, header, columns, f"--columns {ends[0] + 1},{ends[1] + 1},")


def time_candidates(header: list[str] | None, columns: list[Values], free: list[int]) -> list[int]:
    """Return the free columns that their names or values best mark as times."""
    roles = {at: role(header[at]) if header else Role.UNKNOWN for at in free}
    dates = [at for at in free if columns[at].kind == "date"]
    named = [at for at in free if roles[at] is Role.TIME and columns[at].texts]
    # A label such as "Monday" under "day" is no rival to a column that holds times.
    usable = [at for at in named if columns[at].kind != "text"]
    hinted = [at for at in free if roles[at] is Role.MAYBE_TIME and columns[at].kind != "text"]
    unnamed = [at for at in free if roles[at] is Role.UNKNOWN and columns[at].is_calendar_time]
    return usable or hinted or dates or named or unnamed


def only_time(
    candidates: list[int], header: list[str] | None, columns: list[Values], option: str
) -> list[int]:
    """Return the columns of the one candidate. If there are several, suggest `option`."""
    if len(candidates) > 1:
        example = header[candidates[-1]] if header else candidates[-1] + 1
        raise InputError(
            f"the time could be in any of {_listing(candidates, header)}. Choose one, as in "
            f"{option}{example}, or pass --static to read no times."
        )
    time = _with_time_of_day(candidates[0], columns) if candidates else []
    if len(time) == 1 and (columns[time[0]].is_day or not columns[time[0]].is_calendar_time):
        named = (at for at, name in enumerate(header or ()) if role(name) is Role.TIME)
        time += [at for at in named if at != time[0] and columns[at].mostly_match(_TIME_OF_DAY)]
    return time


def _refuse_weights(columns: list[Values], ends: tuple[int, int], column: int) -> None:
    """Refuse an unnamed column whose numbers look like counts, ratings, signs or shares."""
    numbers = columns[column].numbers
    pairs = list(zip(columns[ends[0]].texts, columns[ends[1]].texts, strict=False))
    if len(numbers) < 20 or len(set(pairs)) < len(pairs):
        return
    low, high = min(numbers), max(numbers)
    if columns[column].ascends and not low == high == 1:
        return
    counts = low == 1 and numbers.count(1) > len(numbers) / 4
    ratings = low != 0 and -10 <= low <= high <= 10 and len(set(numbers)) <= len(numbers) / 4
    if counts or ratings or -1 <= low <= high <= 1:
        nodes = f"{ends[0] + 1},{ends[1] + 1}"
        raise InputError(
            f"column {column + 1} ({low:g} to {high:g}) may hold weights or times. "
            f"Pass --static if they are weights, or --columns {nodes},{column + 1} if times."
        )


def _check_sides(
    header: list[str] | None, columns: list[Values], ends: tuple[int, int], options: ReadOptions
) -> None:
    """Refuse where it is unclear which of the sources are the same nodes as which targets."""
    sources, targets = (columns[end] for end in ends)
    two_kinds = header and says_bipartite(*(header[end] for end in ends))
    if two_kinds and options.bipartite is None and sources.overlap(targets):
        raise InputError(
            f"{_listing(ends, header)} name different kinds of node, but share values. "
            "Pass --bipartite to keep them apart, or --no-bipartite if equal values are one node."
        )
    # pandas writes a column of integers like this once it has held a missing value.
    for floats, integers in ((sources, targets), (targets, sources)):
        if options.strip_zeros or not all(text.endswith(".0") for text in floats.texts):
            continue
        if floats.texts and all(map(str.isdecimal, integers.texts)):
            raise InputError(
                f"one column writes nodes like {floats.texts[0]!r} and the other without the "
                "point, so they would never match. Pass --strip-zeros to read them as integers."
            )


def _note(choice: Choice, header: list[str] | None, width: int, timed: bool) -> str:
    source, target = (_listing([end], header) for end in choice.ends)
    note = f"Source: {source}. Target: {target}."
    unread = [at for at in range(width) if at not in choice.ends]
    if timed and choice.time:
        return f"{note} Time: {_listing(choice.time, header)}."
    if timed and unread:
        return f"{note} No time was found in {_listing(unread, header)}; --columns names one."
    return note


def _listing(columns: Sequence[int], header: list[str] | None) -> str:
    names = [
        repr(header[at][:40]) if header and header[at] else f"column {at + 1}" for at in columns
    ]
    return ", ".join(names if len(names) <= 12 else [*names[:12], "..."])
