"""Opens a file or standard input as the bytes that it holds once decompressed."""

import io
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import IO, TYPE_CHECKING, Any

from cliquedb.errors import CliqueDBError, InputError, LimitError

if TYPE_CHECKING:
    from zipfile import ZipFile

_MAX_LAYERS = 3
_WORKBOOK = "/workbook"
"""Stands for the name of a zip that is a workbook; no file can be called this."""
_NOT_DATA = ("readme", "license", "licence", "meta.", ".", "__macosx")
_EDGES = re.compile(r"(^|/)(out\.|(edge|link)[^/]*$)|\.(edges|mtx|gml|graphml|gexf|net)$", re.I)
_XML = re.compile(rb"(\xef\xbb\xbf)?\s*<(\?xml|!--|!doctype|html|graphml|gexf)", re.IGNORECASE)


@dataclass
class Stream:
    """An open source."""

    data: IO[bytes]
    name: str
    """The name of the innermost file, whose suffix may tell its format."""
    kind: str
    """``text``, ``xml``, ``parquet`` or ``workbook``."""
    progress: Callable[[], tuple[int, int]]
    """Returns the bytes read and the bytes in all, as they are on disk."""
    plain_file: bool
    """Whether the bytes are those of a file on disk, which a library can open by its path."""


@contextmanager
def open_stream(path: str, member: str | None) -> Iterator[Stream]:
    """Open a path, or standard input for ``-``. Failures while it is read become `InputError`."""
    if "\0" in path:
        raise InputError("no such file.")
    with ExitStack() as stack:
        damage: list[type[Exception]] = [OSError, EOFError]
        try:
            raw: Any = (
                sys.stdin.buffer if path == "-" else stack.enter_context(Path(path).open("rb"))
            )
            size = Path(path).stat().st_size if path != "-" and raw.seekable() else 0
            data, name = (raw if hasattr(raw, "peek") else io.BufferedReader(raw)), Path(path).name
            for _ in range(_MAX_LAYERS):
                start = data.peek(8)[:10]
                if start.startswith(b"PK\x03\x04"):
                    data, name = _unzip(data, name, member, damage, stack)
                elif (opened := _decompress(data, start, damage)) is not None:
                    data, name = stack.enter_context(opened), _without_packing(name)
                else:
                    break
                if name == _WORKBOOK:
                    break
            yield Stream(
                data,
                name,
                _kind(data, name),
                lambda: (raw.tell() if size else 0, size),
                plain_file=data is raw and size > 0,
            )
        except CliqueDBError:
            raise
        except tuple(damage) as error:
            raise InputError(_explain(error)) from None


@contextmanager
def blaming(source: str) -> Iterator[None]:
    """Put the source's name before the message of any error in its content."""
    try:
        yield
    except (InputError, LimitError) as error:
        joint = "," if error.args[0].startswith(("line ", "row ")) else ":"
        raise type(error)(f"{source}{joint} {error.args[0]}") from None


def _kind(data: Any, name: str) -> str:
    start = data.peek(512)[:512]
    if name == _WORKBOOK or start.startswith(b"\xd0\xcf\x11\xe0"):
        return "workbook"
    if start[257:262] == b"ustar":
        raise InputError("this is a tar archive. Unpack it, and give the file of edges.")
    if _XML.match(start):
        return "xml"
    return "parquet" if start.startswith(b"PAR1\x15") else "text"


def _explain(error: Exception) -> str:
    if isinstance(error, FileNotFoundError):
        return "no such file."
    if isinstance(error, IsADirectoryError):
        return "this is a folder. Give the files in it."
    if isinstance(error, OSError) and error.strerror:
        return f"cannot be read: {error.strerror}."
    return f"the archive is cut short or damaged ({error}). Fetch or copy it again."


def _without_packing(name: str) -> str:
    packed = name.lower().endswith((".gz", ".bz2", ".xz", ".zst"))
    return name.rpartition(".")[0] if packed else name


def _decompress(data: IO[bytes], start: bytes, damage: list[type[Exception]]) -> Any:
    """Open the layer that `start` announces, and add the errors that its library raises."""
    if start.startswith(b"\x1f\x8b"):
        from isal import igzip, igzip_lib

        damage.append(igzip_lib.IsalError)
        return igzip.open(data)
    if start.startswith(b"BZh") and start[4:] in (b"1AY&SY", b"\x17rE8P\x90"):
        import bz2

        return bz2.open(data)
    if start.startswith(b"\xfd7zXZ\x00"):
        import lzma

        damage.append(lzma.LZMAError)
        return lzma.open(data)
    if start.startswith(b"\x28\xb5\x2f\xfd"):
        from compression import zstd

        damage.append(zstd.ZstdError)
        return zstd.open(data)
    return None


def _unzip(
    data: Any, name: str, member: str | None, damage: list[type[Exception]], stack: ExitStack
) -> tuple[Any, str]:
    import lzma
    import zipfile
    import zlib

    damage += [zipfile.BadZipFile, zlib.error, lzma.LZMAError]
    if not data.seekable() or not isinstance(data, io.BufferedReader):
        data = io.BufferedReader(io.BytesIO(data.read()))
    try:
        archive = stack.enter_context(zipfile.ZipFile(data))
        if {"[Content_Types].xml", "content.xml"} & set(archive.namelist()):
            data.seek(0)
            return data, _WORKBOOK
        name = _member(archive, member)
        return stack.enter_context(archive.open(name)), PurePosixPath(name).name
    except CliqueDBError:
        raise
    except (RuntimeError, ValueError) as error:  # a password, an unknown method, a bad offset
        raise InputError(f"the archive cannot be opened ({error}). Unpack it first.") from None


def _member(archive: ZipFile, wanted: str | None) -> str:
    names = [name for name in archive.namelist() if not name.endswith("/")]
    if wanted is not None:
        found = [name for name in names if wanted in (name, PurePosixPath(name).name)]
    else:
        found = [
            name
            for name in names
            if not any(part.startswith(_NOT_DATA) for part in PurePosixPath(name.lower()).parts)
        ]
        found = list(filter(_EDGES.search, found)) or found
    if len(found) != 1:
        raise InputError(
            f"the archive holds {', '.join(map(repr, names[:12])) or 'nothing'}. "
            "Name the file of edges with --sheet."
        )
    return found[0]
