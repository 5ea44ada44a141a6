"""Results go to stdout in the format that was asked for, and notes to stderr."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from decimal import Decimal
from typing import TYPE_CHECKING, Any, NamedTuple

import click

from cliquedb.present import formats
from cliquedb.present.document import Document, Table
from cliquedb.text import printable

if TYPE_CHECKING:
    from cliquedb.database import Database
    from cliquedb.network import Network
    from cliquedb.store.queries import Rows

MOST_TABLE_ROWS = 2000
INTERRUPTED = 130


def choose_format(ctx: click.Context, parameter: click.Parameter, chosen: str) -> str:
    """Markdown and LaTeX are ways to show the table, so commands need not know of them."""
    ctx.meta["markup"] = chosen if chosen in ("markdown", "latex") else None
    return "table" if ctx.meta["markup"] else chosen


def markup_language() -> str | None:
    """Return the language in which tables are to be printed, if not for a terminal."""
    ctx = click.get_current_context(silent=True)
    return ctx.meta.get("markup") if ctx else None


def is_prose(output: str) -> bool:
    """Say whether a sentence will do, in place of a table."""
    return output == "table" and not markup_language()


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
    elif markup_language() and total <= len(rows):
        show([_value_table(columns, rows)])
    else:
        show([_value_table(columns, rows[:MOST_TABLE_ROWS])], wide=True)
        if (total := total or len(rows)) > MOST_TABLE_ROWS:
            note([f"First {MOST_TABLE_ROWS:,} of {total:,} rows. --format csv prints all."])


def show(document: Document, wide: bool = False) -> None:
    """Print a summary. In Markdown or LaTeX its tables are the result, and the rest is a note."""
    from cliquedb.present import markup, terminal

    if language := markup_language():
        note(markup.prose(document))
        click.echo(markup.tables(document, language))
    else:
        terminal.show(document, wide=wide)


class Printable(NamedTuple):
    """The ways to print one network's result. Only the one that is asked for is made."""

    document: Callable[[], Document]
    rows: Callable[[], Rows]
    json: Callable[[], object]


def print_each(
    database: Database, names: Sequence[str], work: Callable[[Network], Printable], output: str
) -> None:
    """Work on each network in turn. CSV is one table of them all, and JSON a list."""
    networks = [database[name] for name in dict.fromkeys(names)]
    found: list[Any] = []
    for at, network in enumerate(networks):
        result = work(network)
        if output == "table":
            click.echo("\n" * bool(at), nl=False)
            show(result.document())
        else:
            found.append(result.rows() if output == "csv" else result.json())
    several = len(names) > 1
    if output == "json" and several:
        labelled = (
            [{"network": n.name} | row for row in _listed(each)]
            for n, each in zip(networks, found, strict=True)
        )
        formats.write_json([row for rows in labelled for row in rows])
    elif output == "json":
        formats.write_json(found[0])
    elif output == "csv":
        label = ["network"] * (several and "network" not in found[0].columns)
        rows = [
            [network.name] * len(label) + list(row)
            for network, each in zip(networks, found, strict=True)
            for row in each.rows
        ]
        formats.write_csv([*label, *found[0].columns], rows)


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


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
