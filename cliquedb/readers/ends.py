"""Finds the two columns that hold the nodes, on positive evidence, or asks.

In order: the header names them; there are only two, without names; or, of the columns that can
be nodes, the first two hold the same nodes and no other two do. See docs/input.md.
"""

from itertools import combinations

from cliquedb.errors import InputError
from cliquedb.readers.choice import question
from cliquedb.readers.headers import MAX_COLUMNS, end_pairs, role, words
from cliquedb.readers.options import ReadOptions
from cliquedb.readers.tables import Table
from cliquedb.readers.timing import calendar_columns, roles_of
from cliquedb.readers.values import FEW_ROWS, Values

Pair = tuple[int, int]

MATRIX = {"--layout matrix": "it is an adjacency matrix, or one of nodes by groups"}
RAGGED = {
    "--layout adjacency-list": "a row is a node and then its neighbours",
    "--layout metis": "a first row of sizes is followed by each node's neighbours",
    "--layout groups": "a row lists the members of a group",
}

_TIMES = ("date", "clock", "intervals")


def find_ends(table: Table, columns: list[Values], taken: list[int], options: ReadOptions) -> Pair:
    """Return the source and target columns, which are not among those `taken` as the time."""
    free = [at for at in range(min(table.width, MAX_COLUMNS)) if at not in taken]
    if _is_matrix(table, columns):
        edges = {"--columns 1,2": "each row is an edge after all"}
        raise question("this looks like an adjacency matrix", table, MATRIX | edges)
    if named := _named(table, columns, free):
        return named
    if table.separator is None and not table.labels and table.width > 3:
        _refuse_transposed(columns)
    roles = roles_of(table)
    if table.width > 2:
        free = _possible_nodes(table, columns, free)
    if len(free) < 2:
        raise _ask("no two columns look like nodes", table, columns, [(0, 1)])

    first, second = (columns[at] for at in free[:2])
    rivals = _rivals(columns, free)
    if _is_contact_log(columns, free):
        return free[1], free[2]
    if _more_nodes(columns, free):
        every = "+".join(str(at + 1) for at in free[:9])
        readings = {
            "--columns 1,2": "the first two are the ends",
            f"--member {every}": "a row is a group",
        }
        raise question("more than two columns look like nodes", table, readings | MATRIX | RAGGED)
    if rivals or (
        free[0] > 0 and first.kind == "number" and not first.overlap(second) and not table.header
    ):
        pairs = [*rivals, (free[0], free[1]), (0, 1)]
        raise _ask("cannot tell which columns are the nodes", table, columns, pairs)
    unnamed = roles[free[0]] == roles[free[1]] == "unnamed"
    if options.bipartite is None and not _alike(first, second, unnamed, table):
        problem = f"{table.listing(free[:2])} may be different kinds of thing"
        raise _ask(problem, table, columns, [(free[0], free[1])])
    return free[0], free[1]


def _is_matrix(table: Table, columns: list[Values]) -> bool:
    """Whether rows are labelled as columns are, or the cells are symmetric, or all 0 and 1."""
    body = columns[1:MAX_COLUMNS]
    if len(body) < 2 or any(column.kind != "number" for column in body):
        return False
    header, rows = table.header or [], len(columns[0].texts)
    if any(
        len(header[at]) > 3 and header[at].isalpha() for pair in end_pairs(header) for at in pair
    ):
        return False
    if rows == min(table.width - 1, FEW_ROWS) and header[1:4] == columns[0].texts[:3]:
        return True
    if len(body) > 2 and rows > 1 and all(set(column.numbers) <= {0, 1} for column in body):
        return True
    cells = [column.texts[:MAX_COLUMNS] for column in columns[:MAX_COLUMNS]]
    if rows != len(columns) or any(len(column) < len(cells) for column in cells):
        return False
    return all(column[at] in ("0", "0.0") for at, column in enumerate(cells)) or (
        rows > 3 and cells == [list(row) for row in zip(*cells, strict=True)]
    )


def _named(table: Table, columns: list[Values], free: list[int]) -> Pair | None:
    header = table.header or []
    among = [
        at
        for at in (free if header else ())
        if not (columns[at].kind in _TIMES and role(header[at]) in ("start", "end"))
        and not (words(header[at])[1:] and table.width > 2 and columns[at].is_flag)
    ]
    pairs = end_pairs(header, among)
    if len(pairs) > 1:
        raise _ask("several columns are named like nodes", table, columns, pairs)
    return pairs[0] if pairs else None


def _refuse_transposed(columns: list[Values]) -> None:
    if len(columns[0].many) in (2, 3) and all(c.kind == "number" for c in columns[:9]):
        raise InputError(
            f"expected a row for each edge, found {len(columns[0].many)} rows of {len(columns)}. "
            "Pass array.T if each column is an edge, or else --columns SOURCE,TARGET,TIME."
        )


def _possible_nodes(table: Table, columns: list[Values], free: list[int]) -> list[int]:
    """Leave out times, flags, fractions, and what the header calls something else."""
    roles, possible = roles_of(table), []
    for at in free:
        values, name = columns[at], table.name(at)
        repeated_id = name.lower() == "id" and len(values.distinct) < len(values.many)
        by_name = roles[at] in ("unknown", "unnamed", "group") or repeated_id
        by_name |= roles[at] in ("period", "start", "end") and values.kind == "text"
        whole = all(number.is_integer() for number in values.numbers)
        if by_name and whole and values.texts and not values.is_flag:
            possible.append(at)
    # Ids can have the size of Unix times, and then both ends do.
    times = calendar_columns(columns, possible)
    if len(possible) > 1 and all(columns[at].numbers and at in times for at in possible[:2]):
        times -= set(possible[:2])
    return [at for at in possible if at not in times and columns[at].kind not in _TIMES]


def _rivals(columns: list[Values], free: list[int]) -> list[Pair]:
    """Return other pairs of columns that may as well be the nodes as the first two."""
    if len(free) < 3:
        return []
    first, second, third = (columns[at] for at in free[:3])
    early, late, rows = first.overlap(second), second.overlap(third), len(first.many)
    if not early or first.is_calendar_time:
        # Only names, or many numbers, are shared by more than chance.
        others = [
            (a, b)
            for a, b in combinations(free[:6], 2)
            if (a, b) != (free[0], free[1])
            and columns[a].overlap(columns[b]) > (0 if a == free[1] and first.rises else 0.2)
            and (rows > 3 or columns[a].kind == "text")
            and (a == free[1] or len(columns[a].distinct) > 2)
        ]
        link = second.kind == "text" and not any(map(str.isalnum, "".join(second.texts)))
        if link or (first.kind == "number" and second.kind == third.kind == "text"):
            return others or [(free[0] if link else free[1], free[2])]
        return others
    if rows < 10 or not late or third.rises:
        return []
    loops_early, loops_late = _loops(first, second), _loops(second, third)
    if loops_late and not loops_early:
        return []
    # A time, a layer or a row's number stands first, in order, and is a node only by chance.
    suspect = first.rises or (loops_early and not loops_late)
    return [(free[1], free[2])] if late >= early * (0.5 if suspect else 2) else []


def _loops(sources: Values, targets: Values) -> bool:
    return any(a == b for a, b in zip(sources.many, targets.many, strict=True))


def _is_contact_log(columns: list[Values], free: list[int]) -> bool:
    """Whether rows are SocioPatterns' ``t i j``, whose clock ticks every 20 seconds."""
    if free[:3] != [0, 1, 2] or not columns[0].numbers or any(n % 20 for n in columns[0].numbers):
        return False
    return columns[0].rises and columns[1].overlap(columns[2]) > 3 * columns[0].overlap(columns[1])


def _more_nodes(columns: list[Values], free: list[int]) -> bool:
    """Whether the next column of names, or the next two of numbers, hold the same nodes too."""
    following = free[2 : 3 if columns[free[1]].kind == "text" else 4]
    if len(following) < (1 if columns[free[1]].kind == "text" else 2):
        return False
    nodes = columns[free[0]].distinct | columns[free[1]].distinct
    shares = (
        len(columns[at].distinct & nodes) / len(columns[at].distinct | nodes) for at in following
    )
    return len(nodes) > 4 and columns[free[0]].overlap(columns[free[1]]) > 0 and min(shares) > 1 / 3


def _alike(first: Values, second: Values, unnamed: bool, table: Table) -> bool:
    """Whether two columns hold one kind of thing. Numbers under two names are equal by chance."""
    if not unnamed:
        return first.kind == second.kind == "text" and first.overlap(second) > 0
    if table.separator is None or first.kind == second.kind == "number":
        return True
    repeats = any(1 < len(column.distinct) < len(column.many) for column in (first, second))
    lists = any(";" in text for text in second.texts)
    return first.overlap(second) > 0 or not (lists or (repeats and len(first.many) > 3))


def _ask(problem: str, table: Table, columns: list[Values], pairs: list[Pair]) -> InputError:
    """Offer each pair as the ends, and the first as a group and its members."""
    header = table.header
    times = [at for at, kind in enumerate(roles_of(table)) if kind in ("time", "period", "start")]
    times += sorted(calendar_columns(columns, range(min(table.width, MAX_COLUMNS))))
    if not header:
        times += [at for at, column in enumerate(columns[:4]) if column.rises or table.width == 3]
    readings = {}
    for a, b in pairs[:3]:
        chosen = [
            a,
            b,
            *[at for at in times if at not in (a, b) and columns[at].kind != "text"][:1],
        ]
        option = "--columns " + ",".join(str(at + 1) for at in chosen)
        readings[option] = f"{table.listing([a])} and {table.listing([b])} are an edge's ends"
    if len(pairs) == 1:
        group, member = pairs[0]
        if header and role(header[member]) == "group":
            group, member = member, group
        given = [
            repr(header[at]) if header and header[at] else str(at + 1) for at in (group, member)
        ]
        readings[f"{option} --bipartite"] = "those are two kinds of node"
        if mark := next(
            (m for m in ";|," if any(m in text for text in columns[member].texts)), None
        ):
            readings[f"--member {given[1]} --split {mark!r}"] = "a cell lists a group's members"
        readings[f"--group {given[0]} --member {given[1]}"] = "a row is one member of a group"
    numeric = table.width > 3 and all(column.kind == "number" for column in columns[1:MAX_COLUMNS])
    return question(problem, table, readings | (MATRIX if numeric else {}))
