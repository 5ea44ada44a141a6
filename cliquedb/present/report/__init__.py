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


def write(store: Store, names: Sequence[str], path: PathLike, overwrite: bool = False) -> Path:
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
    """
    from cliquedb.present.report import page
    from cliquedb.store.files import replacing

    check_path(path)
    with replacing(store, path, overwrite) as draft:
        draft.write_text(page.render(store, names), encoding="utf-8")
    return Path(path).expanduser().resolve()
