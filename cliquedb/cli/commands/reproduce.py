from typing import Any

import click

import cliquedb
from cliquedb import defaults
from cliquedb.cli import options
from cliquedb.cli.output import note, print_rows, resumable, show


@click.command("reproduce", epilog="Example: cliquedb reproduce --download --only CollegeMsg")
@click.argument("folders", metavar="[FOLDER]...", nargs=-1, type=click.Path(readable=False))
@click.option("--only", metavar="A,B", help="Some of `cliquedb datasets`. Default: all.")
@click.option("--download", is_flag=True, help="Download the networks that are not at hand.")
@click.option("--fit/--no-fit", default=True, help="Fit the models, which is slow. Default: fit.")
@options.whole_option("--max-nodes", "N", defaults.REPRODUCED_NODES, "Fit up to this size.")
@click.option("--effort", type=float, metavar="X", help="Scale the fits' search. Default: 1.")
@click.option("--max-steps", type=int, metavar="N", help="The fits' work limit for one run.")
@click.option("--seed", type=int, metavar="S", help="Default: 0.")
@options.common_options
def command(
    folders: tuple[str, ...], db: str, output: str, threads: int | None, **given: Any
) -> None:
    """Test the clique paper's findings on whichever of its networks are at hand.

    It looks in the database, in the folders and in the download cache. A network without edges is
    studied from its published counts, if a folder has them. The same command resumes it.
    """
    given = {name: value for name, value in given.items() if value is not None}
    with cliquedb.connect(db, threads=threads) as database, resumable("study"):
        done = database.reproduce(*folders, announce=lambda text: note([text]), **given)
    if output == "table":
        show(done.document())
    else:
        note(done.notes)
        print_rows(done.rows.columns, done.rows.rows, output)
    note(["`cliquedb report` draws the figures, and `cliquedb list` names the networks."])
