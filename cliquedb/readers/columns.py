"""Says what each column means, for files and tables alike.

In order of trust: what the user named, the format's convention, the header, the values.
"""

import re

from cliquedb.errors import InputError
from cliquedb.readers.choice import Choice, question
from cliquedb.readers.ends import find_ends
from cliquedb.readers.headers import MAX_COLUMNS, says_bipartite, words
from cliquedb.readers.options import ReadOptions
from cliquedb.readers.tables import Table
from cliquedb.readers.timing import continued, find_time, roles_of, time_kind
from cliquedb.readers.values import Values
from cliquedb.spelling import MISSING, SPREADSHEET_ERRORS

_CHANGE = re.compile(r"[+-]|add(ed|ition)?|insert|remov(ed?|al)|del(eted?)?", re.IGNORECASE)
_TIE_WORDS = {"tie", "edge", "link", "linked", "connected", "adjacent"}


def choose_columns(
    table: Table,
    options: ReadOptions,
    timed: bool,
    convention: Choice | None = None,
    weighted: bool = False,
) -> Choice:
    """Choose the columns, or refuse. Unless `timed`, doubt about the time alone is no error."""
    columns = table.values(options.time_format)
    source, target, time, end = options.named_columns()
    choice = convention or Choice()
    if time is not None or options.columns is not None:
        choice.time, choice.end = (_time_columns(table, columns, at) for at in (time, end))
    if options.member is not None:
        choice.members = table.find_all(options.member)
        choice.group = [] if options.group is None else table.find_all(options.group)
        choice.ends = (choice.members[0], choice.members[0])
    elif source is not None and target is not None:
        targets = table.find_all(target)
        choice.ends = table.find(source), targets[0]
        choice.members = targets if targets[1:] else []
    elif table.width <= max(choice.ends):
        readings = {"--separator CHARACTER": "that stands between the nodes"}
        readings["--member 1 --split CHARACTER"] = "each row lists a group"
        raise question("found one column, but an edge needs two nodes", table, readings)
    elif convention is None and not table.is_graph:
        choice.ends = find_ends(table, columns, choice.time, options)
        choice.members = _with_copies(table, columns, choice, options)
    if options.member is None:
        _check_ends(table, columns, choice, options)
        choice.members = choice.members or ([choice.ends[1]] if options.split else [])

    if convention is None and options.columns is None:
        try:
            find_time(table, columns, choice, options, weighted)
        except InputError:
            if timed:
                raise
    if choice.time:
        choice.time_kind = time_kind(table, choice.time, columns, options)
    if convention is None:
        _find_weight(table, columns, choice)
        if options.where is None and not table.is_graph and not choice.members:
            _refuse_absent_ties(table, columns, choice)
    choice.keep(table, options.kept_columns())
    if not options.exact_names:
        numbered = all(columns[end].is_numbered for end in choice.ends)
        choice.missing = sorted(SPREADSHEET_ERRORS | (MISSING if numbered else set()))
    choice.notes.append(_note(table, choice, options, timed))
    return choice


def _time_columns(table: Table, columns: list[Values], given: str | int | None) -> list[int]:
    found = [] if given is None else table.find_all(given)
    return continued(found[0], columns) if len(found) == 1 else found


def _with_copies(
    table: Table, columns: list[Values], choice: Choice, options: ReadOptions
) -> list[int]:
    """Return the columns of all recipients, if there is a ``cc`` or a ``bcc``."""
    copies = [
        at
        for at in _others(table, choice)
        if {"cc", "bcc"} & {*words(table.name(at))} and columns[at].texts
    ]
    source, target = (end + 1 for end in choice.ends)
    if copies and not options.split:
        readings = {"--split ','": "those are recipients too"}
        readings[f"--source {source} --target {target}"] = "they are to be left out"
        raise question(f"there are more nodes in {table.listing(copies)}", table, readings)
    return [choice.ends[1], *copies] if copies else []


def _check_ends(table: Table, columns: list[Values], choice: Choice, options: ReadOptions) -> None:
    if len({*choice.ends, *choice.time}) < 2 + len(choice.time):
        raise InputError("the source, the target and the time must be different columns.")
    source, target = choice.ends
    two_kinds = options.bipartite is None and says_bipartite(*map(table.name, choice.ends))
    if two_kinds and columns[source].overlap(columns[target]):
        readings = {"--bipartite": "they are kept apart", "--no-bipartite": "they are one node"}
        problem = f"{table.listing(choice.ends)} name different kinds of node, but share values"
        raise question(problem, table, readings)


def _others(table: Table, choice: Choice) -> list[int]:
    return sorted(set(range(min(table.width, MAX_COLUMNS))) - set(choice.used()))


def _find_weight(table: Table, columns: list[Values], choice: Choice) -> None:
    """Find a column of additions and removals, or else of weights."""
    roles, others = roles_of(table), _others(table, choice)
    for at in others if table.width > 3 else ():
        marks = columns[at].kind == "text" and columns[at].mostly_match(_CHANGE)
        signed = roles[at] == "change" and set(columns[at].numbers) in ({1}, {1, -1})
        if signed or (marks and roles[at] != "weight"):
            choice.weight, choice.signs = at, "changes"
            return
    numeric = [at for at in others if roles[at] in ("weight", "unnamed") and columns[at].numbers]
    if len(numeric) == 1 or (numeric and roles[numeric[0]] == "weight"):
        choice.weight = numeric[0]


def _refuse_absent_ties(table: Table, columns: list[Values], choice: Choice) -> None:
    """Refuse rows that list every pair, with a column that is 0 where there is no tie."""
    for at in [*_others(table, choice), *([] if choice.weight is None else [choice.weight])]:
        values, name = columns[at], table.name(at)
        if (
            not (values.is_flag or 5 * values.numbers.count(0) > len(values.numbers))
            or values.rises
        ):
            continue
        named = values.is_flag and _TIE_WORDS.intersection(words(name))
        if named or _lists_all_pairs(*(columns[end] for end in choice.ends)):
            column = name if name.isidentifier() else f'"{name}"'
            condition = column if values.kind == "text" else f"{column} > 0"
            readings = {
                f"--where {condition!r}": "it does",
                "--where 'true'": "every row is an edge",
            }
            raise question(f"{table.listing([at])} may say which pairs are tied", table, readings)


def _lists_all_pairs(sources: Values, targets: Values) -> bool:
    both = len(sources.distinct & targets.distinct)
    possible = len(sources.distinct) * len(targets.distinct) - both * (both + 1) // 2
    if not 10 <= possible <= 1.1 * len(sources.many):
        return False
    pairs = {frozenset(p) for p in zip(sources.many, targets.many, strict=True) if p[0] != p[1]}
    return len(pairs) >= 0.95 * possible


def _note(table: Table, choice: Choice, options: ReadOptions, timed: bool) -> str:
    parts = {"Source": choice.ends[:1], "Target": choice.members or choice.ends[1:]}
    if options.member is not None:
        parts = {"Group": choice.group, "Members": choice.members}
    if table.is_graph:
        parts = {}
    if timed:
        parts |= {"Time": choice.time, "End": choice.end}
    note = [f"{what}: {table.listing(at)}." for what, at in parts.items() if at]
    unread = [at for at in range(table.width) if at not in (*choice.ends, *choice.members)]
    if timed and unread and not choice.time and options.columns is None:
        note.append(
            f"Nothing shows a time in {table.listing(unread)}, so the network is static. "
            f"If that is wrong, name the time, as in --time {unread[-1] + 1}."
        )
    return " ".join(note)
