"""The options of every command that reads a file: one for each field of `ReadOptions`."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

Command = TypeVar("Command", bound=Callable[..., Any])

_VALUES = (
    ("--columns", "SOURCE,TARGET,TIME", "The columns to read: names, or positions from 1."),
    ("--source", "COLUMN", "The column of each edge's source."),
    ("--target", "COLUMN", "The column of each edge's target."),
    ("--time", "COLUMN", "The column of each edge's time."),
    ("--time-format", "FORMAT", "day-first, month-first, decimal-comma, or a pattern: %d/%m/%Y."),
    ("--time-unit", "UNIT", "What numeric times count: s, ms, days..., unix-seconds, or none."),
    ("--encoding", "NAME", "The encoding of text, if it is not UTF-8."),
    ("--separator", "CHARACTER", "What separates fields: a character, tab or space."),
    ("--sheet", "NAME", "The sheet of a workbook, or the file in a zip archive."),
    ("--node-times", "FILE", "Nodes and their times; an edge takes that of its later end."),
)
_FLAGS = (
    ("--row-order", "Take each row's number as its time."),
    ("--static", "Ignore any times."),
    ("--skip-bad-rows", "Count rows that cannot be read, instead of stopping."),
    ("--keep-isolated", "Keep nodes that have only loops, or no edge at all."),
    ("--strip-zeros", "Read the names 007, 7.0 and 7 as one node."),
)
_EITHER_WAY = (
    ("--header/--no-header", "Whether the first row is a header."),
    ("--bipartite/--no-bipartite", "Whether a source and a target of one name are two nodes."),
)


def reading_options(command: Command) -> Command:
    """Add the reading options, which reach the command as keyword arguments for `ReadOptions`."""
    options = [
        *(click.option(flag, metavar=value, help=text) for flag, value, text in _VALUES),
        *(click.option(flag, is_flag=True, help=text) for flag, text in _FLAGS),
        *(click.option(flags, default=None, help=text) for flags, text in _EITHER_WAY),
    ]
    for option in reversed(options):
        command = option(command)
    return command
