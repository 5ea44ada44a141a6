"""One analysis, read from the views."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from cliquedb.store import networks
from cliquedb.store.connection import Connection
from cliquedb.store.networks import Record
from cliquedb.store.queries import Rows, fetch_frame, fetch_rows, integer_column, parse_integer

if TYPE_CHECKING:
    import pandas as pd

_COUNTS = """
    select snapshot, time, time_exact, timestamp, nodes, edges, k, count, count_exact, log10_count,
        exact, count_low, count_high, max_k
    from run_growth where run_id = ? order by snapshot, k
"""
_EXPONENTS = """
    select * exclude (run_id, shown, network) from run_exponents
    where run_id = ? and k is not null order by k
"""
_ENVELOPE = """
    select * exclude (run_id, shown, network, k) from run_exponents where run_id = ? and k is null
"""
_SNAPSHOTS = """
    select * exclude (run_id, shown, network) from run_summary where run_id = ? order by snapshot
"""


@dataclass(frozen=True)
class Findings:
    """All that the summary of an analysis says."""

    record: Record
    snapshots: int
    sampled: int
    """How many of the snapshots have estimated counts."""
    shown: bool
    """Whether the main views show this analysis, which a fuller one prevents."""
    fitted: tuple[int, int]
    """The fewest and the most nodes of the snapshots that were fitted."""
    last: dict[str, Any]
    """The last snapshot's row of `clique_summary`."""
    last_counts: dict[int, int | float]
    exponents: list[dict[str, Any]]
    envelope: dict[str, Any] | None


def read_findings(connection: Connection, run_id: int) -> Findings:
    """Gather what a summary needs."""
    query = """
        select count(*), count_if(not exact)::bigint, bool_and(shown),
            min(nodes) filter (fitted), max(nodes) filter (fitted)
        from run_snapshots where run_id = ?
    """
    [(snapshots, sampled, shown, low, high)] = connection.execute(query, [run_id]).fetchall()
    last = [run_id, snapshots - 1]
    query = "select * from run_summary where run_id = ? and snapshot = ?"
    [summary] = fetch_rows(connection, query, last).records()
    query = "select k, count_exact, count from run_growth where run_id = ? and snapshot = ?"
    sizes = sorted(connection.execute(query, last).fetchall())
    query = "select * exclude (run_id, shown, network) from run_exponents where run_id = ?"
    series = {row["k"]: row for row in fetch_rows(connection, query, [run_id]).records()}
    envelope = series.pop(None, None)
    return Findings(
        record=networks.get(connection, summary["network"]),
        snapshots=snapshots,
        sampled=sampled,
        shown=shown,
        fitted=(low, high),
        last=summary,
        last_counts={k: _best_count(exact, nearest) for k, exact, nearest in sizes},
        exponents=[series[k] for k in sorted(series)],
        envelope=envelope,
    )


def count_rows(connection: Connection, run_id: int) -> Rows:
    """Return the counts of every snapshot, with times as exact text."""
    query = """
        select snapshot, time_exact, nodes, edges, k, count_exact, count, exact, count_low,
            count_high
        from run_growth where run_id = ? order by snapshot, k
    """
    rows = [
        (*row[:5], _best_count(*row[5:7]), *row[7:])
        for row in connection.execute(query, [run_id]).fetchall()
    ]
    return Rows(["snapshot", "time", "nodes", "edges", "k", "count", "exact", "low", "high"], rows)


def count_frame(connection: Connection, run_id: int) -> pd.DataFrame:
    """Return the counts of every snapshot, as integers wherever they are known exactly."""
    frame = fetch_frame(connection, _COUNTS, [run_id])
    cells = zip(frame.pop("count_exact").tolist(), frame["count"].tolist(), strict=True)
    frame["count"] = integer_column([_best_count(exact, nearest) for exact, nearest in cells])
    return frame


def exponent_frame(connection: Connection, run_id: int) -> pd.DataFrame:
    """Return the exponent of each size."""
    return fetch_frame(connection, _EXPONENTS, [run_id])


def envelope_frame(connection: Connection, run_id: int) -> pd.DataFrame:
    """Return the exponent of the envelope, as one row."""
    return fetch_frame(connection, _ENVELOPE, [run_id])


def snapshot_frame(connection: Connection, run_id: int) -> pd.DataFrame:
    """Return the largest, commonest and mean clique size of each snapshot."""
    return fetch_frame(connection, _SNAPSHOTS, [run_id])


def _best_count(exact: object, nearest: float) -> int | float:
    return parse_integer(exact) if isinstance(exact, str) else nearest
