import click

import cliquedb
from cliquedb.cli import options
from cliquedb.cli.output import print_rows


@click.command("compare", epilog="Example: cliquedb compare emails --against rewired,shuffled")
@click.argument("name")
@click.option(
    "--against",
    type=options.ListOf(str),
    metavar="A,B",
    help="From gnm, gnp, watts-strogatz, rewired, kronecker, barabasi-albert, shuffled and the "
    "models that have been fitted (your own as FILE.py:FUNCTION). Default: all that are built in.",
)
@click.option(
    "--measure",
    "measures",
    multiple=True,
    metavar="NAME",
    help="Only these measures; see `cliquedb sweep --help`. Repeat it, or use commas.",
)
@click.option("--max-k", type=int, metavar="K", help="Cliques and exponents up to K. Default: 5.")
@click.option("--replicates", type=int, metavar="R", help="Of each model. Default: 39.")
@click.option("--seed", type=int, help="Default: one is drawn, printed and recorded.")
@click.option(
    "--max-edges",
    type=int,
    metavar="M",
    help="Leave out larger replicates. Default: 20 times the network, or 2 million.",
)
@options.common_options
def command(
    name: str,
    against: list[str] | None,
    measures: tuple[str, ...],
    max_k: int | None,
    replicates: int | None,
    seed: int | None,
    max_edges: int | None,
    db: str,
    output: str,
    threads: int | None,
) -> None:
    """Set a network beside null models and fitted ones, and mark where it falls outside them."""
    with cliquedb.connect(db, threads=threads) as database:
        rows = (
            database[name]
            .compare(
                against,
                measures=measures or None,
                max_k=max_k,
                replicates=replicates,
                seed=seed,
                max_edges=max_edges,
            )
            .rows()
        )
    if output != "table":
        print_rows(rows.columns, rows.rows, output)
        return
    import shutil

    from cliquedb.present import comparing, terminal

    width = shutil.get_terminal_size().columns
    terminal.show(comparing.summary(rows.records(), width))
