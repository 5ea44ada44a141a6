import shutil
from typing import Any

import click

import cliquedb
from cliquedb import defaults
from cliquedb.cli import options
from cliquedb.cli.output import print_rows, show


@click.command("compare", epilog="Example: cliquedb compare emails --against rewired-growth")
@click.argument("name")
@click.option(
    "--against",
    type=options.ListOf(str),
    metavar="A,B",
    help="From gnm, gnp, watts-strogatz, rewired, kronecker, barabasi-albert, rewired-growth, "
    "shuffled (timestamp-shuffling) and the models that have been fitted (your own as "
    "FILE.py:FUNCTION). Default: all that are built in.",
)
@click.option(
    "--measure",
    "measures",
    multiple=True,
    metavar="NAME",
    help="Only these: see `cliquedb sweep --help`, or give your own as FILE.py:FUNCTION. "
    "Repeat it, or use commas.",
)
@click.option(
    "--max-k",
    type=int,
    metavar="K",
    help=f"Cliques and exponents up to K. Default: {defaults.COMPARED_MAX_K}.",
)
@options.whole_option("--replicates", "R", defaults.COMPARED_REPLICATES, "Of each model.")
@options.seed_option
@click.option(
    "--max-edges",
    type=int,
    metavar="M",
    help=f"Leave out larger replicates. Default: {defaults.COMPARED_EDGE_FACTOR} times the "
    f"network, and at least {defaults.COMPARED_LEAST_EDGES:,}.",
)
@click.option("--full", is_flag=True, help="Print the table of every model and measure too.")
@options.window_option
@click.option("--every", metavar="PERIOD", help="The step of the windows. Default: their width.")
@options.scheduler_option
@options.common_options
def command(
    name: str, measures: tuple[str, ...], db: str, output: str, threads: int | None, **given: Any
) -> None:
    """Set a network beside null models and fitted ones, and say what its degrees explain.

    With --window, set its windows beside timestamp shuffling instead.
    """
    with cliquedb.connect(db, threads=threads) as database:
        comparison = database[name].compare(measures=measures or None, **given)
        if output == "table":
            show(comparison.document(shutil.get_terminal_size().columns))
        else:
            print_rows(**vars(comparison.rows()), output=output)
