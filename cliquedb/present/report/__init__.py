"""One self-contained HTML page of stored results. It reads the views, and runs no study."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from cliquedb.errors import ParameterError

if TYPE_CHECKING:
    from cliquedb.store.connection import Store
    from cliquedb.store.files import PathLike


def check_path(path: PathLike) -> None:
    """Refuse a name that a browser would not open, and that could be a file of data."""
    if Path(path).suffix.lower() not in (".html", ".htm"):
        raise ParameterError(f"a report is a web page: end its name in .html, not {path}")
    if not Path(path).expanduser().parent.is_dir():
        raise ParameterError(f"cannot write {path}: its folder does not exist")


def write(
    store: Store,
    names: Sequence[str],
    path: PathLike,
    overwrite: bool = False,
    failed: Sequence[str] = (),
) -> Path:
    """Write the report on some networks, whole or not at all, and return its full path.

    Parameters
    ----------
    store : Store
    names : sequence of str
        The networks. With none, all that are stored.
    path : path
        It must end in ``.html``.
    overwrite : bool
        Replace even a read-only file.
    failed : sequence of str
        The sources that were to be in it, and could not be loaded.
    """
    from cliquedb.present.report import page
    from cliquedb.store.files import replacing

    check_path(path)
    with replacing(store, path, overwrite) as draft:
        draft.write_text(page.render(store, names, failed), encoding="utf-8")
    return Path(path).expanduser().resolve()
