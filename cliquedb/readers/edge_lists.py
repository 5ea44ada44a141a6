"""Reads a text file with a row for each edge: by its format's own word, or else by its columns."""

import re
from dataclasses import dataclass, replace

import numpy as np

from cliquedb import _core
from cliquedb.editing import noted
from cliquedb.errors import InputError
from cliquedb.events import Events, Origin
from cliquedb.readers import checks
from cliquedb.readers.cells import clock_for
from cliquedb.readers.choice import Choice, question
from cliquedb.readers.columns import choose_columns
from cliquedb.readers.conditions import column_names, is_used
from cliquedb.readers.dialect import Sample, core_separator, split, take_sample
from cliquedb.readers.ends import RAGGED
from cliquedb.readers.options import ReadOptions
from cliquedb.readers.own import is_own, read_own
from cliquedb.readers.rows import interpreted, read_table
from cliquedb.readers.tables import Array, Table
from cliquedb.readers.text import Found, RowLayout, Text, read_rows

_KONECT = re.compile(r"%\s*(sym|asym|bip)\s+(\w+)\s*$(?:\n%\s*(\d{1,18})\s+\d)?", re.MULTILINE)
_SNAP_SIZE = re.compile(r"^# *Nodes: *\d+,?\s+Edges: *(\d{1,18})\s*$", re.MULTILINE)
_MATRIX_MARKET = re.compile(r"%+\s*MatrixMarket\s+matrix\s+(\w+)", re.IGNORECASE)
_DIMACS = re.compile(r"(?:(?:c\b[^\n]*+|[ \t]*+)\n)*+p[ \t]+[a-z]+[ \t]+(\d{1,18})[ \t]+(\d{1,18})")
_WEIGHTED = re.compile(r"^\s*[#%].*(?<!not )(?<!no )(?<!non-)\bweight(ed|s)?\b", re.I | re.M)


@dataclass
class Layout:
    """What the start of a file says about all of it."""

    sample: Sample
    convention: Choice | None = None
    """The columns, if the format fixes them."""
    rows: int = 0
    nodes: int = 0
    """The size that it declares."""
    bipartite: bool = False
    dimacs: bool = False
    any_width: bool = False
    """Whether fields after the chosen ones may vary in number."""


def recognise(head: str, name: str, options: ReadOptions) -> Layout:
    """Return the layout of DIMACS, Matrix Market, KONECT, or any other rows of columns."""
    if problem := _DIMACS.match(head):
        return _dimacs(head, problem)
    if (banner := _MATRIX_MARKET.match(head)) or name.lower().endswith(".mtx"):
        return _matrix_market(head, banner)
    sample = take_sample(head, options)
    if konect := _KONECT.match(head):
        return _konect(sample, konect)
    if sample.is_ragged:
        _check_ragged(sample, options)
    sizes = [row.fields for row in sample.titles if all(map(str.isdecimal, row.fields))]
    snap = _SNAP_SIZE.search(_above(sample))
    rows = snap[1] if snap else sizes[0][1][:18] if sizes and sizes[0][1:] else 0
    return Layout(sample, rows=int(rows), any_width=sample.is_ragged)


def _dimacs(head: str, problem: re.Match[str]) -> Layout:
    after = head.count("\n", 0, problem.end()) + 2
    body = [
        row for row in split(head, " ", 10_000) if row.line >= after and row.fields[0] in ("e", "a")
    ]
    if not body:
        raise InputError("found no edges.")
    choice = Choice((1, 2), notes=["Read as a DIMACS graph."])
    sample = Sample(head, " ", body, first_line=after)
    return Layout(sample, choice, int(problem[2]), int(problem[1]), dimacs=True, any_width=True)


def _matrix_market(head: str, banner: re.Match[str] | None) -> Layout:
    rows = [row for row in split(head, " ") if not row.marked]
    size = " ".join(rows[0].fields) if rows else ""
    if (banner and banner[1].lower() != "coordinate") or not re.fullmatch(
        r"(\d{1,18} ){2}\d{1,18}", size
    ):
        raise InputError(
            "expected a Matrix Market file in coordinate form, whose first row is "
            '"rows columns entries". If it is a plain edge list, give it another suffix than .mtx.'
        )
    if len(rows) == 1:
        raise InputError("found no edges.")
    height, width, entries = map(int, rows[0].fields)
    choice = Choice(signs="entries", notes=["Read as a Matrix Market file."])
    choice.weight = 2 if len(rows[1].fields) == 3 else None
    sample = Sample(head, " ", rows[1:], first_line=rows[0].line + 1)
    return Layout(sample, choice, entries, height * (height == width), bipartite=height != width)


def _konect(sample: Sample, said: re.Match[str]) -> Layout:
    """KONECT's rows are ``source target [weight [time]]``. In a dynamic network, -1 removes."""
    width = sample.table().width
    choice = Choice(time=[3] if width > 3 else [], weight=2 if width > 2 else None)
    if said[2] == "dynamic":
        choice.signs = "changes" if said[1] == "sym" else "directed changes"
    return Layout(
        sample, None if sample.header else choice, int(said[3] or 0), bipartite=said[1] == "bip"
    )


def _check_ragged(sample: Sample, options: ReadOptions) -> None:
    """Rows of different lengths are edges only if the user says so, or all have a date."""
    table = sample.table()
    dated = any(
        c.is_calendar_time for c in table.values(options.time_format)[2 : min(sample.widths)]
    )
    if not (dated or options.named_columns()[0] or options.member):
        edges = {"--columns SOURCE,TARGET,TIME": "those columns of each row are an edge"}
        raise question("the rows differ in their number of fields", table, RAGGED | edges)


def _above(sample: Sample) -> str:
    """Return the lines before the first row of data."""
    line = next((row for row in sample.body if not row.marked), sample.body[0]).line
    return "\n".join(sample.text.split("\n", line - 1)[: line - 1])


def read_edge_list(
    text: Text, layout: Layout, name: str, source: str, options: ReadOptions, timed: bool
) -> Events:
    """Read every row: straight into events if it is just an edge, or else by way of its cells."""
    sample, first = layout.sample, layout.sample.table()
    if is_own(sample.header, options):
        table, origin = read_cells(text, sample, source, options, exact=True)
        return read_own(table, origin, options, timed)
    weighted = _WEIGHTED.search(_above(sample)) is not None
    choice = choose_columns(first, options, timed, layout.convention, weighted)
    timed = timed and bool(choice.time)
    plain = not (options.where or choice.members or choice.kept)
    plain &= not (timed and (choice.end or choice.time_kind == "intervals"))
    named = column_names(first, choice).items() if options.where else ()
    asked = (at for name, at in named if is_used(name, options.where or ""))
    columns = list(choice.ends) if plain else sorted({*choice.used(), *asked})

    how = _row_layout(layout, first, choice, options)
    if plain:
        how.columns, how.time_kind, how.weight = (
            None,
            choice.time_kind if timed else None,
            choice.weight,
        )
    else:
        how.columns = columns
    found = read_rows(text, how, source, options)
    ends = found.cells.reshape(-1, len(columns))
    ends = ends if plain else ends[:, [columns.index(end) for end in choice.ends]]
    checks.check_declared(len(ends) + found.origin.skipped.get("bad", 0), layout.rows)
    nodes = layout.nodes
    if (
        not (sample.header or choice.time or choice.members or layout.convention)
        and options.header is None
    ):
        nodes = checks.size_in_first_row(found, ends, sample, name)

    chosen = {"separator": "space" if sample.separator == " " else sample.separator}
    origin = replace(
        found.origin,
        options=chosen
        | recorded(choice, options)
        | ({"bipartite": True} if layout.bipartite else {}),
    )
    if plain:
        ticks, clock = (
            (found.times[0], clock_for(choice.time_kind, found.times[1]))
            if found.times
            else (np.zeros(len(ends), np.int64), None)
        )
        events = noted(Events(found.texts, ends, ticks, clock, origin), *choice.notes)
        if nodes and not layout.nodes:
            events = checks.without_size_row(events)
        events = interpreted(
            events, choice, None if choice.weight is None else found.signs, options
        )
    else:
        table = _as_table(found, first, columns)
        table = table.take(np.arange(1, len(ends))) if nodes and not layout.nodes else table
        events = read_table(table, choice, origin, options, timed)
    titles = [row.line for row in sample.titles if not row.marked]
    events = noted(
        events, f"Line {titles[0]} is a title, or the size." if titles and not sample.header else ""
    )
    return checks.with_declared_nodes(events, nodes) if options.keep_isolated else events


def recorded(choice: Choice, options: ReadOptions) -> dict[str, object]:
    """Return the option that repeats a choice of columns, if the user's own do not."""
    told = options.static or options.row_order or options.source or options.time or choice.members
    return {} if told else {"columns": choice.as_option()}


def _row_layout(layout: Layout, first: Table, choice: Choice, options: ReadOptions) -> RowLayout:
    sample = layout.sample
    needed = max(*choice.ends, *choice.time, 0) + 1
    # Between blanks a missing field shifts the others, so every row must have them all.
    fewest = needed if layout.any_width else first.width if sample.separator == " " else 1
    numbered = any(not row.marked for row in sample.body) and all(
        first.values(None)[end].kind == "number" for end in choice.ends
    )
    return RowLayout(
        core_separator(sample.separator),
        sample.first_line,
        ends=choice.ends,
        time=choice.time,
        time_format=options.time_format,
        widths=(
            max(fewest, needed * (not options.where and not choice.members)),
            _core.MAX_ROW_BYTES if layout.any_width else first.width,
        ),
        header=[] if options.exact_names else sample.header or [],
        missing=choice.missing,
        marked_names=not numbered,
        exact_names=options.exact_names or bool(choice.members),
        dimacs=layout.dimacs,
    )


def read_cells(
    text: Text, sample: Sample, source: str, options: ReadOptions, exact: bool = False
) -> tuple[Table, Origin]:
    """Read every column of a file as text."""
    first = sample.table()
    layout = RowLayout(
        core_separator(sample.separator),
        sample.first_line,
        list(range(first.width)),
        widths=(first.width if sample.separator == " " else 1, first.width),
        header=sample.header or [],
        marked_names=exact or sample.separator != " ",
        exact_names=True,
    )
    found = read_rows(text, layout, source, options)
    return _as_table(found, first, list(range(first.width))), found.origin


def _as_table(found: Found, first: Table, columns: list[int]) -> Table:
    cells = found.cells.reshape(-1, len(columns))

    def column(at: int, rows: int | None) -> Array:
        return (
            found.texts[cells[:rows, columns.index(at)]]
            if at in columns
            else np.full(len(cells[:rows]), "", object)
        )

    return replace(first, column=column, places=found.lines)
