from typing import Any

import click

import cliquedb
from cliquedb.cli import options
from cliquedb.cli.output import note, print_rows, show


@click.command("fit", epilog="Example: cliquedb fit emails --models lpam,forest-fire --seed 1")
@click.argument("name")
@click.option(
    "--models",
    metavar="A,B",
    help="Growth models, kronecker, or your own as FILE.py:FUNCTION. "
    "Default: copying,lpam,forest-fire.",
)
@click.option(
    "--search",
    type=click.Choice(["adaptive", "grid"]),
    default="adaptive",
    help="Minimise the expected score (the default), or follow the paper's protocol.",
)
@click.option(
    "--score",
    type=click.Choice(["kl", "counts"]),
    default="kl",
    help="Match the distribution of clique sizes (the default), or the counts themselves.",
)
@click.option("--seed", type=int, default=0, metavar="S", help="Default: 0.")
@click.option("--min-nodes", type=int, metavar="N", help="Leave out smaller snapshots.")
@click.option("--max-nodes", type=int, metavar="N", help="Leave out larger snapshots.")
@click.option("--start-nodes", type=int, metavar="N", help="Grow from the snapshot of this size.")
@click.option("--holdout", type=float, metavar="SHARE", help="Save the last snapshots for a test.")
@click.option("--directed", is_flag=True, help="Kronecker: fit the arcs as the rows gave them.")
@click.option("--effort", type=float, metavar="X", help="Adaptive: scale the search. Default: 1.")
@click.option("--step", type=float, metavar="X", help="Grid: the spacing. Default: 0.01.")
@click.option("--replicates", type=int, metavar="N", help="Grid: runs at each point. Default: 5.")
@click.option("--drop/--no-drop", default=True, help="Grid: stop hopeless runs. Default: drop.")
@click.option("--keep", type=int, metavar="N", help="The best runs to keep. Default: 30.")
@click.option("--fresh", type=int, metavar="N", help="Runs that score each model. Default: 40.")
@click.option("--max-steps", type=int, metavar="N", help="The work limit for one run.")
@options.scheduler_option
@options.common_options
def command(name: str, db: str, output: str, threads: int | None, **given: Any) -> None:
    """Fit growth models to a network's clique counts, and rank them.

    It saves as it goes, and the same command resumes it. CSV output is the ranking, or with
    --holdout the held-out scores; JSON has the parameters' ranges, the finalists and the measures
    too. A Kronecker initiator is fitted by likelihood and reported apart: it is the CSV output only
    if it is the only model.
    """
    from cliquedb.present import fitting, formats

    with cliquedb.connect(db, threads=threads) as database:
        try:
            fit = database[name].fit(**given)
        except KeyboardInterrupt:
            note(["Interrupted. The same command resumes the fit."])
            raise click.exceptions.Exit(130) from None
        kronecker = vars(fit.kronecker) if fit.kronecker else None
        if output == "table":
            show(fit.document())
        elif output == "json":
            formats.write_json(fitting.as_json(fit.rows, fit.kronecker))
        elif kronecker and not fit.study.spaces:
            print_rows(list(kronecker), [tuple(kronecker.values())], output)
        else:
            ranking = fit.rows("ranking" if given["holdout"] is None else "holdout")
            print_rows(ranking.columns, ranking.rows, output)
