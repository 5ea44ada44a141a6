from typing import Any

import click

import cliquedb
from cliquedb.cli.options import chosen_graph, db_option, file_option, graph_options, threads_option
from cliquedb.cli.output import note


@click.command(
    "export", epilog="Example: cliquedb export emails --view clique_growth -o counts.csv"
)
@click.argument("name", required=False)
@file_option("Its suffix gives the format: .csv, .tsv, .txt (each also .gz), .parquet or .graphml.")
@click.option("--view", metavar="VIEW", help="Write this view instead: NAME's rows, or all.")
@click.option("--events", is_flag=True, help="Write every row as read, not first contacts only.")
@graph_options
@db_option
@threads_option
def command(
    name: str | None,
    path: str,
    overwrite: bool,
    view: str | None,
    events: bool,
    db: str,
    threads: int | None,
    **chosen: Any,
) -> None:
    """Write a network's edges, a snapshot, a window or a view to a file."""
    snapshot = any(value is not None for value in chosen.values())
    if snapshot + events + (view is not None) > 1:
        raise click.UsageError("give only one of --view, --events and a snapshot")
    with cliquedb.connect(db, threads=threads) as database:
        if view is not None:
            database.export(view, path, network=name, overwrite=overwrite)
        elif name is None:
            raise click.UsageError("give a network's NAME, or --view")
        elif snapshot:
            chosen_graph(database[name], chosen).export(path, overwrite=overwrite)
        else:
            database[name].export(path, events=events, overwrite=overwrite)
    note([f"Wrote {path}."])
