"""Turns a table whose columns have been chosen into events."""

from functools import partial

import numpy as np
from numpy.typing import NDArray

from cliquedb import _core
from cliquedb.editing import noted, only_names, only_rows, stacked
from cliquedb.errors import InputError
from cliquedb.events import GROUP_SIZE, Attributes, Events, Origin
from cliquedb.readers import cells, groups
from cliquedb.readers.choice import Choice, question
from cliquedb.readers.conditions import column_names, matching
from cliquedb.readers.names import distinct, node_text, number
from cliquedb.readers.options import ReadOptions
from cliquedb.readers.spells import with_intervals_apart, with_removals_as_ends
from cliquedb.readers.tables import Array, Mask, Table, missing, objects
from cliquedb.readers.text import bad_rows
from cliquedb.readers.units import with_unit
from cliquedb.readers.values import NO_VALUE
from cliquedb.spelling import attribute_name, doubt, respelled, with_one_spelling
from cliquedb.times import Clock, Ticks

_NO_END = NO_VALUE | {"inf", "Inf", "Infinity", "infinity", "+Infinity"}


def read_table(
    table: Table, choice: Choice, origin: Origin, options: ReadOptions, timed: bool
) -> Events:
    """Read the rows that meet the condition, and refuse or skip the bad ones."""
    table, filtered = where(table, choice, options)
    if timed and choice.time_kind == "intervals":
        table, choice = with_intervals_apart(table, choice)

    faults = _Faults(table, len(table.column(choice.ends[0], None)), options)
    sides = choice.ends if not choice.members else () if options.member else choice.ends[:1]
    for at in sides:
        faults.add(_absent(table.column(at, None), choice.missing), "a node is missing")
    for at in choice.group:
        faults.add(_absent(table.column(at, None), NO_VALUE), "the group is missing")
    ticks, ends, clock = np.zeros(len(faults.good), np.int64), None, None
    if timed and choice.time:
        ticks, ends, clock = _times(table, choice, faults, options)
    good = np.flatnonzero(faults.good)
    if len(good) < len(faults.good):
        table, ticks, ends = table.take(good), ticks[good], None if ends is None else ends[good]

    names = _core.Names()
    attributes: Attributes = {}
    rows: NDArray[np.intp] | slice = slice(None)
    if choice.members:
        pairs, rows, attributes, note = _members(table, choice, names, ticks, options)
    else:
        pairs, note = _numbered(table, choice.ends, names), ""
    for name, at in choice.kept.items():
        attributes[attribute_name(name)] = cells.typed(table.column(at, None))[rows]
    spells = None if ends is None else ends[rows]
    events = Events(
        names.texts(), pairs, ticks[rows], clock, origin, ends=spells, attributes=attributes
    )
    if choice.members and not options.keep_isolated:
        events = only_names(events, np.bincount(pairs.ravel(), minlength=len(events.names)) > 0)
    events = noted(events, *choice.notes, note, bad=len(faults.good) - len(good), **filtered)
    weights = (
        None if choice.weight is None else cells.signs(table.column(choice.weight, None))[rows]
    )
    return interpreted(events, choice, weights, options, ask=not table.is_graph)


def interpreted(
    events: Events, choice: Choice, signs: Array | None, options: ReadOptions, ask: bool = True
) -> Events:
    """Settle the names, the unit of time, and what the weights' signs say."""
    events = with_settled_names(events, options, ask)
    events = with_unit(events, choice.time_kind, options)
    if signs is None or (choice.signs == "weights" and (signs > 0).all()):
        return events
    if choice.signs.endswith("changes"):
        return with_removals_as_ends(events, signs < 0, choice.signs != "changes")
    if choice.signs == "entries":
        events, signs = only_rows(events, signs != 0, "zero"), signs[signs != 0]
    counts = {"negative": int((signs < 0).sum()), "zero": int((signs == 0).sum())}
    found = " and ".join(f"{count:,} {kind}" for kind, count in counts.items() if count)
    advice = 'Weights are ignored; --where "weight > 0" leaves those rows out.'
    return noted(
        events, found and f"Column {(choice.weight or 0) + 1} has {found} weights. {advice}"
    )


def with_settled_names(events: Events, options: ReadOptions, ask: bool = True) -> Events:
    """Merge the spellings of one name, and refuse names that may not be the nodes."""
    if options.exact_names:
        return events
    events = with_one_spelling(events, options.strip_zeros, options.ignore_case)
    if ask and (problem := doubt(events.names.tolist(), options.match_case)):
        raise InputError(problem)
    return events


class _Faults:
    """The rows that are good so far."""

    def __init__(self, table: Table, rows: int, options: ReadOptions) -> None:
        self.good = np.ones(rows, bool)
        self._table, self._skip = table, options.skip_bad_rows

    def add(self, bad: Mask, problem: str, values: Array | None = None) -> None:
        if bad.any() and not self._skip:
            row = int(bad.argmax())
            value = "" if values is None else f"{str(values[row])[:80]!r} "
            raise bad_rows(f"{self._table.place(row)}: {value}{problem}", int(bad.sum()), len(bad))
        self.good &= ~bad


def where(table: Table, choice: Choice, options: ReadOptions) -> tuple[Table, dict[str, int]]:
    """Return the rows that meet any condition, and a count of the others."""
    if options.where is None:
        return table, {}

    def fetch(at: int) -> Array:
        time_format = options.time_format if at in choice.time else None
        return cells.typed(table.column(at, None), True, time_format)

    columns = {name: partial(fetch, at) for name, at in column_names(table, choice).items()}
    kept = matching(options.where, columns, len(table.column(choice.ends[0], None)))
    if len(kept) and not kept.any():
        raise InputError(f"no row meets --where {options.where!r}.")
    return table.take(np.flatnonzero(kept)), {} if kept.all() else {"filtered": int((~kept).sum())}


def _absent(column: Array, words: list[str] | frozenset[str]) -> Mask:
    """Mark the cells that are empty, or hold a word for nothing."""
    gaps, nothing = missing(column), set(words)
    if column.dtype.kind not in "OU":
        return gaps
    found = (type(cell) is str and cell in nothing for cell in np.asarray(column).tolist())
    return np.asarray(gaps | np.fromiter(found, bool, len(gaps)))


def _numbered(table: Table, ends: tuple[int, int], names: _core.Names) -> NDArray[np.uint32]:
    columns = [np.asarray(table.column(at, None)) for at in ends]
    if any(isinstance(cell, list | set | np.ndarray) for cell in columns[1][:100]):
        readings = {"--split ','": "the source is linked to each"}
        readings[f"--member {ends[1] + 1}"] = "each is a group"
        raise question(f"{table.listing(ends[1:])} holds lists", table, readings)
    if table.separator is not None:  # Row by row, as the core numbers the nodes of a file.
        return number(names, np.column_stack(columns).ravel()).reshape(-1, 2)
    return np.column_stack([number(names, column) for column in columns])


def _times(
    table: Table, choice: Choice, faults: _Faults, options: ReadOptions
) -> tuple[Ticks, Ticks | None, Clock]:
    """Read each row's time and any end as one column, so that they share a spelling and a scale."""
    both = start = cells.one_column([table.column(at, None) for at in choice.time])
    if choice.end:
        end = cells.one_column([table.column(at, None) for at in choice.end])
        endless = _absent(table.column(choice.end[-1], None), _NO_END)
        parts = [start, end[~endless]]
        if start.dtype.kind != end.dtype.kind:
            parts = [objects(part) for part in parts]
        both = stacked(parts)
    found, clock, good = cells.read_times(
        both, choice.time_kind, options.time_format, table.separator
    )
    ticks = np.zeros(len(both), found.dtype)
    ticks[good] = found
    rows = len(start)
    faults.add(~good[:rows], "is not a time", start)
    if not choice.end:
        return ticks, None, clock
    ends, unread = np.zeros(rows, ticks.dtype), np.zeros(rows, bool)
    ends[~endless], unread[~endless] = ticks[rows:], ~good[rows:]
    faults.add(unread, "is not a time", end)
    faults.add(~endless & (ends < ticks[:rows]), "is an end before its start", end)
    return ticks[:rows], np.ma.masked_array(ends, endless), clock


def _members(
    table: Table, choice: Choice, names: _core.Names, ticks: Ticks, options: ReadOptions
) -> tuple[NDArray[np.uint32], NDArray[np.intp], Attributes, str]:
    """Return the pairs within each group, or from each source, and the row that each comes from."""
    columns = [table.column(at, None) for at in choice.members]
    rows, items = groups.split_cells(columns, options.list_separator())
    present = ~_absent(items, choice.missing)
    rows, nodes = rows[present], number(names, items[present])
    keys = _group_of_rows(table, choice, ticks, options)[rows] if choice.group else rows
    order = groups.memberships(keys, nodes)
    rows, nodes = rows[order], nodes[order]
    starts = np.flatnonzero(np.diff(keys[order], prepend=-1))
    sizes = np.diff(starts, append=len(rows))
    heads = sizes + (options.member is None)
    small = heads <= (options.max_group_size or len(rows) + 1)
    note = (
        f"The rows hold {len(sizes):,} groups"
        if options.member
        else f"{len(sizes):,} rows have targets"
    )
    if not small.all():
        note += f", of which {(~small).sum():,} are left out for their size"
    kept = np.repeat(small, sizes)
    rows, nodes, sizes = np.repeat(rows[starts], sizes)[kept], nodes[kept], sizes[small]
    if options.member is None:
        sources = number(names, np.asarray(table.column(choice.ends[0], None)))
        return np.column_stack([sources[rows], nodes]), rows, {}, f"{note}."
    first, second = groups.all_pairs(sizes)
    if not len(first):
        raise InputError("no group has two members. If cells hold lists, pass --split.")
    attributes = {GROUP_SIZE: np.repeat(sizes, sizes)[first]}
    note += f". The largest that is read has {sizes.max():,} members, and is a clique by itself."
    return np.column_stack([nodes[first], nodes[second]]), rows[first], attributes, note


def _numbered_groups(column: Array, options: ReadOptions) -> NDArray[np.uint32]:
    """Number the groups' names, which may be misspelled as the nodes' are."""
    texts, places = distinct(column)
    if options.exact_names:
        return places
    names, numbers = distinct(respelled(texts.tolist(), options.strip_zeros, options.ignore_case))
    if problem := doubt(names.tolist(), options.match_case, of_groups=True):
        raise InputError(problem)
    return numbers[places]


def _group_of_rows(
    table: Table, choice: Choice, ticks: Ticks, options: ReadOptions
) -> NDArray[np.intp]:
    """Return the first row of each row's group, which must have the same time."""
    keys = np.zeros(len(ticks), np.int64)
    for at in choice.group:
        column = np.asarray(table.column(at, None))
        codes = column if column.dtype.kind == "i" else _numbered_groups(column, options)
        if len(choice.group) > 1:
            codes = keys << 32 | np.unique(codes, return_inverse=True)[1]
        _, first, keys = np.unique(codes, return_index=True, return_inverse=True)
    if (differs := ticks != ticks[first[keys]]).any():
        row, both = (
            int(differs.argmax()),
            "+".join(str(at + 1) for at in choice.group + choice.time),
        )
        readings = {
            f"--group {both}": "it meets anew at each time",
            "--static": "times do not matter",
        }
        name = node_text(table.column(choice.group[0], None)[row])
        raise question(
            f"{table.place(row)}: the group {name[:80]!r} has several times", table, readings
        )
    return np.asarray(first[keys])
