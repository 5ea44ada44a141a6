"""The one way that a file is written for the user."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from cliquedb.errors import ParameterError, StoreError
from cliquedb.store.connection import Store

PathLike = str | os.PathLike[str]


@contextmanager
def replacing(store: Store, path: PathLike, overwrite: bool = False) -> Iterator[Path]:
    """Yield a draft's path, and move the draft to `path` only once it is whole."""
    final = Path(path).expanduser().resolve()
    if final == store.path:
        raise ParameterError(f"{path} is the database itself. Choose another file.")
    try:
        with tempfile.TemporaryDirectory(prefix=".cliquedb.", dir=final.parent) as folder:
            draft = Path(folder, Path(path).name)
            yield draft
            draft.replace(final)
    except OSError as error:
        raise StoreError(f"cannot write {path}: {error.strerror}") from None
