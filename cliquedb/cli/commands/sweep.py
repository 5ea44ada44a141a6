from typing import Any

import click

import cliquedb
from cliquedb import defaults
from cliquedb.cli import options
from cliquedb.cli.commands.generate import parse_settings
from cliquedb.cli.output import note, print_rows, show


class _ListingMeasures(click.Command):
    """Reads the measures only when help is asked for, since importing them takes time."""

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        from cliquedb.analysis.properties import CHOICES

        with formatter.section("Measures"):
            formatter.write_text(f"{CHOICES}; or your own, as FILE.py:FUNCTION.")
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
@options.whole_option("--replicates", "R", defaults.SWEPT_REPLICATES, "At each point.")
@options.seed_option
@click.option("--name", help="The name to store it under. Default: the model's.")
@click.option("--replace", is_flag=True, help="Overwrite a different sweep of that name.")
@options.whole_option("--max-edges", "M", defaults.SWEPT_MAX_EDGES, "Leave out more.")
@options.scheduler_option
@click.option("--list", "listed", is_flag=True, help="List the stored sweeps instead.")
@click.option("--drop", metavar="NAME", help="Remove a stored sweep instead.")
@options.common_options
def command(
    model: str | None,
    nodes: int | None,
    vary: dict[str, Any],
    values: dict[str, Any],
    measures: tuple[str, ...],
    listed: bool,
    drop: str | None,
    db: str,
    output: str,
    threads: int | None,
    **how: Any,
) -> None:
    """Measure a model over a grid of its parameters, and store the results.

    MODEL is as for `cliquedb generate`. For gnp and gnm, mean_degree can stand for the parameter.
    """
    if (model is not None) + listed + (drop is not None) != 1:
        raise click.UsageError("give one of MODEL, --list and --drop")
    from cliquedb.store import listing, sweeps

    with cliquedb.connect(db, threads=threads) as database:
        if drop is not None:
            sweeps.drop(database.store, drop)
            note([f"Dropped the sweep {drop}."])
        elif model is None:
            rows = database.rows(listing.BRIEF_SWEEPS if output == "table" else listing.SWEEPS)
            print_rows(rows.columns, rows.rows, output)
        else:
            done = database.sweep(model, nodes, vary, measures, fixed=values, **how)
            if output == "table":
                show(done.document())
            else:
                print_rows(**vars(done.rows()), output=output)
