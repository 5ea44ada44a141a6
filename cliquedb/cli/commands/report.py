import click

import cliquedb
from cliquedb.cli.options import db_option, file_option
from cliquedb.cli.output import note


@click.command("report", epilog="Example: cliquedb report emails calls -o report.html")
@click.argument("names", metavar="[NAME]...", nargs=-1)
@file_option("The page to write. Its name ends in .html.")
@db_option
def command(names: tuple[str, ...], path: str, overwrite: bool, db: str) -> None:
    """Write the stored results of some networks, or of all, as one web page.

    It has the findings, figures, tables and provenance, and works offline. It runs no study:
    for whatever is missing, it names the command.
    """
    with cliquedb.connect(db) as database:
        database.report(*names, path=path, overwrite=overwrite)
    note([f"Wrote {path}."])
