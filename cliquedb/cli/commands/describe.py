from typing import Any

import click

import cliquedb
from cliquedb.cli import options
from cliquedb.cli.output import Printable, print_each


@click.command("describe", epilog="Example: cliquedb describe emails --at 2012-01-01 --directed")
@options.names_argument
@click.option("--directed", is_flag=True, help="Follow each row from its source to its target.")
@click.option("--exact", is_flag=True, help="Never sample distances, however large the network.")
@click.option("--seed", type=int, default=0, help="Chooses that sample. Default: 0.")
@click.option("--at", metavar="TIME", help="Describe the snapshot at this time or date.")
@options.span_options
@options.window_option
@click.option("--all-snapshots", is_flag=True, help="Or each snapshot of the stored analysis.")
@options.schedule_options
@options.common_options
def command(
    names: tuple[str, ...], db: str, output: str, threads: int | None, **given: Any
) -> None:
    """Measure degrees, distances, clustering, components and expansion.

    Describes the whole network, or the snapshots that the options choose. CSV output is a row for
    each snapshot; JSON has the distributions too.
    """
    one = {key: given.pop(key) for key in ("at", "start", "end")}
    is_one = any(value is not None for value in one.values())
    how = {key: given.pop(key) for key in ("directed", "exact", "seed")}
    if is_one and any(given.values()):
        raise click.UsageError("--at, or --from and --to, take no other choice of snapshots")

    def describe(network: cliquedb.Network) -> Printable:
        if is_one:
            found = options.chosen_graph(network, dict(one)).describe(**how)
        else:
            found = network.describe(**how, **given)
        return Printable(
            found.document,
            lambda: found.rows()["properties"],
            lambda: {view: rows.records() for view, rows in found.rows(True).items()},
        )

    with cliquedb.connect(db, threads=threads) as database:
        print_each(database, names, describe, output)
