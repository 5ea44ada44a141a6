"""Works out what a source is, and what its network is called."""

import os
import re
from dataclasses import replace
from pathlib import Path

from cliquedb.readers import ReadOptions

_SUFFIXES = re.compile(
    r"(?<=.)(\.(bz2|clq|csv|dat|edgelist|t?edges|gz|mtx|parquet|tsv|txt|xlsx|xz|zip|zst))+$",
    re.IGNORECASE,
)


def is_file(source: object) -> bool:
    """Say whether a source names a file or a pipe that exists, or standard input."""
    if not isinstance(source, str | os.PathLike):
        return False
    # Unlike pathlib, os.path takes a name that no file could have as one that none has.
    path = os.path.expanduser(source)  # noqa: PTH111
    return source == "-" or (os.path.exists(path) and not os.path.isdir(path))  # noqa: PTH110, PTH112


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
    stem = _SUFFIXES.sub("", Path(source).name)
    name = "".join(character if character.isprintable() else "_" for character in stem)
    return "stdin" if source == "-" else name.strip() or "network"


def in_catalogue(source: object) -> bool:
    """Say whether a source is the name of a public dataset, and of no file."""
    if not isinstance(source, str) or is_file(source):
        return False
    from cliquedb import catalogue

    return catalogue.find(source) is not None


def locate(source: object, options: ReadOptions) -> tuple[object, ReadOptions]:
    """Turn a dataset's name into its downloaded file and its layout. Leave other sources be."""
    if not isinstance(source, str) or is_file(source):
        return source, options
    from cliquedb import catalogue

    if (dataset := catalogue.find(source)) is None:
        return source, options
    return catalogue.fetch(dataset), replace(dataset.options, **options.given())
