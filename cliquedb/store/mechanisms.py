"""Stores how a network's links form, and reads it back."""

from collections.abc import Mapping

from cliquedb.store.connection import Connection
from cliquedb.store.properties import Table, save_table
from cliquedb.store.queries import insert

TOTALS = "select * exclude (shown) from run_mechanisms where run_id = ?"
INTERVALS = """
    select * exclude (run_id, shown, network) from run_intervals where run_id = ? order by snapshot
"""
HISTOGRAM = """
    select * exclude (run_id, network_id) from link_distance_bins where run_id = ? order by distance
"""


def save(
    connection: Connection,
    network_id: int,
    run_id: int,
    totals: Mapping[str, object],
    tables: Mapping[str, Table],
) -> None:
    """Store the totals, and the tables by the name of their view."""
    insert(connection, "mechanism_totals", run_id=run_id, network_id=network_id, **totals)
    save_table(connection, "mechanism_intervals", network_id, run_id, tables["snapshot_mechanisms"])
    save_table(connection, "link_distance_bins", network_id, run_id, tables["link_distances"])
