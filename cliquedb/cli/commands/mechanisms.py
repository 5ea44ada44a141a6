from typing import Any

import click

import cliquedb
from cliquedb.cli import options
from cliquedb.cli.output import Printable, print_each


@click.command("mechanisms", epilog="Example: cliquedb mechanisms emails")
@options.names_argument
@click.option("--exact", is_flag=True, help="Never sample the links, however many there are.")
@click.option("--seed", type=int, default=0, help="Chooses the random pairs. Default: 0.")
@options.schedule_options
@options.common_options
def command(
    names: tuple[str, ...], db: str, output: str, threads: int | None, **given: Any
) -> None:
    """Measure the attachment ratio, and the link distance against chance.

    Do newcomers prefer well-linked nodes, and do links form between nodes that are already close?
    CSV output is a row for each snapshot; JSON has the totals and the histogram too.
    """

    def measure(network: cliquedb.Network) -> Printable:
        measured = network.mechanisms(**given)

        def as_json() -> object:
            found = {key: rows.records() for key, rows in measured.rows().items()}
            return found.pop("totals")[0] | found

        return Printable(measured.document, lambda: measured.rows()["snapshots"], as_json)

    with cliquedb.connect(db, threads=threads) as database:
        print_each(database, names, measure, output)
