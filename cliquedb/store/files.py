"""The one way that a file is written for the user."""

import json
import os
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from cliquedb import drafts
from cliquedb.errors import ParameterError, StoreError
from cliquedb.store.connection import Store, is_read_only

PathLike = str | os.PathLike[str]

_LOADS = """
    select networks.name, runs.parameters from runs inner join networks using (network_id)
    where runs.parameters ->> 'source' is not null order by runs.run_id
"""


@contextmanager
def replacing(store: Store, path: PathLike, overwrite: bool = False) -> Iterator[Path]:
    """Yield a draft's path, and move the draft to `path` only once it is whole.

    A stored network's source, or a read-only file, is replaced only with `overwrite`.
    """
    try:
        final = Path(os.path.realpath(Path(path).expanduser()))
        _require_replaceable(store, path, final, overwrite)
        with drafts.folder(final.parent) as folder:
            draft = folder / Path(path).name
            with _within_reach(store, draft) as written:
                yield written
            drafts.publish(draft, final)
    except OSError as error:
        raise StoreError(f"cannot write {path}: {error.strerror}") from None


@contextmanager
def _within_reach(store: Store, draft: Path) -> Iterator[Path]:
    """Yield where the store's DuckDB may write, and then bring that to `draft`."""
    if store.outbox is None:
        yield draft
        return
    store.outbox.mkdir(0o700, exist_ok=True)
    try:
        with drafts.folder(store.outbox) as folder:
            yield folder / draft.name
            shutil.move(folder / draft.name, draft)
    finally:
        with suppress(OSError):  # Another thread is using it.
            store.outbox.rmdir()


def _require_replaceable(store: Store, path: PathLike, final: Path, overwrite: bool) -> None:
    if store.path and (_same(final, store.path) or final == Path(f"{store.path}.wal")):
        raise ParameterError(f"{path} is the database itself. Choose another file.")
    # A pipe has no real path, and `missing/../name` has nothing else.
    if not (final.exists() or Path(path).expanduser().exists()):
        return
    if not final.is_file():
        raise ParameterError(f"{path} is a folder or a device. Name a file.")
    if overwrite:
        return
    remedy = "It was left as it is. Choose another file, or pass --overwrite."
    if is_read_only(final):
        raise ParameterError(f"{path} is read-only. {remedy}")
    if store.path and not store.exists():
        return
    with store.reading() as connection:
        loads = connection.execute(_LOADS).fetchall()
    for network, parameters in loads:
        if _was_read(json.loads(parameters), final, {Path(path).name, final.name}):
            raise ParameterError(f"{path} is a source of the network {network}. {remedy}")


def _was_read(load: Mapping[str, Any], file: Path, names: set[str]) -> bool:
    """Say whether a load read a file, which may since have been moved or copied with its folder."""
    if "files" not in load:  # Release 0.1.0 kept only names.
        kept = [load["source"], *load["source"].split(", "), load.get("node_times", "")]
        return any(Path(name).name in names or _same(file, Path(name)) for name in kept)
    return any(
        _same(file, source) or (source.name in names and _size(source) in (None, _size(file)))
        for source in map(Path, load["files"])
    )


def _same(first: Path, second: Path) -> bool:
    with suppress(OSError, ValueError):
        return first.samefile(second)
    return first == second


def _size(file: Path) -> int | None:
    with suppress(OSError):
        return file.stat().st_size
    return None
