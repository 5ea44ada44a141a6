from typing import Any

import click

from cliquedb.cli.options import format_option, max_k_option, threads_option
from cliquedb.cli.output import note, print_rows
from cliquedb.cli.reading import reading_options


@click.command("count", epilog="Example: cliquedb count friends.txt --max-k 5")
@click.argument(
    "files", metavar="FILE...", nargs=-1, required=True, type=click.Path(readable=False)
)
@max_k_option
@format_option
@threads_option
@reading_options
def command(
    files: tuple[str, ...], max_k: int | None, output: str, threads: int | None, **reading: Any
) -> None:
    """Count the cliques of one graph, without a database."""
    from cliquedb.analysis import cliques
    from cliquedb.checks import thread_count
    from cliquedb.readers import ReadOptions

    max_k, threads = cliques.size_limit(max_k), thread_count(threads)
    events = cliques.read_graph(list(files), ReadOptions(**reading))
    note(events.origin.notes)
    print_rows(["k", "count"], list(cliques.count_events(events, max_k, threads).items()), output)
