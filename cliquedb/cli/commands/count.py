from typing import Any

import click

import cliquedb
from cliquedb.cli import options
from cliquedb.cli.output import note, print_rows
from cliquedb.cli.reading import reading_options


@click.command("count", epilog="Example: cliquedb count friends.txt --max-k 5")
@click.argument(
    "files", metavar="SOURCE_OR_NAME...", nargs=-1, required=True, type=click.Path(readable=False)
)
@options.max_k_option
@click.option(
    "--per", type=click.Choice(["node", "edge"]), help="Count the cliques that hold each."
)
@click.option("--largest", is_flag=True, help="List the nodes of one largest clique instead.")
@options.graph_options
@options.estimate_options
@options.scheduler_option
@options.common_options
@reading_options
def command(
    files: tuple[str, ...],
    max_k: int | None,
    per: str | None,
    largest: bool,
    estimate: bool,
    samples: int | None,
    error: float | None,
    seed: int | None,
    scheduler: str | None,
    db: str,
    output: str,
    threads: int | None,
    **reading: Any,
) -> None:
    """Count the cliques of one graph: files, or a stored network. It stores nothing."""
    from cliquedb.analysis import counting, estimates, graphs, local
    from cliquedb.checks import thread_count
    from cliquedb.cli import counts

    if (per is not None) + largest + estimate > 1:
        raise click.UsageError("give only one of --per, --estimate and --largest")
    if largest and max_k is not None:
        raise click.UsageError("--max-k does not apply to --largest")
    if scheduler is not None and (per or largest):
        raise click.UsageError("--per and --largest run on this machine alone")
    max_k, threads = counting.size_limit(max_k), thread_count(threads)
    sampling = estimates.Sampling.if_asked(estimate, samples, seed, error)
    graph = graphs.as_edge_list(_source(files, db, reading), reading, named=bool(per or largest))
    note(graph.notes)
    if per:
        counts.print_local(local.count_per(graph, per, max_k, threads), output)
    elif sampling:
        rows = estimates.estimate_graph(graph, max_k, sampling, threads, scheduler=scheduler)
        counts.print_estimates(rows, output)
    elif largest:
        print_rows(["node"], [[name] for name in counting.largest_clique(graph, threads)], output)
    else:
        found = counting.count_cliques(graph, max_k, threads, scheduler=scheduler)
        print_rows(["k", "count"], list(found.items()), output)


def _source(given: tuple[str, ...], db: str, chosen: dict[str, Any]) -> object:
    """Return the stored network that is named, unless a file has that name."""
    from cliquedb import sources

    if len(given) == 1 and not sources.is_file(given[0]):
        database = cliquedb.connect(db)
        if given[0] in database:
            return options.chosen_graph(database[given[0]], chosen)
    if [key for key in options.GRAPH_KEYS if chosen.pop(key) is not None]:
        raise click.UsageError("a snapshot or a window is cut from a stored network: load it first")
    return list(given)
