from typing import Any

import click

import cliquedb
from cliquedb.cli import options
from cliquedb.cli.output import show
from cliquedb.present import formats


@click.command("mechanisms", epilog="Example: cliquedb mechanisms emails")
@click.argument("name")
@click.option("--exact", is_flag=True, help="Never sample the links, however many there are.")
@click.option("--seed", type=int, default=0, help="Chooses the random pairs. Default: 0.")
@options.schedule_options
@options.common_options
def command(name: str, db: str, output: str, threads: int | None, **given: Any) -> None:
    """Measure the attachment ratio, and the link distance against chance.

    Do newcomers prefer well-linked nodes, and do links form between nodes that are already close?
    CSV output is a row for each snapshot; JSON has the totals and the histogram too.
    """
    with cliquedb.connect(db, threads=threads) as database:
        measured = database[name].mechanisms(**given)
        if output == "table":
            show(measured.document())
        elif output == "csv":
            formats.write_csv(**vars(measured.rows()["snapshots"]))
        else:
            found = {key: rows.records() for key, rows in measured.rows().items()}
            formats.write_json(found.pop("totals")[0] | found)
