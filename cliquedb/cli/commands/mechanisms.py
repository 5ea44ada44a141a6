from typing import Any

import click

import cliquedb
from cliquedb.cli import options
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
        found = measured.rows()
    if output == "csv":
        formats.write_csv(found["snapshots"].columns, found["snapshots"].rows)
    elif output == "json":
        document = {key: rows.records() for key, rows in found.items()}
        formats.write_json(document.pop("totals")[0] | document)
    else:
        from cliquedb.present import mechanisms, terminal

        terminal.show(mechanisms.summary(measured.record, found))
