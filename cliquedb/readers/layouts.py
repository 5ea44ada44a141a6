"""Recognises the edge lists that say what they are: DIMACS, Matrix Market, KONECT and SNAP."""

import re
from dataclasses import dataclass

from cliquedb.errors import InputError
from cliquedb.readers.choice import RAGGED, Choice, question
from cliquedb.readers.dialect import take_sample
from cliquedb.readers.options import ReadOptions
from cliquedb.readers.sample import Sample, split
from cliquedb.readers.values import FEW_ROWS

_KONECT = re.compile(r"%\s*(sym|asym|bip)\s+(\w+)\s*$(?:\n%\s*(\d{1,18})\s+\d)?", re.MULTILINE)
_SNAP_SIZE = re.compile(r"^# *Nodes: *\d+,?\s+Edges: *(\d{1,18})\s*$", re.MULTILINE)
_MATRIX_MARKET = re.compile(r"%+\s*MatrixMarket\s+matrix\s+(\w+)", re.IGNORECASE)
_DIMACS = re.compile(r"(?:(?:c\b[^\n]*+|[ \t]*+)\n)*+p[ \t]+[a-z]+[ \t]+(\d{1,18})[ \t]+(\d{1,18})")
_WEIGHTED = re.compile(r"^[ \t]*[#%].*(?<!not )(?<!no )(?<!non-)\bweight(ed|s)?\b", re.I | re.M)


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
    weighted: bool = False
    """Whether a comment says so."""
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
    snap = _SNAP_SIZE.search(sample.above)
    rows = snap[1] if snap else sizes[0][1][:18] if sizes and sizes[0][1:] else 0
    weighted = _WEIGHTED.search(sample.above) is not None
    return Layout(sample, rows=int(rows), weighted=weighted, any_width=sample.is_ragged)


def _dimacs(head: str, problem: re.Match[str]) -> Layout:
    after = head.count("\n", 0, problem.end()) + 2
    # Each node may have a line of its own before the edges.
    rows = split(head, " ", after + min(int(problem[1]), len(head)) + FEW_ROWS)
    body = [row for row in rows if row.line >= after and row.fields[0] in ("e", "a")]
    if not body:
        raise InputError("found no edges.")
    choice = Choice((1, 2), notes=["Read as a DIMACS graph."])
    sample = Sample(head, " ", body, first_line=after)
    return Layout(sample, choice, int(problem[2]), int(problem[1]), dimacs=True, any_width=True)


def _matrix_market(head: str, banner: re.Match[str] | None) -> Layout:
    rows = [row for row in split(head, " ") if not row.marked]
    size = " ".join(rows[0].fields) if rows else ""
    dense = banner and banner[1].lower() != "coordinate"
    if dense or not re.fullmatch(r"(\d{1,18} ){2}\d{1,18}", size):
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
