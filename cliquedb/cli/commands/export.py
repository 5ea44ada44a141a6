import click

import cliquedb
from cliquedb.cli.options import db_option, file_option, snapshot_options, threads_option
from cliquedb.cli.output import note


@click.command(
    "export", epilog="Example: cliquedb export emails --view clique_growth -o counts.csv"
)
@click.argument("name", required=False)
@file_option("Its suffix gives the format: .csv, .tsv, .txt (each also .gz), .parquet or .graphml.")
@click.option("--view", metavar="VIEW", help="Write this view instead: NAME's rows, or all.")
@click.option("--events", is_flag=True, help="Write every row as read, not first contacts only.")
@snapshot_options
@db_option
@threads_option
def command(
    name: str | None,
    path: str,
    overwrite: bool,
    view: str | None,
    events: bool,
    at: str | None,
    at_nodes: int | None,
    at_edges: int | None,
    db: str,
    threads: int | None,
) -> None:
    """Write a network's edges, a snapshot or a view to a file."""
    snapshot = (at, at_nodes, at_edges) != (None, None, None)
    if snapshot + events + (view is not None) > 1:
        raise click.UsageError("give only one of --view, --events and a snapshot")
    with cliquedb.connect(db, threads=threads) as database:
        if view is not None:
            database.export(view, path, network=name, overwrite=overwrite)
        elif name is None:
            raise click.UsageError("give a network's NAME, or --view")
        elif snapshot:
            database[name].at(at, nodes=at_nodes, edges=at_edges).export(path, overwrite=overwrite)
        else:
            database[name].export(path, events=events, overwrite=overwrite)
    note([f"Wrote {path}."])
