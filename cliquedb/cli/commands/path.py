from typing import Any

import click

import cliquedb
from cliquedb.cli import options
from cliquedb.cli.output import is_prose, print_rows
from cliquedb.present import formats
from cliquedb.text import printable


@click.command("path", epilog="Example: cliquedb path emails alice bob --directed")
@click.argument("name")
@click.argument("source", metavar="FROM")
@click.argument("target", metavar="TO")
@click.option("--directed", is_flag=True, help="Follow each row from its source to its target.")
@options.graph_options
@options.common_options
def command(
    name: str,
    source: str,
    target: str,
    directed: bool,
    db: str,
    output: str,
    threads: int | None,
    **chosen: Any,
) -> None:
    """Find a shortest path between two nodes, and so their distance.

    Where there is none, CSV output has no rows and JSON has nulls. Put -- before a node's name
    that starts with a dash.
    """
    with cliquedb.connect(db, threads=threads) as database:
        graph = options.chosen_graph(database[name], chosen)
        path = graph.path(source, target, directed=directed)
    if output == "json":
        formats.write_json({"distance": path and len(path) - 1, "path": path})
    elif not is_prose(output):
        print_rows(["distance", "node"], list(enumerate(path or [])), output)
    elif path is None:
        click.echo(printable(f"No path leads from {source} to {target}."))
    else:
        click.echo(printable(f"Distance {len(path) - 1}: {' → '.join(path)}"))
