"""Columns that may be too long for memory. They go to temporary files, and are read in pieces."""

import mmap
from collections.abc import Iterator
from typing import IO, Any
from weakref import WeakSet

import numpy as np
from numpy.typing import NDArray

PIECE_ROWS = 2**22
MEMORY_ROWS = 2**24
"""A longer column is kept in a file."""

_maps: WeakSet[mmap.mmap] = WeakSet()


class Column:
    """An array of numbers that is gathered piece by piece, from one that may be empty."""

    def __init__(self, first: NDArray[Any]) -> None:
        self._type, self._shape, self._rows = first.dtype, (-1, *first.shape[1:]), 0
        self._held: list[NDArray[Any]] = []
        self._file: IO[bytes] | None = None
        self.add(first)

    def add(self, piece: NDArray[Any]) -> None:
        self._held.append(piece)
        self._rows += len(piece)
        if self._rows > MEMORY_ROWS and not self._type.hasobject:
            import tempfile

            self._file = self._file or tempfile.TemporaryFile()  # noqa: SIM115
            while self._held:
                self._file.write(np.ascontiguousarray(self._held.pop(0)).reshape(-1).data)

    def array(self) -> NDArray[Any]:
        """Return it whole. If it is in a file, it takes memory only where it is being read."""
        if self._file is None:
            filled = [piece for piece in self._held if len(piece)] or self._held[:1]
            return filled[0] if len(filled) == 1 else np.concatenate(filled)
        with self._file as file:
            file.flush()
            _maps.add(mapped := mmap.mmap(file.fileno(), 0))
        return np.frombuffer(mapped, self._type).reshape(self._shape)


def pieces(rows: int) -> Iterator[slice]:
    """Yield one or more slices that cover so many rows, and free what was read between them."""
    for start in range(0, max(rows, 1), PIECE_ROWS):
        release()
        yield slice(start, min(start + PIECE_ROWS, rows))


def release() -> None:
    """Give back the memory of the columns in files. Reading them brings it back."""
    if hasattr(mmap, "MADV_DONTNEED"):
        for mapped in list(_maps):
            mapped.madvise(mmap.MADV_DONTNEED)
