"""Works out from the start of a text file how all of it is to be read."""

import re
from collections import Counter
from dataclasses import dataclass, field

from cliquedb import _core
from cliquedb.errors import InputError
from cliquedb.readers.columns import Choice, choose_columns
from cliquedb.readers.dialect import Row, Sample, split, take_sample
from cliquedb.readers.options import ReadOptions
from cliquedb.readers.values import Values

_KONECT = re.compile(r"%\s*(sym|asym|bip)\s+\w+\s*$", re.MULTILINE)
_MATRIX_MARKET = re.compile(r"%+\s*MatrixMarket\s+matrix\s+(\w+)", re.IGNORECASE)
_DIMACS = re.compile(r"(?:(?:c\b[^\n]*+|[ \t]*+)\n)*+p[ \t]+[a-z]+[ \t]+(\d{1,18})[ \t]+(\d{1,18})")
_NOT_EDGE_LISTS = {
    "XML or HTML": r"<(\?xml|!doctype|html|graphml|gexf)",
    "JSON": r'\[\s*[\[{]|\{\s*"',
    "GML": r"(creator[^\n]*\s+(version[^\n]*\s+)?)?graph\s*\[",
    "Pajek": r"\*(vertices|network)\s",
    "Graphviz": r"(strict )?(di)?graph( \S+)?\s*\{",
    "a Git LFS pointer": r"version https://git-lfs",
}


@dataclass
class Layout:
    """How to read the rows of one file. Columns count from 0."""

    separator: str | None
    ends: tuple[int, int]
    time: list[int]
    dated: bool
    widths: tuple[int, int]
    """The fewest and the most fields in a row."""
    first_line: int = 1
    header: list[str] = field(default_factory=list)
    marked_names: bool = False
    """Whether a row that starts with ``#`` or ``%`` may be an edge."""
    dimacs: bool = False
    bipartite: bool = False
    declared: tuple[int, int] | None = None
    """The nodes, numbered from 1, and the rows that the file says it has."""
    titles: list[int] = field(default_factory=list)
    """The lines before `first_line` that are neither comments nor empty."""
    chosen: dict[str, object] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)


def find_layout(head: str, name: str, options: ReadOptions, timed: bool) -> Layout:
    """Return the layout of a file that starts with `head`, or refuse."""
    for kind, pattern in _NOT_EDGE_LISTS.items():
        if re.match(pattern, head[:1000].lstrip(), re.IGNORECASE):
            raise InputError(
                f"this is {kind}, not an edge list. In Python, cliquedb takes any graph that "
                "igraph or NetworkX can read."
            )
    if problem := _DIMACS.match(head):
        return _dimacs(head, problem)
    banner = _MATRIX_MARKET.match(head)
    if banner or name.lower().endswith(".mtx"):
        return _matrix_market(head, banner, options, timed)

    sample = take_sample(head, options)
    if not sample.body:
        raise InputError("found no edges.")
    columns = sample.columns(options.time_format)
    convention, konect = None, _KONECT.match(head)
    if konect and not sample.header:
        convention = Choice((0, 1), [3] if len(columns) > 3 else [])
    attributes = sample.separator is None and _has_attribute_dicts(sample.body)
    if attributes:
        columns, convention = columns[:2], Choice((0, 1))
    elif options.named_columns()[0] is None:
        _refuse_matrix(sample, columns)
    choice = choose_columns(sample.header, columns, options, timed, convention)
    layout = layout_for(head, sample, choice, columns)
    layout.bipartite = konect is not None and konect[1] == "bip"
    if attributes:
        layout.widths = (2, _core.MAX_ROW_BYTES)
        layout.notes.append("The edges' attributes are not read; load the NetworkX graph instead.")
    return layout


def layout_for(head: str, sample: Sample, choice: Choice, columns: list[Values]) -> Layout:
    """Combine a file's dialect with the choice of its columns."""
    needed = max(*choice.ends, *choice.time, 0) + 1
    # Between blanks a missing field shifts the others, so every row must have them all.
    fewest = len(columns) if sample.separator is None else needed
    unmarked = any(not row.marked for row in sample.body)
    numbered = unmarked and all(columns[end].kind == "number" for end in choice.ends)
    above = "\n".join(head.split("\n", sample.first_line - 1)[: sample.first_line - 1])
    return Layout(
        sample.separator,
        choice.ends,
        choice.time,
        choice.dated,
        (fewest, len(columns)),
        sample.first_line,
        sample.header or [],
        marked_names=not numbered,
        titles=[row.line for row in split(above, sample.separator)],
        chosen={"columns": choice.as_option(), "separator": sample.separator or "space"},
        notes=[choice.note],
    )


def skipped_above(lines: list[str], layout: Layout) -> Counter[str]:
    """Count by kind the lines that come before the first row of data."""
    return Counter(
        "header"
        if number in layout.titles
        else "comment"
        if line.strip(f' \t"{layout.separator or ""}')
        else "empty"
        for number, line in enumerate(lines, start=1)
    )


def _has_attribute_dicts(rows: list[Row]) -> bool:
    """Whether rows end as NetworkX writes them: ``0 1 {'weight': 3}``."""
    return all(len(row.fields) > 2 and row.fields[2].startswith("{") for row in rows[:10])


def _refuse_matrix(sample: Sample, columns: list[Values]) -> None:
    if len(columns) <= 3:
        return
    rows = ([sample.header] if sample.header else []) + [row.fields for row in sample.body]
    labelled = rows[0][:4] == ["", *(row[0] for row in rows[1:4])]
    square = len(rows) == len(columns) or len(columns) > 100
    zero_diagonal = all(row[at : at + 1] in (["0"], ["0.0"]) for at, row in enumerate(rows[:50]))
    binary = all(column.numbers and set(column.numbers) <= {0, 1} for column in columns[:50])
    if labelled or (square and (binary or zero_diagonal)):
        raise InputError(
            "this looks like an adjacency matrix, not an edge list. Write one edge on each row, "
            "or pass --columns if it is an edge list after all."
        )


def _dimacs(head: str, problem: re.Match[str]) -> Layout:
    line = head.count("\n", 0, problem.end()) + 1
    return Layout(
        None,
        (1, 2),
        [],
        False,
        (3, 4),
        line + 1,
        dimacs=True,
        declared=(int(problem[1]), int(problem[2])),
        titles=[line],
        notes=["Read as a DIMACS graph."],
    )


def _matrix_market(
    head: str, banner: re.Match[str] | None, options: ReadOptions, timed: bool
) -> Layout:
    rows = [row for row in split(head, None) if not row.marked]
    size = " ".join(rows[0].fields) if rows else ""
    if (banner and banner[1].lower() != "coordinate") or not re.fullmatch(r"(\d{1,18} ?){3}", size):
        raise InputError(
            "expected a Matrix Market file in coordinate form, whose first row is "
            '"rows columns entries". If it is a plain edge list, give it another suffix than .mtx.'
        )
    if len(rows) == 1:
        raise InputError("found no edges.")
    if len(rows[0].fields) != 3:
        raise InputError(f'line {rows[0].line}: expected "rows columns entries", found {size!r}.')
    height, width, entries = map(int, rows[0].fields)
    sample = Sample(None, None, rows[1:], rows[0].line + 1)
    columns = sample.columns(options.time_format)
    layout = layout_for(
        head, sample, choose_columns(None, columns, options, timed, Choice((0, 1))), columns
    )
    layout.titles, layout.marked_names = [rows[0].line], False
    layout.bipartite = height != width
    layout.declared = (0 if layout.bipartite else height, entries)
    layout.notes.insert(0, "Read as a Matrix Market file.")
    return layout
