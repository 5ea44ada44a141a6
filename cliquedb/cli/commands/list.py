import click

import cliquedb
from cliquedb.cli.options import common_options
from cliquedb.cli.output import note, print_rows

_BRIEF = """
    select network, kind, events, nodes, edges,
        coalesce(first_edge_timestamp::date::varchar, first_edge_time_exact) as first,
        coalesce(last_edge_timestamp::date::varchar, last_edge_time_exact) as last
    from network_summary where network not in (select network from ensemble_members)
    union all
    select ensemble, 'ensemble of ' || members, null, nodes, mean_edges::bigint, null, null
    from ensemble_summary
"""


@click.command("list", epilog="Example: cliquedb list --db study.duckdb")
@common_options
def command(db: str, output: str, threads: int | None) -> None:
    """List the stored networks."""
    with cliquedb.connect(db, threads=threads) as database:
        result = database.rows(_BRIEF if output == "table" else "from network_summary")
    if not result.rows:
        note([f"No network is stored in {db}. Add one with `cliquedb load FILE`."])
    if result.rows or output != "table":
        print_rows(result.columns, result.rows, output)
