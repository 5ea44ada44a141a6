from typing import Any

import click

import cliquedb
from cliquedb.cli.commands.load import print_loaded
from cliquedb.cli.options import common_options, replace_option


@click.command(
    "filter", epilog='Example: cliquedb filter trust --where "rating > 0" --name friends'
)
@click.argument("network", metavar="NAME")
@click.option("--where", metavar="SQL", help="Keep the events that meet this condition.")
@click.option("--min-events", metavar="N", type=int, help="Keep each pair from its Nth event.")
@click.option("--name", required=True, help="The new network's name.")
@replace_option
@common_options
def command(network: str, db: str, output: str, threads: int | None, **options: Any) -> None:
    """Make a new network from some of a stored one's events.

    The condition may use source, target, time, end_time and the columns that were kept. A node's
    attribute, such as team, must meet it at both ends; source_team and target_team are each end's.
    """
    with cliquedb.connect(db, threads=threads) as database:
        print_loaded(database[network].filter(**options), output)
