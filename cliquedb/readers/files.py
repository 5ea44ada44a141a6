"""Reads one file or table, by the first format that it shows itself to have."""

import io
import re
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

from cliquedb import progress
from cliquedb.editing import noted
from cliquedb.errors import InputError
from cliquedb.events import CountTable, Events, Origin
from cliquedb.readers import adjacency, graph_files
from cliquedb.readers.choice import Choice
from cliquedb.readers.columns import choose_columns
from cliquedb.readers.counts import is_count_table, read_count_table
from cliquedb.readers.dialect import take_sample
from cliquedb.readers.edge_lists import read_cells, read_edge_list, recorded
from cliquedb.readers.graphs import Graph, read_graph
from cliquedb.readers.headers import end_pairs
from cliquedb.readers.layouts import Layout, recognise
from cliquedb.readers.names import node_text
from cliquedb.readers.options import ReadOptions
from cliquedb.readers.own import is_own, read_own
from cliquedb.readers.rows import read_table
from cliquedb.readers.sample import Sample, split
from cliquedb.readers.streams import Stream, blaming, open_stream
from cliquedb.readers.tables import Table, of_columns
from cliquedb.readers.text import Text

_COMMENTS = r"(\s*+[#%][^\n]*+\n)*+\s*+"
_GRAPH_FORMATS: dict[str, Callable[[str], Graph]] = {
    r"((creator|version)[^\n]*\s+)*graph\s*\[": graph_files.read_gml,
    r"\*(vertices|network)\s": graph_files.read_pajek,
}
_NOT_READ = {
    r'\[\s*[\[{]|\{\s*"': "JSON",
    r"(strict )?(di)?graph( \S+)?\s*\{": "Graphviz",
    r"dl[\s,]+n\w*\s*=|dl\s*\n": "UCINET's DL",
    r"nodedef>": "GDF",
    r"version https://git-lfs": "a Git LFS pointer",
}


def read_file(path: str, options: ReadOptions, timed: bool) -> Events | CountTable:
    """Read the edges or the table of counts in a file, or in standard input for ``-``."""
    source = "standard input" if path == "-" else Path(path).name
    with blaming(source if path == "-" else path), open_stream(path, options.sheet) as stream:
        if stream.kind == "xml":
            return read_graph(graph_files.read_xml(stream.data.read()), source, options, timed)
        if stream.kind == "parquet":
            return read_any_table(_parquet(path, stream), source, options, timed)
        with _text(stream, source, options) as (text, options, note):
            if is_count_table(text.head):
                return read_count_table(text, source)
            return noted(_read_text(text, stream.name, source, options, timed), note)


def _read_text(text: Text, name: str, source: str, options: ReadOptions, timed: bool) -> Events:
    if options.layout is not None:
        return adjacency.read_text_layout(text, source, options)
    for pattern, parse in _GRAPH_FORMATS.items():
        if re.match(_COMMENTS + pattern, text.head, re.IGNORECASE):
            return read_graph(parse(text.whole()), source, options, timed)
    for pattern, kind in _NOT_READ.items():
        if re.match(rf"\s*({pattern})", text.head, re.IGNORECASE):
            raise InputError(
                f"this is {kind}, not an edge list. In Python, cliquedb takes any graph that "
                "igraph or NetworkX can read."
            )
    first = re.match(_COMMENTS + "(.*)", text.head[:100_000])
    if not (first and graph_files.has_dicts(first[2][:10_000])):
        return read_edge_list(
            text, recognise(text.head, name, options), name, source, options, timed
        )
    # NetworkX's dicts are slow to read, so they are passed over where they cannot matter.
    if options.where or options.keep or text.head.count(" {}") < text.head.count("{"):
        table = graph_files.table_of_dicts(text.whole())
        return read_any_table(table, source, options, timed)
    layout = Layout(Sample(text.head, " ", split(text.head, " ")), Choice(), any_width=True)
    return read_edge_list(text, layout, name, source, options, timed)


def read_any_table(table: Table, source: str, options: ReadOptions, timed: bool) -> Events:
    """Read a table that is in memory."""
    if options.layout is not None:
        return adjacency.read_table_layout(table, source, options)
    if is_own(table.header, options):
        return read_own(table, Origin(source), options, timed)
    choice = choose_columns(table, options, timed)
    return read_table(table, choice, Origin(source, recorded(choice, options)), options, timed)


def open_table(path: str, options: ReadOptions) -> tuple[Table, Origin]:
    """Read all the cells of a file that is not about edges."""
    source = Path(path).name
    with open_stream(path, None) as stream:
        if stream.kind == "parquet":
            return _parquet(path, stream), Origin(source)
        with _text(stream, source, options) as (text, options, _):
            return read_cells(text, take_sample(text.head, options), source, options)


@contextmanager
def _text(
    stream: Stream, source: str, options: ReadOptions
) -> Iterator[tuple[Text, ReadOptions, str]]:
    """Open a stream as text, with the options that hold for it. A workbook becomes CSV."""
    data, note = stream.data, ""
    if stream.kind == "workbook":
        options = replace(options, encoding=None, separator=",")
        content, note = _sheet_of_edges(_sheets_as_csv(data.read(), options.sheet), options)
        data = io.BytesIO(content.encode())
    with progress.task(f"Reading {source}") as report:
        text = Text(data, options.encoding, lambda: report(*stream.progress()))
        with closing(text):
            yield text, options, note


def _sheets_as_csv(workbook: bytes, wanted: str | None) -> dict[str, str]:
    import csv

    from python_calamine import CalamineError, CalamineWorkbook

    sheets = {}
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(workbook))
        if wanted is not None and wanted not in book.sheet_names:
            raise _which_sheet(book.sheet_names)
        for name in book.sheet_names if wanted is None else [wanted]:
            sheet, out = book.get_sheet_by_name(name, load_merged_cells=False), io.StringIO()
            # Empty lines stand for the rows above the data, so that messages give its own numbers.
            out.write("\n" * (sheet.start or (0, 0))[0])
            rows = sheet.to_python(skip_empty_area=True)
            csv.writer(out, lineterminator="\n").writerows(map(_cell_text, row) for row in rows)
            sheets[name] = out.getvalue()
    except CalamineError as error:
        raise InputError(f"the workbook cannot be read ({error}).") from None
    return {name: content for name, content in sheets.items() if content.strip()}


def _cell_text(cell: object) -> str:
    """Write a cell as text, and a number that has lost its last digits so that it shows."""
    rounded = isinstance(cell, float) and abs(cell) >= 2**53
    return repr(cell) if rounded else node_text(cell).strip()


def _sheet_of_edges(sheets: dict[str, str], options: ReadOptions) -> tuple[str, str]:
    """Return the only sheet, or the only one that has edges and a note that names it."""
    if len(sheets) < 2:
        return "".join(sheets.values()), ""
    found = [name for name, content in sheets.items() if _has_edges(content, options)]
    if len(found) != 1:
        raise _which_sheet(list(sheets))
    return sheets[found[0]], f"Only the sheet {found[0]!r} has edges."


def _has_edges(content: str, options: ReadOptions) -> bool:
    with suppress(InputError):
        table = take_sample(content, options).table()
        if options.member is not None:
            return bool(table.header and table.find_all(options.member))
        shared = (a.overlap(b) for a, b in pairwise(table.values(None)))
        return bool(end_pairs(table.header or [])) or any(shared)
    return False


def _which_sheet(names: list[str]) -> InputError:
    listed = ", ".join(map(repr, names))
    return InputError(f"the sheets are {listed}. Name the one with the edges with --sheet.")


def _parquet(path: str, stream: Stream) -> Table:
    import shutil
    import tempfile

    from cliquedb.store.outside import fetch_parquet

    if stream.plain_file:
        return of_columns(*fetch_parquet(Path(path)))
    with tempfile.TemporaryDirectory() as folder:
        with (copy := Path(folder, "edges.parquet")).open("wb") as file:
            shutil.copyfileobj(stream.data, file)
        return of_columns(*fetch_parquet(copy))
