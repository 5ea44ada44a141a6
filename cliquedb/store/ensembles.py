"""Stores which networks are the replicates of an ensemble, and reads its views."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cliquedb.store.connection import Connection
from cliquedb.store.queries import Rows, fetch_frame, fetch_rows, insert

if TYPE_CHECKING:
    import pandas as pd


def members(connection: Connection, ensemble: str) -> list[str]:
    """Return the names of an ensemble's networks, or none if there is no such ensemble."""
    query = "select network from ensemble_members where ensemble = ?"
    return [name for (name,) in connection.execute(query, [ensemble]).fetchall()]


def enrol(connection: Connection, network_id: int, ensemble: str, number: int, seed: int) -> None:
    """Make a network the replicate of this number."""
    connection.execute("delete from _internal.replicates where network_id = ?", [network_id])
    place = {"ensemble": ensemble, "replicate": number, "ensemble_seed": seed}
    insert(connection, "_internal.replicates", network_id=network_id, **place)


def frame(connection: Connection, view: str, ensemble: str) -> pd.DataFrame:
    """Return an ensemble's rows of one of its views."""
    return fetch_frame(connection, f"from {view} where ensemble = ?", [ensemble])


def final_rows(connection: Connection, ensemble: str) -> Rows:
    """Return, for each k, the counts at full size and the exponent."""
    query = """
        select
            counts.ensemble, k, counts.members,
            counts.mean as count, counts.low as count_low, counts.high as count_high,
            slopes.mean as exponent, slopes.low as exponent_low, slopes.high as exponent_high,
            slopes.tentative, counts.coverage
        from (from ensemble_growth where ensemble = $1) as counts
        left join (from ensemble_exponents where ensemble = $1) as slopes using (k)
        qualify counts.nodes = max(counts.nodes) over ()
        order by k
    """
    return fetch_rows(connection, query, [ensemble])
