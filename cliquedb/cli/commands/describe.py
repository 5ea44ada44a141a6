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
@click.option("--all-snapshots", is_flag=True, help="Or each snapshot of the stored analysis.")
@options.schedule_options
@options.common_options
def command(
    name: str, at: str | None, db: str, output: str, threads: int | None, **given: Any
) -> None:
    """Measure degrees, distances, clustering, components and expansion.

    Describes the whole network, or the snapshots that the options choose. CSV output is a row for
    each snapshot; JSON has the distributions too.
    """
    if at is not None:
        chosen = ("all_snapshots", "growth", "every", "every_edge", "at_nodes", "at_edges")
        if any(given[key] for key in (*chosen, "at_times")):
            raise click.UsageError("--at chooses one snapshot, so it takes no other choice of them")
        given["at_times"] = [at]
    with cliquedb.connect(db, threads=threads) as database:
        description = database[name].describe(**given)
        if output == "table":
            show(description.document())
        elif output == "csv":
            formats.write_csv(**vars(description.rows()["properties"]))
        else:
            found = description.rows(distributions=True)
            formats.write_json({view: rows.records() for view, rows in found.items()})
