"""Results go to stdout in the format that was asked for, and notes to stderr."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from decimal import Decimal

import click

from cliquedb.present import formats
from cliquedb.present.document import Document, Table
from cliquedb.text import printable

MOST_TABLE_ROWS = 2000
INTERRUPTED = 130


def note(lines: Iterable[str]) -> None:
    """Tell the user something that is not part of the result."""
    for text in lines:
        click.echo(printable(text), err=True)


@contextmanager
def resumable(work: str) -> Iterator[None]:
    """End on Ctrl-C by saying that the work can be taken up again."""
    try:
        yield
    except KeyboardInterrupt:
        note([f"Interrupted. The same command resumes the {work}."])
        raise click.exceptions.Exit(INTERRUPTED) from None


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
        show([_value_table(columns, rows[:MOST_TABLE_ROWS])], wide=True)
        if (total := total or len(rows)) > MOST_TABLE_ROWS:
            note([f"First {MOST_TABLE_ROWS:,} of {total:,} rows. --format csv prints all."])


def show(document: Document, wide: bool = False) -> None:
    """Print a summary."""
    from cliquedb.present import terminal

    terminal.show(document, wide=wide)


def _value_table(columns: Sequence[str], rows: Sequence[Sequence[object]]) -> Table:
    """Return a table of values with all their digits, numbers aligned right."""
    numeric = (int, float, Decimal, type(None))
    left = [at for at in range(len(columns)) if not all(isinstance(r[at], numeric) for r in rows)]
    return Table(columns, [list(map(_cell, row)) for row in rows], left)


def _cell(value: object) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    return "NULL" if value is None else str(Decimal(value) if isinstance(value, int) else value)


def _distinct(columns: Sequence[str]) -> list[str]:
    """Rename repeated columns, which would otherwise overwrite each other as JSON keys."""
    names: list[str] = []
    for name in columns:
        while name in names:
            name += "_"
        names.append(name)
    return names
