import click

import cliquedb
from cliquedb.cli.options import db_option, file_option, threads_option
from cliquedb.cli.output import note
from cliquedb.present import figures

_LISTED = "\n".join(
    f"  {figure.name:<18}{figure.title}{' *' * figure.several}"
    for figure in figures.FIGURES.values()
)


@click.command(
    "plot",
    help="Draw a figure of stored results. NAME is a network, or for sweep a sweep. With none, "
    "it draws every network that has the results.\n\n"
    f"\b\nFigures (* networks share its axes; otherwise each gets a panel):\n{_LISTED}",
    epilog="Example: cliquedb plot emails clique-growth -o growth.pdf",
)
@click.argument("names", metavar="[NAME]...", nargs=-1)
@click.argument(
    "figure", metavar="FIGURE", type=click.Choice(list(figures.FIGURES), case_sensitive=False)
)
@file_option("Its suffix gives the format: .png, .svg or .pdf.")
@click.option("--max-k", type=int, metavar="K", help="Show clique sizes only up to K.")
@click.option("--model", help="For realizations and parameters. Default: the first in rank.")
@click.option("--models", metavar="A,B", help="Show only these models; '' shows none.")
@click.option("--measure", help="For sweep and comparison: the one to show.")
@click.option(
    "--distribution",
    help="For distributions: degree, distance, link_distance, component_size or clique_size.",
)
@click.option(
    "--x",
    type=click.Choice(["time", "nodes", "edges"]),
    help="For figures of how the network changes: what runs along the x axis.",
)
@click.option("--window", metavar="WIDTH", help="For figures of windows. Default: the latest.")
@click.option("--cumulative", is_flag=True, default=None, help="For degrees.")
@click.option("--directed", is_flag=True, default=None, help="Follow the direction of edges.")
@click.option("--nodes", type=int, metavar="N", help="The described snapshot of N nodes.")
@db_option
@threads_option
def command(
    names: tuple[str, ...],
    figure: str,
    path: str,
    overwrite: bool,
    db: str,
    threads: int | None,
    **options: object,
) -> None:
    given = {name: value for name, value in options.items() if value is not None}
    with cliquedb.connect(db, threads=threads) as database:
        figures.save(database.store, figure, names, path, overwrite, **given)
        if not names and (absent := figures.left_out(database.store, figure)):
            note([f"Left out, as they have no such results: {', '.join(absent)}."])
    note([f"Wrote {path}."])
