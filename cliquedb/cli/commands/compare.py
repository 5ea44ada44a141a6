import shutil
from typing import Any

import click

import cliquedb
from cliquedb import defaults
from cliquedb.cli import options
from cliquedb.cli.output import Printable, markup_language, print_each


@click.command("compare", epilog="Example: cliquedb compare emails --against rewired-growth")
@options.names_argument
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
    names: tuple[str, ...],
    measures: tuple[str, ...],
    db: str,
    output: str,
    threads: int | None,
    **given: Any,
) -> None:
    """Set a network beside null models and fitted ones, and say what its degrees explain.

    With --window, set its windows beside timestamp shuffling instead.
    """
    given["full"] |= bool(markup_language())
    width = shutil.get_terminal_size().columns

    def compare(network: cliquedb.Network) -> Printable:
        found = network.compare(measures=measures or None, **given)
        return Printable(lambda: found.document(width), found.rows, lambda: found.rows().records())

    with cliquedb.connect(db, threads=threads) as database:
        print_each(database, names, compare, output)
