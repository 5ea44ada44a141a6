from typing import Any

import click

import cliquedb
from cliquedb.cli import options
from cliquedb.cli.output import show
from cliquedb.present import formats


@click.command("describe", epilog="Example: cliquedb describe emails --at 2012-01-01 --directed")
@click.argument("name")
@click.option("--directed", is_flag=True, help="Follow each row from its source to its target.")
@click.option("--exact", is_flag=True, help="Never sample distances, however large the network.")
@click.option("--seed", type=int, default=0, help="Chooses that sample. Default: 0.")
@click.option("--at", metavar="TIME", help="Describe the snapshot at this time or date.")
@options.span_options
@options.window_option
@click.option("--all-snapshots", is_flag=True, help="Or each snapshot of the stored analysis.")
@options.schedule_options
@options.common_options
def command(name: str, db: str, output: str, threads: int | None, **given: Any) -> None:
    """Measure degrees, distances, clustering, components and expansion.

    Describes the whole network, or the snapshots that the options choose. CSV output is a row for
    each snapshot; JSON has the distributions too.
    """
    one = {key: given.pop(key) for key in ("at", "start", "end")}
    with cliquedb.connect(db, threads=threads) as database:
        if all(value is None for value in one.values()):
            description = database[name].describe(**given)
        else:
            how = {key: given.pop(key) for key in ("directed", "exact", "seed")}
            if any(given.values()):
                raise click.UsageError(
                    "--at, or --from and --to, take no other choice of snapshots"
                )
            description = options.chosen_graph(database[name], one).describe(**how)
        if output == "table":
            show(description.document())
        elif output == "csv":
            formats.write_csv(**vars(description.rows()["properties"]))
        else:
            found = description.rows(distributions=True)
            formats.write_json({view: rows.records() for view, rows in found.items()})
