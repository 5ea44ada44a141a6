"""The one path for all text files: decode them in pieces, and stream the rows through the core."""

import io
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import IO, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cliquedb import _core, spill
from cliquedb.errors import InputError, LimitError
from cliquedb.events import Origin
from cliquedb.readers.names import without_guards
from cliquedb.readers.options import ReadOptions
from cliquedb.times import Ticks

_PIECE = 1 << 18
_HEAD = 1 << 20
_MAX_HEAD = 50_000_000
_MAX_WHOLE = 1_000_000_000


class Text:
    """Decoded text, of which `head` is the start, with every line ending in ``\\n``."""

    def __init__(self, data: IO[bytes], encoding: str | None, moved: Callable[[], None]) -> None:
        self._encoding = encoding or "UTF-8"
        # Undecodable bytes become lone surrogates, so that the error can name their line.
        self._file = io.TextIOWrapper(data, self._encoding, "surrogateescape", newline="")
        self._moved = moved
        start = self._read(_HEAD).removeprefix("\ufeff")
        self.check(start, 1)
        while not _core.split_rows(start, None, 1) and (more := self._read(len(start))):
            start += more
            self.check(start, 1)
            if len(start) > _MAX_HEAD:
                raise LimitError(f"found no edges in the first {_MAX_HEAD:,} characters.")
        if "\0" in start:
            raise InputError(
                f"this is not {self._encoding} text. If it is text, name its encoding, as in "
                "--encoding utf-16."
            )
        self._start, self.head = start, _with_newlines(start)

    def pieces(self) -> Iterator[str]:
        """Yield it all as it was written, in pieces that end where lines do."""
        yield self._start
        while piece := self._read(_PIECE):
            self._moved()
            yield piece

    def whole(self) -> str:
        """Return it all, for the formats that cannot be streamed."""
        pieces, size = [], 0
        for piece in self.pieces():
            pieces.append(_with_newlines(piece))
            if (size := size + len(piece)) > _MAX_WHOLE:
                raise LimitError(f"a file of this kind may have {_MAX_WHOLE:,} characters at most.")
        self.check(whole := "".join(pieces), 1)
        return whole

    def check(self, piece: str, line: int) -> None:
        """Refuse a piece, starting at `line`, that could not be decoded or has too long a line."""
        if len(piece) - max(piece.rfind("\n"), piece.rfind("\r")) > _core.MAX_ROW_BYTES:
            line += _with_newlines(piece).count("\n")
            raise LimitError(
                f"line {line}: the row is longer than the limit of {_core.MAX_ROW_BYTES} bytes."
            )
        try:
            piece.encode()
        except UnicodeEncodeError as error:
            line += _with_newlines(piece[: error.start]).count("\n")
            byte = ord(piece[error.start]) & 0xFF
            raise self._undecodable(f"line {line}: byte 0x{byte:02X}") from None

    def close(self) -> None:
        """Let go of the bytes without closing them, as they may be standard input."""
        self._file.detach()

    def _read(self, size: int) -> str:
        try:
            return self._file.read(size) + self._file.readline(_core.MAX_ROW_BYTES + 1)
        except UnicodeError:
            raise self._undecodable("some of the file") from None

    def _undecodable(self, what: str) -> InputError:
        return InputError(
            f"{what} is not {self._encoding}. Name the file's encoding, as in "
            "--encoding cp1252, --encoding latin-1 or --encoding utf-16."
        )


def _with_newlines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


@dataclass
class RowLayout:
    """How the core is to read each row. `Layout` in rust/core/src/readers explains the fields."""

    separator: str | None
    first_line: int = 1
    columns: list[int] | None = field(default_factory=list)
    """The columns to collect as text: all if it is empty, and with None, the edge alone."""
    ends: tuple[int, int] = (0, 1)
    time: list[int] = field(default_factory=list)
    time_format: str | None = None
    time_kind: str | None = None
    weight: int | None = None
    widths: tuple[int, int] = (1, _core.MAX_ROW_BYTES)
    header: list[str] = field(default_factory=list)
    missing: list[str] = field(default_factory=list)
    marked_names: bool = False
    exact_names: bool = False
    dimacs: bool = False


class Found(NamedTuple):
    """The rows of a file."""

    texts: NDArray[np.object_]
    cells: NDArray[np.uint32]
    """The place among `texts` of each field that was collected, row after row."""
    times: tuple[Ticks, int] | None
    """With their number of decimals."""
    signs: NDArray[np.int8]
    lines: NDArray[np.uint64]
    widths: NDArray[np.uint32]
    origin: Origin


def read_rows(text: Text, layout: RowLayout, source: str, options: ReadOptions) -> Found:
    """Read every row. Unless they are to be skipped, stop at the first piece with a bad one."""
    reader, line, column = _core.RowReader(layout), 1, spill.Column(np.empty(0, np.uint32))
    for piece in text.pieces():
        try:
            line, bad, first_bad = reader.feed(piece)
        except UnicodeEncodeError:
            text.check(piece, line)
            raise
        if first_bad and not options.skip_bad_rows:
            raise bad_rows(first_bad, bad, line - layout.first_line)
        column.add(reader.take_cells())
    texts, last, times, signs, lines, widths, tally, first_bad = reader.finish()
    column.add(last)
    cells, times = column.array(), times and (spill.Column(times[0]).array(), times[1])
    skipped = {kind: count for kind, count in tally if count}
    if first_bad and not options.skip_bad_rows:
        raise bad_rows(first_bad, skipped["bad"], line - layout.first_line)
    if not len(cells):
        raise InputError(f"found no edges{f' ({first_bad})' if first_bad else ''}.")
    notes = (f"The first bad row that was left out is {first_bad}.",) if first_bad else ()
    origin = Origin(source, {}, skipped, notes)
    return Found(without_guards(texts), cells, times, signs, lines, widths, origin)


def bad_rows(first: str, bad: int, rows: int) -> InputError:
    """Explain a bad row. If there are many, the layout is at fault, and skipping is no cure."""
    if bad > 2 and 5 * bad > rows:
        return InputError(
            f"{first}. {bad:,} of the first {rows:,} rows do not fit, so the layout is probably "
            "another. Say what it is with --columns, --separator, --time-format or --layout, "
            "or choose the rows with --where."
        )
    check = " check --time-format," if "is not a time" in first else ""
    return InputError(f"{first}. Fix it,{check} or pass --skip-bad-rows to leave such rows out.")
