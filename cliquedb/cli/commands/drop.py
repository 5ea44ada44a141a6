import click

import cliquedb
from cliquedb.cli.options import common_options
from cliquedb.cli.output import is_prose, note, print_rows


@click.command("drop", epilog="Example: cliquedb drop emails")
@click.argument("names", metavar="NAME...", nargs=-1, required=True)
@common_options
def command(names: tuple[str, ...], db: str, output: str, threads: int | None) -> None:
    """Remove networks, ensembles or sweeps, with all their results."""
    with cliquedb.connect(db, threads=threads) as database:
        database.drop(*names)
    note([f"Dropped {', '.join(names)}."])
    if not is_prose(output):
        print_rows(["dropped"], [[name] for name in names], output)
