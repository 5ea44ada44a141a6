"""Finds the two columns that hold the nodes, on positive evidence, or asks.

`find_ends` is the table of layouts in docs/input.md, in the same order.
"""

import re
from collections.abc import Sequence
from itertools import pairwise

from cliquedb.errors import InputError
from cliquedb.readers.choice import MATRIX, RAGGED, question
from cliquedb.readers.headers import MAX_COLUMNS, end_pairs, role, stem, words
from cliquedb.readers.options import ReadOptions
from cliquedb.readers.tables import Table
from cliquedb.readers.timing import calendar_columns, roles_of
from cliquedb.readers.values import Values

Pair = tuple[int, int]

_TIMES = ("date", "clock", "intervals")
_ENDS_IN_COLON = re.compile(".*:")
_SHARED = 0.2
"""Two columns that have this share of their values in common may hold the same nodes."""


def find_ends(table: Table, columns: list[Values], taken: list[int], options: ReadOptions) -> Pair:
    """Return the source and target columns, which are not among those `taken` as the time."""
    free = [at for at in range(min(table.width, MAX_COLUMNS)) if at not in taken]
    edges = {"--columns 1,2": "each row is an edge after all"}
    if _is_matrix(table, columns):
        raise question("this looks like an adjacency matrix", table, MATRIX | edges)
    if table.separator and columns[0].mostly_match(_ENDS_IN_COLON):
        raise question("each row starts with a name and a colon", table, RAGGED | edges)
    if _is_transposed(table, columns):
        raise InputError(
            "found a few long rows. Pass array.T if each column is an edge, or --columns."
        )

    named = _named_pairs(table, columns, free)
    if len(named) == 1:
        return named[0]
    if named:
        raise _ask("several columns are named like nodes", table, columns, named)

    if table.width > 2:
        free = _possible_nodes(table, columns, free)
    if _is_contact_log(columns, free):
        free = free[1:]
    if len(free) < 2:
        raise _ask("no two columns look like nodes", table, columns, [(0, 1)])
    pair = free[0], free[1]
    if not table.header and any(not values.texts and any(values.many) for values in columns[:2]):
        raise _ask("a column has only NA, which may be a name", table, columns, [(0, 1), pair])
    others = [*pairwise(free[1:7]), *((free[0], third) for third in free[2:3])]
    rivals = [other for other in others if _is_rival(table, columns, other, pair)]
    if rivals or (free[2:] and pair[1] > pair[0] + 1):
        raise _ask("cannot tell which columns are the nodes", table, columns, [pair, *rivals])
    if options.bipartite is None and not _are_one_kind(table, columns, pair):
        pairs = [pair] if table.header or pair == (0, 1) else [pair, (0, 1)]
        raise _ask(f"{table.listing(pair)} may be different kinds of thing", table, columns, pairs)
    return pair


def _is_matrix(table: Table, columns: list[Values]) -> bool:
    """Whether the cells are mostly 0, all 0 or 1, or square with 0 on the diagonal."""
    header, body = table.header or [], columns[1:MAX_COLUMNS]
    if len(body) < 2 or any(column.kind != "number" for column in body):
        return False
    if any(header[target][3:].isalpha() for _, target in end_pairs(header)):
        return False
    cells, rows = [n for column in body for n in column.numbers], len(columns[0].texts)
    sparse = len(body) > 3 and 2 * cells.count(0) > len(cells) and 0 in body[0].numbers
    binary = len(body) > 2 and set(cells) <= {0, 1}
    labelled = header[1:] == columns[0].texts
    hollow = rows == table.width and all(
        c.numbers[at : at + 1] == [0] for at, c in enumerate(columns)
    )
    return rows > 1 and (sparse or binary or labelled or hollow)


def _is_transposed(table: Table, columns: list[Values]) -> bool:
    """Whether an array has a column for each edge, as PyTorch Geometric's do."""
    array = table.separator is None and not table.labels and table.width > 3
    return array and len(columns[0].many) in (2, 3) and all(c.numbers for c in columns[:9])


def _named_pairs(table: Table, columns: list[Values], free: list[int]) -> list[Pair]:
    """Pass over ``from`` and ``to`` if they hold dates, and ``to_all`` if it is a flag."""
    header = table.header or []

    def misleads(at: int) -> bool:
        timing = role(header[at]) in ("start", "end") and columns[at].kind in _TIMES
        return timing or (len(words(header[at])) > 1 and table.width > 2 and columns[at].is_flag)

    return end_pairs(header, (at for at in free if not misleads(at))) if header else []


def _possible_nodes(table: Table, columns: list[Values], free: list[int]) -> list[int]:
    """Leave out times, flags, fractions, arrows, and what the header calls something else."""
    roles, possible = roles_of(table), []
    for at in free:
        values = columns[at]
        repeated_id = table.name(at).lower() == "id" and len(values.distinct) < len(values.many)
        only_a_word = roles[at] in ("period", "start", "end") and values.kind == "text"
        by_name = roles[at] in ("unknown", "unnamed", "group") or repeated_id or only_a_word
        whole = all(number.is_integer() for number in values.numbers)
        spelled = any(map(str.isalnum, "".join(values.texts)))
        if by_name and whole and spelled and not values.is_flag and values.kind not in _TIMES:
            possible.append(at)
    # Ids can have the size of Unix times, and then both ends do.
    times = calendar_columns(columns, free)
    ids = (
        possible[:2]
        if times.issuperset(possible[:2]) and all(columns[at].numbers for at in possible[:2])
        else []
    )
    return [at for at in possible if at not in times or at in ids]


def _is_contact_log(columns: list[Values], free: list[int]) -> bool:
    """Whether rows are SocioPatterns' ``t i j``, whose clock ticks every 20 seconds."""
    if free[:3] != [0, 1, 2] or not columns[0].numbers or any(n % 20 for n in columns[0].numbers):
        return False
    return columns[0].rises and columns[1].overlap(columns[2]) > 3 * columns[0].overlap(columns[1])


def _is_rival(table: Table, columns: list[Values], other: Pair, pair: Pair) -> bool:
    """Whether two other columns share values too, and nothing shows that it is by chance."""
    (first, second), (a, b) = ([columns[at] for at in both] for both in (pair, other))
    rows = len(first.many)
    if _named_alike(table, other):
        return True
    if not first.overlap(second):
        near = a in (first, second)
        shares = a.overlap(b) > 0 if near else a.overlap(b) > _SHARED and len(a.distinct) > 2
        return shares and (rows > 3 or a.kind == "text")
    if a.overlap(b) < min(_SHARED, first.overlap(second) / 2):
        return False
    if a is first and 2 * len(second.distinct) > min(len(a.distinct), len(b.distinct)):
        return False  # What stands between two nodes is a kind of link, of which there are few.
    loops = _has_loops(first, second)
    by_chance = (
        rows < (4 if loops else 10),
        _has_loops(a, b) and not loops,
        # Weights and classes have far fewer values than nodes do.
        2 * min(len(a.distinct), len(b.distinct)) < min(len(first.distinct), len(second.distinct)),
        # A model's time is a node's number. Any other time rises, where no end does.
        b.many in (first.many, second.many),
        a is second
        and b.rises
        and not first.rises
        and not loops
        and a.overlap(b) < 2 * first.overlap(second),
    )
    return not any(by_chance)


def _has_loops(sources: Values, targets: Values) -> bool:
    return any(a == b for a, b in zip(sources.many, targets.many, strict=True))


def _named_alike(table: Table, pair: Pair) -> bool:
    first, second = map(table.name, pair)
    return role(first) != "unnamed" and stem(first) == stem(second)


def _are_one_kind(table: Table, columns: list[Values], pair: Pair) -> bool:
    """Whether two columns hold the same kind of thing, as papers and their authors do not."""
    first, second = (columns[at] for at in pair)
    if any(roles_of(table)[at] != "unnamed" for at in pair):
        # Numbers under two different names are equal by chance.
        names = first.kind == second.kind == "text"
        return _named_alike(table, pair) or (names and first.overlap(second) > 0)
    if pair == (0, 1) and (table.separator is None or first.kind == second.kind == "number"):
        return True
    if first.overlap(second):
        return True
    # A few rows of names may share none by chance.
    repeats = any(1 < len(column.distinct) < len(column.many) for column in (first, second))
    grouped = (repeats and len(first.many) > 3) or any(";" in text for text in second.texts)
    numbered = first.kind == "number" and any(c.kind == "text" for c in columns[pair[1] + 1 :][:1])
    return not grouped and not numbered and (pair == (0, 1) or first.kind == second.kind == "text")


def _ask(problem: str, table: Table, columns: list[Values], pairs: Sequence[Pair]) -> InputError:
    """Offer each pair as the ends, and the other ways in which such columns are meant."""
    roles, among = roles_of(table), range(min(table.width, MAX_COLUMNS))
    times = [
        at
        for at in among
        if roles[at] in ("time", "period", "start") or columns[at].is_calendar_time
    ]
    times += [at for at in among if roles[at] == "unnamed" and columns[at].rises]
    readings = {}
    for pair in pairs[:3]:
        chosen = [*pair, *(at for at in times if at not in pair and columns[at].kind != "text")]
        option = "--columns " + ",".join(str(at + 1) for at in chosen[:3])
        readings[option] = f"{table.listing(pair)} are an edge's ends"
    if len(pairs) > 1:
        every = sorted({at + 1 for pair in pairs for at in pair})
        readings["--member " + "+".join(map(str, every))] = "all of those are a group"
    else:
        group, member = sorted(pairs[0], key=lambda at: roles[at] != "group")
        named = [at + 1 if roles[at] == "unnamed" else table.name(at) for at in (group, member)]
        readings[f"{option} --bipartite"] = "those are two kinds of node"
        for mark in [m for m in ";|," if m in "".join(columns[member].texts)][:1]:
            readings[f"--member {named[1]!r} --split {mark!r}"] = "a cell lists a group's members"
        readings[f"--group {named[0]!r} --member {named[1]!r}"] = "a row is one member of a group"
    if table.width > 3 and all(columns[at].numbers for at in among[1:]):
        readings |= MATRIX | ({} if table.header else RAGGED)
    return question(problem, table, readings)
