from typing import Any

import click

import cliquedb
from cliquedb.cli import options
from cliquedb.cli.commands.generate import parse_settings
from cliquedb.cli.output import note, print_rows


class _ListingMeasures(click.Command):
    """Reads the measures only when help is asked for, since importing them takes time."""

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        from cliquedb.studies.measures.names import CHOICES

        with formatter.section("Measures"):
            formatter.write_text(CHOICES)
        super().format_epilog(ctx, formatter)


@click.command(
    "sweep",
    cls=_ListingMeasures,
    epilog="Example: cliquedb sweep gnp --nodes 10000 --vary mean_degree=0:3:0.25 "
    "--measure giant_share",
)
@click.argument("model", required=False)
@click.option("--nodes", type=int, metavar="N", help="The number of nodes, unless it is varied.")
@click.option(
    "--vary",
    multiple=True,
    metavar="NAME=GRID",
    callback=parse_settings,
    help="A parameter, or nodes, and its values: 0:1:0.05 in steps, 100:1e5:x10 by a factor, or "
    "0.1,0.5,0.9. Repeat it for a grid of several.",
)
@click.option(
    "--set",
    "values",
    multiple=True,
    metavar="NAME=VALUE",
    callback=parse_settings,
    help="A parameter that stays fixed. Repeat it for each.",
)
@click.option("--measure", "measures", multiple=True, metavar="NAME", help="Repeat it for each.")
@click.option("--replicates", type=int, metavar="R", help="At each point. Default: 19.")
@click.option("--seed", type=int, help="Default: one is drawn, printed and recorded.")
@click.option("--name", help="The name to store it under. Default: the model's.")
@click.option("--replace", is_flag=True, help="Overwrite a different sweep of that name.")
@click.option("--max-edges", type=int, metavar="M", help="Leave out more. Default: 20 million.")
@click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster.")
@click.option("--list", "listing", is_flag=True, help="List the stored sweeps instead.")
@click.option("--drop", metavar="NAME", help="Remove a stored sweep instead.")
@options.common_options
def command(
    model: str | None,
    nodes: int | None,
    vary: dict[str, Any],
    values: dict[str, Any],
    measures: tuple[str, ...],
    listing: bool,
    drop: str | None,
    db: str,
    output: str,
    threads: int | None,
    **how: Any,
) -> None:
    """Measure a model over a grid of its parameters, and store the results.

    MODEL is as for `cliquedb generate`. For gnp and gnm, mean_degree can stand for the parameter.
    """
    if (model is not None) + listing + (drop is not None) != 1:
        raise click.UsageError("give one of MODEL, --list and --drop")
    from cliquedb import models
    from cliquedb.studies import sweep

    with cliquedb.connect(db, threads=threads) as database:
        if drop is not None:
            sweep.Sweep(database.store, drop).drop()
            note([f"Dropped the sweep {drop}."])
            return
        if model is None:
            shown = "sweep, model, parameter, points, measures" if output == "table" else "*"
            rows = database.rows(f"select {shown} from sweep_summary")
        else:
            family = models.family(model)
            done = sweep.sweep(database.store, family, nodes, vary, measures, fixed=values, **how)
            rows = done.rows()
    if model is None or output != "table":
        print_rows(rows.columns, rows.rows, output)
        return
    from cliquedb.present import sweeps, terminal

    terminal.show(sweeps.summary(rows.records()))
