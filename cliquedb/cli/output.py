"""Results go to stdout in the format that was asked for, and notes to stderr."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

import click

from cliquedb.present import formats
from cliquedb.text import printable

if TYPE_CHECKING:
    from cliquedb.network import Analysis

MOST_TABLE_ROWS = 2000


def note(lines: Iterable[str]) -> None:
    """Tell the user something that is not part of the result."""
    for text in lines:
        click.echo(printable(text), err=True)


def print_rows(
    columns: Sequence[str], rows: Sequence[Sequence[object]], output: str, total: int = 0
) -> None:
    """Print a table as `--format` asks. `total` is its length, if `rows` are only the first."""
    if output == "csv":
        formats.write_csv(columns, rows)
    elif output == "json":
        keys = _distinct(columns)
        formats.write_json([dict(zip(keys, row, strict=True)) for row in rows])
    else:
        from cliquedb.present import terminal

        terminal.show(terminal.value_table(columns, rows[:MOST_TABLE_ROWS]), wide=True)
        if (total := total or len(rows)) > MOST_TABLE_ROWS:
            note([f"First {MOST_TABLE_ROWS:,} of {total:,} rows. --format csv prints all."])


def print_analysis(analysis: Analysis, output: str) -> None:
    """Print an analysis as `--format` asks, after a note on what was loaded for it."""
    from cliquedb.present import loading, scaling, terminal

    if loaded := analysis.network.loaded:
        note([*loaded.origin.notes, *loading.summary(loaded), ""])
    if output == "table":
        terminal.show(scaling.summary(analysis.findings()))
        return
    counts = analysis.count_rows()
    if output == "csv":
        formats.write_csv(counts.columns, counts.rows)
    else:
        formats.write_json({**scaling.as_document(analysis.findings()), "counts": counts.records()})


def _distinct(columns: Sequence[str]) -> list[str]:
    """Rename repeated columns, which would otherwise overwrite each other as JSON keys."""
    names: list[str] = []
    for name in columns:
        while name in names:
            name += "_"
        names.append(name)
    return names
