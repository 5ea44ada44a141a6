from typing import Any

import click

import cliquedb
from cliquedb.cli import options
from cliquedb.cli.output import Printable, print_each, resumable
from cliquedb.studies.fit import defaults


@click.command("fit", epilog="Example: cliquedb fit emails --models lpam,forest-fire --seed 1")
@options.names_argument
@click.option(
    "--models",
    metavar="A,B",
    help="Growth models, kronecker, or your own as FILE.py:FUNCTION. "
    f"Default: {','.join(defaults.MODELS)}; the grid leaves out the last.",
)
@click.option(
    "--score",
    type=click.Choice(defaults.SCORES),
    help="Judge by the counts and how the links formed (the default), by the counts alone, or by "
    "the shares of the clique sizes, as the paper does.",
)
@click.option(
    "--search",
    type=click.Choice(defaults.SEARCHES),
    help="Close in on the best parameters (the default), or try a whole grid, as the paper does.",
)
@click.option("--seed", type=int, metavar="S", help=f"Default: {defaults.SEED}.")
@click.option("--min-nodes", type=int, metavar="N", help="Leave out smaller snapshots.")
@click.option("--max-nodes", type=int, metavar="N", help="Leave out larger snapshots.")
@click.option("--start-nodes", type=int, metavar="N", help="Grow from the snapshot of this size.")
@click.option("--holdout", type=float, metavar="SHARE", help="Save the last edges for a test.")
@click.option("--directed", is_flag=True, help="Kronecker: fit the arcs as the rows gave them.")
@click.option(
    "--effort",
    type=float,
    metavar="X",
    help=f"Adaptive: scale the search. Default: {defaults.EFFORT:g}.",
)
@click.option(
    "--step", type=float, metavar="X", help=f"Grid: the spacing. Default: {defaults.STEP}."
)
@click.option(
    "--replicates",
    type=int,
    metavar="N",
    help=f"Grid: runs at each point. Default: {defaults.REPLICATES}.",
)
@click.option("--drop/--no-drop", default=True, help="Grid: stop hopeless runs. Default: drop.")
@click.option(
    "--keep", type=int, metavar="N", help=f"The best runs to keep. Default: {defaults.KEEP}."
)
@click.option(
    "--fresh",
    type=int,
    metavar="N",
    help=f"Runs that score each model. Default: up to {defaults.FRESH}.",
)
@click.option("--max-steps", type=int, metavar="N", help="The work limit for one run.")
@options.scheduler_option
@options.common_options
def command(
    names: tuple[str, ...], db: str, output: str, threads: int | None, **given: Any
) -> None:
    """Say which growth models could have made a network, and with what parameters.

    It saves as it goes, and the same command resumes it. CSV output is the ranking, or with
    --holdout the held-out scores; JSON has the parameters' ranges, the checks and the measures too.
    A Kronecker initiator is fitted by likelihood and reported apart: it is the CSV output only
    if it is the only model.
    """
    from cliquedb.present import fitting
    from cliquedb.store.queries import Rows

    def fit(network: cliquedb.Network) -> Printable:
        found = network.fit(**given)

        def rows() -> Rows:
            if found.kronecker and not found.study.spaces:
                return Rows(list(vars(found.kronecker)), [tuple(vars(found.kronecker).values())])
            return found.rows("ranking" if given["holdout"] is None else "holdout")

        return Printable(found.document, rows, lambda: fitting.as_json(found.rows, found.kronecker))

    with cliquedb.connect(db, threads=threads) as database, resumable("fit"):
        print_each(database, names, fit, output)
