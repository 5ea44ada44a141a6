from typing import Any

import click

import cliquedb
from cliquedb import defaults
from cliquedb.cli import options
from cliquedb.cli.output import print_rows, show
from cliquedb.present import members


@click.command("nodes", epilog="Example: cliquedb nodes emails --k 4 --top 20")
@click.argument("name")
@options.whole_option("--k", "K", defaults.RANKED_K, "The size of the cliques.")
@click.option(
    "--top", type=int, metavar="N", help=f"Default: {defaults.TOP}, or all in CSV and JSON."
)
@options.max_k_option
@options.graph_options
@click.option(
    "--node", metavar="NODE", multiple=True, help="Or follow this node through time. Repeatable."
)
@click.option("--every", metavar="PERIOD", help='With --node: after each period, as "30 days".')
@options.common_options
def command(
    name: str,
    k: int,
    node: tuple[str, ...],
    every: str | None,
    db: str,
    output: str,
    threads: int | None,
    **given: Any,
) -> None:
    """Rank the nodes by the k-cliques that hold them, or follow some through time.

    Each has its degree, its largest clique, when it arrived and its attributes. The counts go to
    the view node_cliques.
    """
    from cliquedb.results.members import history_rows, ranking_rows
    from cliquedb.schedules import Schedule
    from cliquedb.studies.members import follow_nodes, rank_nodes

    if node and any(value is not None for value in given.values()):
        raise click.UsageError("--node follows the whole network, and takes only --k and --every")
    if every is not None and not node:
        raise click.UsageError("--every is for following a --node. Give both.")
    with cliquedb.connect(db, threads=threads) as database:
        if node:
            schedule = Schedule.from_options({"every": every})
            followed = follow_nodes(database[name]._prefix(), node, k, schedule)
            document, rows = members.histories(followed), history_rows(followed)
        else:
            graph = options.chosen_graph(database[name], given)._prefix()
            top = defaults.TOP if given["top"] is None and output == "table" else given["top"]
            ranking = rank_nodes(graph, k, top, given["max_k"])
            document, rows = members.ranking(ranking), ranking_rows(ranking)
    if output == "table":
        show(document, wide=True)
    else:
        print_rows(rows.columns, rows.rows, output)
