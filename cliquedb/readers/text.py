"""The one path for all text files: find the layout from the start, then stream every row."""

import io
from collections import Counter
from collections.abc import Callable, Iterator
from typing import IO

from cliquedb import _core
from cliquedb.errors import InputError, LimitError
from cliquedb.readers.layout import Layout, skipped_above
from cliquedb.readers.names import without_guards
from cliquedb.readers.options import ReadOptions
from cliquedb.readers.part import Part
from cliquedb.times import SECOND, Clock

_PIECE = 1 << 18
_HEAD = 1 << 20
_MAX_HEAD = 50_000_000


class Text:
    """Decoded text in pieces that end where lines do, of which the first is `head`."""

    def __init__(self, data: IO[bytes], encoding: str | None, moved: Callable[[], None]) -> None:
        self._encoding = encoding or "UTF-8"
        # Undecodable bytes become lone surrogates, so that the error can name their line.
        self._file = io.TextIOWrapper(data, self._encoding, errors="surrogateescape")
        self._moved = moved
        self.head = self._read(_HEAD).removeprefix("\ufeff")
        self.check(self.head, 1)
        while not _core.split_rows(self.head, None, 1) and (more := self._read(len(self.head))):
            self.head += more
            self.check(self.head, 1)
            if len(self.head) > _MAX_HEAD:
                raise LimitError(f"found no edges in the first {_MAX_HEAD:,} characters.")
        if "\0" in self.head:
            raise InputError(
                f"this is not {self._encoding} text. If it is text, name its encoding, as in "
                "--encoding utf-16."
            )

    def rest(self) -> Iterator[str]:
        """Yield what follows the head."""
        while piece := self._read(_PIECE):
            self._moved()
            yield piece

    def check(self, piece: str, line: int) -> None:
        """Refuse a piece, starting at `line`, that could not be decoded or has too long a line."""
        if len(piece) - piece.rfind("\n") > _core.MAX_ROW_BYTES:
            line += piece.count("\n")
            raise LimitError(
                f"line {line}: the row is longer than the limit of {_core.MAX_ROW_BYTES} bytes."
            )
        try:
            piece.encode()
        except UnicodeEncodeError as error:
            line += piece.count("\n", 0, error.start)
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


def read_rows(text: Text, layout: Layout, source: str, options: ReadOptions, timed: bool) -> Part:
    """Read every row of a file by its layout."""
    timed = timed and bool(layout.time)
    reader = _core.EdgeReader(layout, timed, options.time_format, options.skip_bad_rows)
    lines = text.head.split("\n", layout.first_line - 1)
    reader.feed("".join(lines[layout.first_line - 1 :]))
    for piece in text.rest():
        try:
            reader.feed(piece)
        except UnicodeEncodeError:
            text.check(piece, reader.next_line())
            raise
    names, pairs, times, skipped, first_bad = reader.finish()

    part = Part(
        source, without_guards(names), pairs, bipartite=layout.bipartite, chosen=layout.chosen
    )
    part.skipped = Counter(dict(skipped)) + skipped_above(lines[: layout.first_line - 1], layout)
    part.notes = list(layout.notes)
    if times is not None:
        part.times = times[0], Clock(times[1], SECOND if layout.dated else None, layout.dated)
    if not len(pairs):
        raise InputError(f"found no edges{f' ({first_bad})' if first_bad else ''}.")
    if first_bad:
        part.notes.append(f"The first bad row that was left out is {first_bad}.")
    return part
