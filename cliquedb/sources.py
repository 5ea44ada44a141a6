"""Works out what a source is, and what its network is called."""

from __future__ import annotations

import os
import re
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from cliquedb.readers import ReadOptions

if TYPE_CHECKING:
    from cliquedb.catalogue import Dataset

_SUFFIXES = re.compile(
    r"(?<=.)(\.(adjlist|bz2|clq|csv|dat|edgelist|t?edges|gexf|gml|graphml|gz|mtx"
    r"|parquet|tsv|txt|xlsx|xz|zip|zst))+$",
    re.IGNORECASE,
)


def is_file(source: object) -> bool:
    """Say whether a source names a file or a pipe that exists, or standard input."""
    if not isinstance(source, str | os.PathLike):
        return False
    # Unlike pathlib, os.path takes a name that no file could have as one that none has.
    path = os.path.expanduser(source)  # noqa: PTH111
    return source == "-" or (os.path.exists(path) and not os.path.isdir(path))  # noqa: PTH110, PTH112


def are_several(source: object) -> bool:
    """Say whether a source is several files, other than the three of one set of groups."""
    if not isinstance(source, list | tuple) or not all(
        isinstance(item, str | os.PathLike) for item in source
    ):
        return False
    return len(set(map(first_file, source))) > 1


def first_file(path: str | os.PathLike[str]) -> str:
    """Return a path, or the first of the three files of groups that it is one of."""
    from cliquedb.readers.benson import benson_files

    return (benson_files(os.fspath(path)) or [os.fspath(path)])[0]


def default_name(source: object) -> str:
    """Name a network after its first file, without the suffixes that give its format.

    Examples
    --------
    >>> default_name("data/sx-mathoverflow.txt.gz"), default_name("out.contacts")
    ('sx-mathoverflow', 'out.contacts')
    """
    if isinstance(source, list | tuple) and source:
        source = source[0]
    if not isinstance(source, str | os.PathLike):
        return "network"
    from cliquedb.readers.benson import benson_files

    stem = _SUFFIXES.sub("", Path(source).name)
    if benson_files(os.fspath(source)):
        stem = re.sub("[-_.][a-z]+$", "", stem)
    name = "".join(character if character.isprintable() else "_" for character in stem)
    return "stdin" if source == "-" else name.strip() or "network"


def find_dataset(source: object) -> Dataset | None:
    """Return the public dataset that a source names, unless a file has that name."""
    if not isinstance(source, str) or is_file(source):
        return None
    from cliquedb import catalogue

    return catalogue.find(source)


def locate(source: object, options: ReadOptions) -> tuple[object, ReadOptions]:
    """Turn a dataset's name into its downloaded file and its layout. Leave other sources be."""
    if (dataset := find_dataset(source)) is None:
        return source, options
    from cliquedb import catalogue

    given = {name: getattr(options, name) for name in options.given()}
    return catalogue.fetch(dataset), replace(dataset.options, **given)
