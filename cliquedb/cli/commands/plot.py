import click

import cliquedb
from cliquedb.cli.options import db_option, threads_option
from cliquedb.cli.output import note
from cliquedb.present import figures

_LISTED = "\n".join(
    f"  {figure.name:<18}{figure.title}{' *' * figure.several}"
    for figure in figures.FIGURES.values()
)


@click.command(
    "plot",
    help=f"Draw a figure of stored results.\n\n\b\nFigures (* takes several networks):\n{_LISTED}",
    epilog="Example: cliquedb plot emails clique-growth -o growth.pdf",
)
@click.argument("names", metavar="NAME...", nargs=-1, required=True)
@click.argument(
    "figure", metavar="FIGURE", type=click.Choice(list(figures.FIGURES), case_sensitive=False)
)
@click.option(
    "-o",
    "--output",
    "path",
    metavar="FILE",
    required=True,
    type=click.Path(readable=False),
    help="Its suffix gives the format: .png, .svg or .pdf.",
)
@db_option
@threads_option
def command(
    names: tuple[str, ...], figure: str, path: str, db: str, threads: int | None, **options: object
) -> None:
    given = {name: value for name, value in options.items() if value is not None}
    with cliquedb.connect(db, threads=threads) as database:
        figures.save(database.store, figure, names, path, **given)
    note([f"Wrote {path}."])
