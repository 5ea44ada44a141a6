import click

import cliquedb
from cliquedb.cli.options import common_options
from cliquedb.cli.output import note, print_rows


@click.command("sql", epilog='Example: cliquedb sql "select k, exponent from scaling_exponents"')
@click.argument("query")
@common_options
def command(query: str, db: str, output: str, threads: int | None) -> None:
    """Run one read-only SQL query.

    `cliquedb sql "show tables"` lists the tables and views.
    """
    with cliquedb.connect(db, threads=threads) as database:
        result = database.rows(query)
        if not database.store.exists():
            note([f"There is no database at {db} yet, so every table is empty."])
    print_rows(result.columns, result.rows, output)
