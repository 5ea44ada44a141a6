"""The options of every command that reads a file: one for each field of `ReadOptions`."""

from collections.abc import Callable
from typing import Any

import click

_VALUES = (
    ("--columns", "SOURCE,TARGET,TIME", "Names, or positions from 1. A fourth ends a spell."),
    ("--source", "COLUMN", "The column of each edge's source."),
    ("--target", "COLUMN", "The column of each edge's target."),
    ("--time", "COLUMN", "The column of each edge's time."),
    ("--time-format", "FORMAT", "day-first, month-first, decimal-comma, or a pattern: %d/%m/%Y."),
    ("--time-unit", "UNIT", "What numeric times count: s, ms, days..., unix-seconds, or none."),
    ("--encoding", "NAME", "The encoding of text, if it is not UTF-8."),
    ("--separator", "CHARACTER", "What separates fields: a character, tab or space."),
    ("--sheet", "NAME", "The sheet of a workbook, or the file in a zip archive."),
    ("--node-times", "FILE", "Nodes and their times; an edge takes that of its later end."),
    ("--layout", "LAYOUT", "If a row is no edge: matrix, adjacency-list, metis or groups."),
    ("--member", "COLUMN", "The column of a group's members, all of whom are linked."),
    ("--group", "COLUMN", "The column that tells groups apart. By default, each row is one."),
    ("--split", "SEPARATOR", "What separates the members, or the targets, in one cell."),
    ("--where", "SQL", "Keep the rows that meet a condition on the source's columns."),
    ("--keep", "COLUMNS", "Store these columns as attributes of the events."),
    ("--node-attributes", "FILE", "Nodes in the first column, their attributes in the others."),
)
_NUMBERS = (
    ("--max-group-size", "Leave out the groups with more members."),
    ("--min-events", "Keep each pair from its Nth event."),
)
_FLAGS = (
    ("--row-order", "Take each row's number as its time."),
    ("--static", "Ignore any times."),
    ("--skip-bad-rows", "Count rows that cannot be read, instead of stopping."),
    ("--keep-isolated", "Keep nodes that have only loops, or no edge at all."),
    ("--strip-zeros", "Read the names 007, 7.0 and 7 as one node."),
    ("--ignore-case", "Read names that differ only in case or blanks as one node."),
    ("--match-case", "Keep such names apart."),
    ("--exact-names", "Take every name as it is written, and ask nothing about it."),
)
_EITHER_WAY = (
    ("--header/--no-header", "Whether the first row is a header."),
    ("--bipartite/--no-bipartite", "Whether a source and a target of one name are two nodes."),
)


def reading_options[Command: Callable[..., Any]](command: Command) -> Command:
    """Add the reading options, which reach the command as keyword arguments for `ReadOptions`."""
    options = [
        *(click.option(flag, metavar=value, help=text) for flag, value, text in _VALUES),
        *(click.option(flag, metavar="N", type=int, help=text) for flag, text in _NUMBERS),
        *(click.option(flag, is_flag=True, help=text) for flag, text in _FLAGS),
        *(click.option(flags, default=None, help=text) for flags, text in _EITHER_WAY),
    ]
    for option in reversed(options):
        command = option(command)
    return command
