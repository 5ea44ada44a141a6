"""Reads one file, whatever its format."""

import glob
import io
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path

from cliquedb import progress
from cliquedb.errors import InputError
from cliquedb.events import CountTable
from cliquedb.readers.checks import check_whole_file
from cliquedb.readers.columns import Choice, is_dated, only_time, time_candidates
from cliquedb.readers.counts import is_count_table, read_count_table
from cliquedb.readers.dialect import take_sample
from cliquedb.readers.layout import find_layout, layout_for
from cliquedb.readers.names import node_text
from cliquedb.readers.options import ReadOptions
from cliquedb.readers.part import Part, blaming
from cliquedb.readers.streams import Stream, open_stream
from cliquedb.readers.tables import Table, as_table, read_table
from cliquedb.readers.text import Text, read_rows


def read_file(path: str, options: ReadOptions, timed: bool) -> Part | CountTable:
    """Read the edges or the table of counts in a file, or in standard input for ``-``."""
    source = "standard input" if path == "-" else Path(path).name
    with blaming(source if path == "-" else path), open_stream(path, options.sheet) as stream:
        if stream.kind == "parquet":
            part = read_table(_parquet(path, stream), source, options, timed)
            if not len(part.pairs):
                raise InputError("found no edges.")
            return part
        with _text(stream, source, options) as (text, options):
            if is_count_table(text.head):
                return read_count_table(text, source)
            layout = find_layout(text.head, stream.name, options, timed)
            part = read_rows(text, layout, source, options, timed)
        check_whole_file(part, layout, stream.name, options)
        return part


def read_node_times(path: str, options: ReadOptions) -> Part:
    """Read a file of nodes and their times, as loops."""
    options = ReadOptions(
        time_format=options.time_format,
        encoding=options.encoding,
        skip_bad_rows=options.skip_bad_rows,
    )
    source = Path(path).name
    with (
        blaming(path),
        open_stream(path, None) as stream,
        _text(stream, source, options) as (text, options),
    ):
        sample = take_sample(text.head, options)
        columns = sample.columns(options.time_format)
        others = list(range(1, len(columns)))
        candidates = time_candidates(sample.header, columns, others) or others
        if len(candidates) != 1:
            raise InputError("expected a node in the first column, and its time in one other.")
        time = only_time(candidates, sample.header, columns, "")
        choice = Choice((0, 0), time, is_dated(time, columns, options))
        layout = layout_for(text.head, sample, choice, columns)
        return read_rows(text, replace(layout, notes=[]), source, options, True)


@contextmanager
def _text(stream: Stream, source: str, options: ReadOptions) -> Iterator[tuple[Text, ReadOptions]]:
    """Open a stream as text, with the options that hold for it. A workbook becomes CSV."""
    data = stream.data
    if stream.kind == "workbook":
        data = io.BytesIO(_sheet_as_csv(data.read(), options.sheet).encode())
        options = replace(options, encoding=None, separator=",")
    with progress.task(f"Reading {source}") as report:
        text = Text(data, options.encoding, lambda: report(*stream.progress()))
        with closing(text):
            yield text, options


def _sheet_as_csv(workbook: bytes, wanted: str | None) -> str:
    import csv

    from python_calamine import CalamineError, CalamineWorkbook

    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(workbook))
        names = [name for name in book.sheet_names if wanted in (None, name)]
        opened = (book.get_sheet_by_name(name, load_merged_cells=False) for name in names)
        sheets = [sheet for sheet in opened if sheet.height]
        if len(sheets) != 1:
            listed = ", ".join(map(repr, book.sheet_names))
            raise InputError(f"the sheets are {listed}. Name the one with the edges with --sheet.")
        rows = sheets[0].to_python(skip_empty_area=True)
    except CalamineError as error:
        raise InputError(f"the workbook cannot be read ({error}).") from None
    # Empty lines stand for the rows above the data, so that messages give the sheet's numbers.
    out = io.StringIO()
    out.write("\n" * (sheets[0].start or (0, 0))[0])
    csv.writer(out).writerows([node_text(cell).strip() for cell in row] for row in rows)
    return out.getvalue()


def _parquet(path: str, stream: Stream) -> Table:
    import shutil
    import tempfile

    import duckdb

    with tempfile.TemporaryDirectory() as folder, duckdb.connect() as connection:
        if not stream.plain_file:
            path = f"{folder}/edges.parquet"
            with Path(path).open("wb") as copy:
                shutil.copyfileobj(stream.data, copy)
        try:
            connection.execute("set autoinstall_known_extensions = false")
            pattern = glob.escape(str(Path(path).resolve()))
            return as_table(connection.read_parquet(pattern, hive_partitioning=False))
        except (duckdb.Error, UnicodeError) as error:
            problem = str(error).splitlines()[0]
            raise InputError(f"the Parquet file cannot be read ({problem}).") from None
