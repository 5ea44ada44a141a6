from typing import Any

import click

import cliquedb
from cliquedb.cli.options import common_options, name_option, replace_option
from cliquedb.cli.output import is_prose, note, print_rows
from cliquedb.cli.reading import reading_options
from cliquedb.text import printable


@click.command("load", epilog="Example: cliquedb load emails.csv --columns from,to,date")
@click.argument(
    "sources", metavar="SOURCE...", nargs=-1, required=True, type=click.Path(readable=False)
)
@name_option
@replace_option
@click.option("--append", is_flag=True, help="Add the rows to the network of that name.")
@common_options
@reading_options
def command(
    sources: tuple[str, ...], db: str, output: str, threads: int | None, **options: Any
) -> None:
    """Import files or a catalogue dataset as one network.

    A SOURCE of - is standard input.
    """
    with cliquedb.connect(db, threads=threads) as database:
        source = sources[0] if len(sources) == 1 else list(sources)
        print_loaded(database.load(source, **options), output)


def print_loaded(network: cliquedb.Network, output: str) -> None:
    """Say what was stored, and what became of each row."""
    from cliquedb.present import loading

    loaded = network.loaded
    assert loaded is not None
    note(loaded.origin.notes)
    if is_prose(output):
        lines = [*loading.summary(loaded), f"It has {loading.size_and_span(loaded.record)}."]
        click.echo("\n".join(map(printable, lines)))
    else:
        record = loading.as_record(loaded)
        print_rows(list(record), [list(record.values())], output)
