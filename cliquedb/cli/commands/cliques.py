from typing import Any

import click

import cliquedb
from cliquedb import defaults
from cliquedb.cli import options
from cliquedb.cli.output import MOST_TABLE_ROWS, note, show
from cliquedb.present import formats, members


@click.command("cliques", epilog="Example: cliquedb cliques emails --min-k 6 --containing alice")
@click.argument("name")
@click.option("--top", type=int, metavar="N", help=f"Default: {defaults.TOP}, or all with --min-k.")
@click.option("--min-k", type=int, metavar="K", help="Only those of at least this size.")
@click.option(
    "--containing", metavar="NODE", multiple=True, help="Only those with this node. Repeatable."
)
@options.graph_options
@options.common_options
def command(
    name: str,
    top: int | None,
    min_k: int | None,
    containing: tuple[str, ...],
    db: str,
    output: str,
    threads: int | None,
    **chosen: Any,
) -> None:
    """List the maximal cliques with their members, largest and then oldest first.

    A maximal clique is part of no larger one. It is born with its last edge. In CSV, semicolons
    part the members.
    """
    from cliquedb.results.members import CLIQUE_COLUMNS, clique_rows
    from cliquedb.studies.cliques import Listing, limits

    most, least = limits(top, min_k)
    with cliquedb.connect(db, threads=threads) as database, database.store.reading():
        listing = Listing.read(options.chosen_graph(database[name], chosen)._prefix(), containing)
    if output == "table":
        shown = min(most or MOST_TABLE_ROWS, MOST_TABLE_ROWS)
        found = listing.first(shown, least)
        show(members.cliques(found, listing.clock), wide=True)
        if len(found) == shown != top:
            way = "--top N or --min-k K lists" if shown == most else "--format csv prints"
            note([f"These are the first {shown:,}. {way} any more."])
        return
    rows = clique_rows(listing.stream(most, least), listing.clock)
    if output == "csv":
        formats.write_csv(CLIQUE_COLUMNS, ((*row, formats.joined(names)) for *row, names in rows))
    else:
        formats.write_json_records(CLIQUE_COLUMNS, rows)
