"""The choices that settle how a source is read."""

import io
import os
from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Any

from cliquedb.checks import listed, whole_number
from cliquedb.errors import ParameterError
from cliquedb.times import UNITS, unit_name

Column = str | int
"""A column's name, or its position from 1."""

LAYOUTS = ("matrix", "adjacency-list", "metis", "groups")

_SEPARATORS = {"tab": "\t", "\\t": "\t", "comma": ",", "semicolon": ";", "space": " ", "blank": " "}
_TIME_CONVENTIONS = ("day-first", "month-first", "year-first", "decimal-point", "decimal-comma")


@dataclass(frozen=True)
class ReadOptions:
    """How to read a source. What is left out is taken from the source itself.

    Parameters
    ----------
    columns : str or sequence, optional
        ``"SOURCE,TARGET,TIME"``, by name or by position from 1. Two columns give a static network,
        and a fourth is the end of a spell.
    source, target, time : str or int, optional
        The same, one by one. For a graph, `time` names an edge attribute. ``"date+hour"`` joins
        two columns into one time.
    time_format : str, optional
        ``day-first``, ``month-first``, ``year-first``, ``decimal-point``, ``decimal-comma``, or a
        ``strptime`` pattern.
    time_unit : str, optional
        What numeric times count, from ``ns`` to ``years``, or ``none``. A prefix, as in
        ``unix-seconds``, says that they count from 1970.
    encoding : str, optional
        The encoding of text files, if it is not UTF-8.
    separator : str, optional
        One character, or ``tab``, ``comma``, ``semicolon`` or ``space`` (any run of blanks).
    header : bool, optional
        Whether the first row is a header.
    sheet : str, optional
        The sheet of a workbook, or the file in a zip archive.
    skip_bad_rows : bool
        Count the rows that cannot be read, instead of stopping at the first.
    static : bool
        Ignore any times.
    row_order : bool
        Take each row's number as its time.
    node_times : path, optional
        A file of nodes and their times. Edges without a time take that of their later end.
    keep_isolated : bool
        Keep nodes that have only loops, or that the source declares without an edge.
    strip_zeros : bool
        Read ``007``, ``7.0`` and ``7`` as one node.
    bipartite : bool, optional
        Whether sources and targets are different nodes even where their names are equal.
    ignore_case, match_case : bool
        Whether names that differ only in case or blanks are one node, or are not.
    exact_names : bool
        Take every name as it is written, and ask nothing about it.
    layout : str, optional
        ``matrix``, ``adjacency-list``, ``metis`` or ``groups``, where a row is not an edge.
    member : str or int, optional
        The column of a group's members, all of whom are linked. ``"from+to"`` takes several.
    group : str or int, optional
        The column that tells the groups apart. Without it, each row is a group.
    split : str, optional
        What separates the members, or else the targets, that share a cell.
    max_group_size : int, optional
        Leave out the groups with more members.
    where : str, optional
        Keep the rows that meet this SQL condition on the source's columns.
    min_events : int, optional
        Keep each pair from its event of this number, in either direction.
    keep : str or sequence, optional
        Columns to store as attributes of the events.
    node_attributes : path or table, optional
        Nodes in the first column, and their attributes in the others.
    """

    columns: str | Sequence[Column] | None = None
    source: Column | None = None
    target: Column | None = None
    time: Column | None = None
    time_format: str | None = None
    time_unit: str | None = None
    encoding: str | None = None
    separator: str | None = None
    header: bool | None = None
    sheet: str | None = None
    skip_bad_rows: bool = False
    static: bool = False
    row_order: bool = False
    node_times: str | os.PathLike[str] | None = None
    keep_isolated: bool = False
    strip_zeros: bool = False
    bipartite: bool | None = None
    ignore_case: bool = False
    match_case: bool = False
    exact_names: bool = False
    layout: str | None = None
    member: Column | None = None
    group: Column | None = None
    split: str | None = None
    max_group_size: int | None = None
    where: str | None = None
    min_events: int | None = None
    keep: Column | Sequence[Column] | None = None
    node_attributes: object = None

    def __post_init__(self) -> None:
        self._check_types()
        time = self.named_columns()[2]
        self.separator_character()
        self.unit()
        self._check_groups()
        if self.ignore_case and (self.match_case or self.exact_names):
            raise ParameterError("give only one of --ignore-case, --match-case and --exact-names")
        if self.static + self.row_order + (self.node_times is not None) > 1:
            raise ParameterError("give only one of --static, --row-order and --node-times")
        if time is not None and (self.static or self.row_order):
            raise ParameterError("a time column cannot go with --static or --row-order")
        if self.time_format not in (None, *_TIME_CONVENTIONS) and "%" not in str(self.time_format):
            raise ParameterError(
                f"--time-format must be {', '.join(_TIME_CONVENTIONS)} or a pattern such as "
                f"%d/%m/%Y, got {self.time_format!r}"
            )
        try:
            io.TextIOWrapper(io.BytesIO(), self.encoding or "utf-8")
        except LookupError, ValueError:
            raise ParameterError(f"--encoding {self.encoding} is not a known encoding") from None

    def _check_types(self) -> None:
        texts = ("time_format", "time_unit", "encoding", "separator", "sheet")
        allowed: dict[str, Any] = dict.fromkeys((*texts, "layout", "split", "where"), str)
        allowed |= dict.fromkeys(("source", "target", "time", "member", "group"), Column)
        allowed |= {"columns": Sequence, "keep": Sequence | int, "node_times": str | os.PathLike}
        allowed["node_attributes"] = object
        for name, least in (("max_group_size", 2), ("min_events", 1)):
            allowed[name] = int
            if (value := getattr(self, name)) is not None:
                object.__setattr__(
                    self, name, whole_number(f"--{name}".replace("_", "-"), value, least)
                )
        for name, value in vars(self).items():
            if value is not None and not isinstance(value, allowed.get(name, bool)):
                raise ParameterError(f"{name} cannot be {value!r}")

    def _check_groups(self) -> None:
        if self.layout not in (None, *LAYOUTS):
            raise ParameterError(f"--layout is one of {', '.join(LAYOUTS)}; got {self.layout!r}")
        if sum(way is not None for way in (self.named_columns()[0], self.member, self.layout)) > 1:
            raise ParameterError("give only one of --columns (or --source), --member and --layout")
        if self.group is not None and self.member is None:
            raise ParameterError("--group needs --member, the column of its members")
        if self.member is not None and self.bipartite:
            raise ParameterError("a group's members are of one kind, so --bipartite does not apply")
        if self.split == "":
            raise ParameterError("--split needs a separator, such as ';'")

    def named_columns(self) -> list[Column | None]:
        """Return the source, target, time and end columns, in whichever way they were given."""
        if self.columns is None:
            if (self.source is None) != (self.target is None):
                raise ParameterError("give both --source and --target, or neither")
            return [self.source, self.target, self.time, None]
        if (self.source, self.target, self.time) != (None, None, None):
            raise ParameterError("give either --columns or --source, --target and --time")
        named = self.columns.split(",") if isinstance(self.columns, str) else self.columns
        if not 2 <= len(named) <= 4 or not all(isinstance(n, Column) and n != "" for n in named):
            raise ParameterError(
                f"--columns takes the form SOURCE,TARGET[,TIME[,END]], got {self.columns!r}"
            )
        return [*named, None, None][:4]

    def kept_columns(self) -> list[Column]:
        """Return the columns to keep."""
        return [] if self.keep is None else listed(self.keep)

    def list_separator(self) -> str | None:
        """Return what separates the nodes in one cell."""
        return self.split and _SEPARATORS.get(self.split.lower(), self.split)

    def separator_character(self) -> str | None:
        """Return the separator that was given, with a space standing for runs of blanks."""
        if self.separator is None:
            return None
        character = _SEPARATORS.get(self.separator.lower().removesuffix("s"), self.separator)
        if len(character) != 1 or not character.isascii() or character in '"\r\n':
            raise ParameterError(
                "--separator must be one ASCII character, or tab, comma, semicolon or space; "
                f"got {self.separator!r}"
            )
        return character

    def unit(self) -> tuple[int | None, bool]:
        """Return the nanoseconds in `time_unit`, and whether it says that times count from 1970."""
        given = (self.time_unit or "none").lower()
        if given == "none":
            return None, False
        name = unit_name(given.removeprefix("unix-"))
        if name is None:
            raise ParameterError(
                f"--time-unit must be one of {'s, '.join(UNITS)}s or none, got {self.time_unit!r}"
            )
        return UNITS[name], given.startswith("unix-")

    def given(self) -> dict[str, Any]:
        """Return the options that differ from their defaults, as JSON values."""
        values = {field.name: getattr(self, field.name) for field in fields(self)}
        for name, value in values.items():
            if isinstance(value, os.PathLike):
                values[name] = os.fspath(value)
            elif not isinstance(value, str | int | None):
                values[name] = type(value).__name__ if name == "node_attributes" else list(value)
        return {f.name: values[f.name] for f in fields(self) if values[f.name] is not f.default}
