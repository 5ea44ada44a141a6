import click

import cliquedb
from cliquedb.cli.options import common_options
from cliquedb.cli.output import note, print_rows


@click.command("list", epilog="Example: cliquedb list --db study.duckdb")
@common_options
def command(db: str, output: str, threads: int | None) -> None:
    """List the stored networks, ensembles and sweeps."""
    from cliquedb.store import listing

    with cliquedb.connect(db, threads=threads) as database:
        result = database.rows(listing.BRIEF if output == "table" else listing.EVERYTHING)
    if not result.rows:
        note([f"No network is stored in {db}. Add one with `cliquedb load FILE`."])
    if result.rows or output != "table":
        print_rows(result.columns, result.rows, output)
