"""Reads every row of a text file whose layout is known."""

from dataclasses import replace

import numpy as np

from cliquedb import _core
from cliquedb.editing import noted
from cliquedb.events import Events, Origin
from cliquedb.readers import checks
from cliquedb.readers.cells import clock_for
from cliquedb.readers.choice import Choice
from cliquedb.readers.columns import choose_columns
from cliquedb.readers.conditions import column_names, is_used
from cliquedb.readers.layouts import Layout
from cliquedb.readers.options import ReadOptions
from cliquedb.readers.own import is_own, read_own
from cliquedb.readers.rows import interpreted, read_table
from cliquedb.readers.sample import Sample, core_separator
from cliquedb.readers.tables import Array, Table
from cliquedb.readers.text import Found, RowLayout, Text, read_rows


def read_edge_list(
    text: Text, layout: Layout, name: str, source: str, options: ReadOptions, timed: bool
) -> Events:
    """Read every row: straight into events if it is just an edge, or else by way of its cells."""
    sample, first = layout.sample, layout.sample.table()
    if is_own(sample.header, options):
        return read_own(*read_cells(text, sample, source, options), options, timed)
    choice = choose_columns(first, options, timed, layout.convention, layout.weighted)
    how = _row_layout(layout, first, choice, options, timed)
    found = read_rows(text, how, source, options)
    columns = how.columns or list(choice.ends)
    ends = found.cells.reshape(-1, len(columns))
    ends = ends[:, [columns.index(end) for end in choice.ends]] if how.columns else ends

    checks.check_declared(len(ends) + found.origin.skipped.get("bad", 0), layout.rows)
    bare = not (sample.header or choice.time or choice.members or layout.convention)
    sized = bare and options.header is None and checks.size_in_first_row(found, ends, sample, name)

    chosen = {"separator": sample.separator.replace(" ", "space")} | recorded(choice, options)
    origin = replace(
        found.origin, options=chosen | ({"bipartite": True} if layout.bipartite else {})
    )
    if how.columns:
        table = _as_table(found, first, how.columns)
        table = table.take(np.arange(1, len(ends))) if sized else table
        events = read_table(table, choice, origin, options, timed)
    else:
        events = Events(found.texts, ends, np.zeros(len(ends), np.int64), None, origin)
        if found.times:
            clock = clock_for(choice.time_kind, found.times[1])
            events = replace(events, ticks=found.times[0], clock=clock)
        events = noted(checks.without_size_row(events) if sized else events, *choice.notes)
        events = interpreted(events, choice, None if how.weight is None else found.signs, options)
    if not sample.header and (titles := [row.line for row in sample.titles if not row.marked]):
        events = noted(events, f"Line {titles[0]} is taken as a title, or as the size.")
    if options.keep_isolated:
        return checks.with_declared_nodes(events, layout.nodes or sized)
    return events


def recorded(choice: Choice, options: ReadOptions) -> dict[str, object]:
    """Return the option that repeats a choice of columns, if the user's own do not."""
    told = options.static or options.row_order or options.source or options.time or choice.members
    return {} if told else {"columns": choice.as_option()}


def _row_layout(
    layout: Layout, first: Table, choice: Choice, options: ReadOptions, timed: bool
) -> RowLayout:
    sample, values = layout.sample, first.values(None)
    # Between blanks a missing field shifts the others, so every row must have them all.
    fewest = first.width if sample.separator == " " and not layout.any_width else 1
    if not (options.where or choice.members):
        fewest = max(fewest, *(at + 1 for at in (*choice.ends, *choice.time)))
    numbered = all(values[end].kind == "number" for end in choice.ends)
    how = RowLayout(
        core_separator(sample.separator),
        sample.first_line,
        ends=choice.ends,
        time=choice.time,
        time_format=options.time_format,
        widths=(fewest, _core.MAX_ROW_BYTES if layout.any_width else first.width),
        header=sample.header or [],
        missing=choice.missing,
        marked_names=not numbered or all(row.marked for row in sample.body),
        exact_names=options.exact_names or bool(choice.members),
        dimacs=layout.dimacs,
    )
    spells = timed and (choice.end or choice.time_kind == "intervals")
    if options.where or choice.members or choice.kept or spells:
        named = column_names(first, choice).items()
        asked = (at for name, at in named if options.where and is_used(name, options.where))
        return replace(how, columns=sorted({*choice.used(), *asked}))
    kind = choice.time_kind if timed and choice.time else None
    return replace(how, columns=None, time_kind=kind, weight=choice.weight)


def read_cells(
    text: Text, sample: Sample, source: str, options: ReadOptions
) -> tuple[Table, Origin]:
    """Read every column of a file as text."""
    first = sample.table()
    layout = RowLayout(
        core_separator(sample.separator),
        sample.first_line,
        list(range(first.width)),
        widths=(first.width if sample.separator == " " else 1, first.width),
        header=sample.header or [],
        marked_names=sample.separator != " ",
        exact_names=True,
    )
    found = read_rows(text, layout, source, options)
    return _as_table(found, first, list(range(first.width))), found.origin


def _as_table(found: Found, first: Table, columns: list[int]) -> Table:
    cells = found.cells.reshape(-1, len(columns))

    def column(at: int, rows: int | None) -> Array:
        if at not in columns:
            return np.full(len(cells[:rows]), "", object)
        return found.texts[cells[:rows, columns.index(at)]]

    return replace(first, column=column, places=found.lines)
