"""Reads the three files in which Austin Benson publishes groups: sizes, members and times."""

import re
from dataclasses import replace
from pathlib import Path

import numpy as np

from cliquedb.errors import InputError
from cliquedb.events import Events, Origin
from cliquedb.readers.choice import Choice
from cliquedb.readers.options import ReadOptions
from cliquedb.readers.rows import read_table
from cliquedb.readers.streams import blaming, open_stream
from cliquedb.readers.tables import Array, objects, of_columns

_BENSON = re.compile(r"(.*[-_.])(nverts|simplices|times)(\.txt(\.\w+)?)")
_BENSON_PARTS = ("nverts", "simplices", "times")


def benson_files(path: str) -> list[str] | None:
    """Return the files of group sizes, members and times, if the path is one of such a set."""
    if not (match := _BENSON.fullmatch(path)):
        return None
    files = [f"{match[1]}{part}{match[3]}" for part in _BENSON_PARTS]
    absent = [Path(file).name for file in files if not Path(file).exists()]
    if absent and (match[2] != "times" or len(absent) == 1) and Path(path).exists():
        raise InputError(
            f"{path} is one of three files of groups, but {absent[0]} is not beside it."
        )
    return None if absent else files


def read_benson(files: list[str], options: ReadOptions, timed: bool) -> Events:
    """Read them as a table with the columns ``group``, ``member``, ``time`` and ``size``."""
    sizes, members, times = map(_numbers, files)
    source = ", ".join(Path(file).name for file in files)
    with blaming(source):
        if (
            sizes.dtype.kind != "i"
            or (sizes < 0).any()
            or sum(sizes.tolist()) != len(members)
            or len(sizes) != len(times)
        ):
            raise InputError(
                f"the files do not match: {len(sizes):,} sizes, {len(members):,} members and "
                f"{len(times):,} times. One may be cut short."
            )
        groups = np.repeat(np.arange(len(sizes)), sizes)
        columns = {"group": groups, "member": members, "time": times[groups], "size": sizes[groups]}
        table = of_columns(list(columns), list(columns.values()))
        choice = Choice((1, 1), members=[1], group=[0], time=[2])
        grouped = replace(options, member=2, group=1, columns=None, source=None, target=None)
        return read_table(table, choice, Origin(source), grouped, timed)


def _numbers(path: str) -> Array:
    """Return the words of a file: as integers, if they all are and fit."""
    with blaming(path), open_stream(path, None) as stream:
        content = stream.data.read().removeprefix(b"\xef\xbb\xbf").strip()
    if not content.translate(None, b"0123456789 \r\n"):
        numbers = np.fromstring(content, np.int64, sep=" ")
        if numbers.max(initial=0) < 10**18:
            return numbers
    return objects(content.decode(errors="replace").split())
