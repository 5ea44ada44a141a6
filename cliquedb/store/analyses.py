"""Reads an analysis: its snapshots, counts and exponents."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from cliquedb.store.connection import Connection
from cliquedb.store.networks import Record
from cliquedb.store.queries import Rows, fetch_rows, integer_column
from cliquedb.store.runs import Run
from cliquedb.text import parse_integer
from cliquedb.timeline import Cut, Cuts, NodeRange

if TYPE_CHECKING:
    import pandas as pd

Row = Mapping[str, Any]

EXPONENTS = """
    select * exclude (run_id, shown, network) from run_exponents
    where run_id = $1 and k is not null order by k
"""
ENVELOPE = """
    select * exclude (run_id, shown, network, k) from run_exponents where run_id = $1 and k is null
"""
EDGE_EXPONENTS = """
    select * exclude (run_id, shown, network) from _internal.run_edge_exponents
    where run_id = $1 order by k
"""
SNAPSHOTS = """
    select * exclude (run_id, shown, network) from run_summary where run_id = $1 order by snapshot
"""


@dataclass(frozen=True)
class Findings:
    """All that the summary of an analysis rests on."""

    record: Record
    snapshots: int
    sampled: int
    """How many of the snapshots have estimated counts."""
    shown: bool
    """Whether the main views show this analysis, which a fuller one prevents."""
    fitted: tuple[int, int]
    """The fewest and the most nodes of the snapshots that were fitted."""
    last: Row
    """The last snapshot's row of `clique_summary`."""
    last_counts: dict[int, int | float]
    exponents: Sequence[Row]
    envelope: Row | None
    default_exponents: Sequence[Row]
    """The exponents on the default snapshots, if the analysis has others."""
    population: Row | None
    """The network's row of `network_population`."""
    edge_exponents: Sequence[Row]
    """Its rows of `edge_exponents`, which a closed population has in place of a law in N."""


def shown_run(connection: Connection, name: str) -> int | None:
    """Return the analysis of a network that the views show, if it has any."""
    query = "select run_id from run_snapshots where shown and network = ? limit 1"
    rows = connection.execute(query, [name]).fetchall()
    return int(rows[0][0]) if rows else None


def is_whole(connection: Connection, record: Record) -> bool:
    """Say whether the analysis that is shown has every size, and goes on to the last edge."""
    query = """
        select 1 from run_snapshots where shown and network = ? and edges = ? and max_k is null
    """
    return bool(connection.execute(query, [record.name, record.edges]).fetchall())


def is_sampled(connection: Connection, record: Record) -> bool:
    """Say whether any of its counts were estimated."""
    query = "select 1 from run_snapshots where shown and network = ? and not exact"
    return bool(connection.execute(query, [record.name]).fetchall())


def find_counts(connection: Connection, record: Record, counting: object) -> int | None:
    """Return the run that has counted in this way already. A table of counts has only its own."""
    query = """
        select run_id, runs.parameters
        from analyses inner join runs using (run_id)
        where analyses.network_id = ? and counted_in = run_id
    """
    for run_id, parameters in connection.execute(query, [record.id]).fetchall():
        if record.kind == "counts" or json.loads(parameters)["counting"] == counting:
            return int(run_id)
    return None


def read_cuts(connection: Connection, run_id: int) -> Cuts:
    """Return the snapshots of an analysis."""
    query = """
        select snapshots.nodes, snapshots.edges, snapshots.ticks
        from analyses inner join snapshots on analyses.counted_in = snapshots.run_id
        where analyses.run_id = ? order by snapshots.snapshot
    """
    return Cuts.of(map(Cut._make, connection.execute(query, [run_id]).fetchall()))


def read_fit_nodes(connection: Connection, run_id: int) -> NodeRange:
    """Return the sizes that an analysis fits its exponents on."""
    query = "select fit_low, fit_high from analyses where run_id = ?"
    [(low, high)] = connection.execute(query, [run_id]).fetchall()
    return low, high


def read_findings(run: Run) -> Findings:
    """Gather what a summary needs."""
    assert run.record is not None
    with run.reading() as connection:

        def rows(query: str, *more: object) -> Rows:
            return fetch_rows(connection, query, [run.id, *more])

        [(snapshots, sampled, shown, low, high)] = rows("""
            select count(*), count_if(not exact)::bigint, bool_and(shown),
                min(nodes) filter (fitted), max(nodes) filter (fitted)
            from run_snapshots where run_id = $1
        """).rows
        at_last = "where run_id = $1 and snapshot = $2"
        [last] = rows(f"from run_summary {at_last}", snapshots - 1).records()
        sizes = rows(f"select k, count_exact, count from run_growth {at_last}", snapshots - 1).rows
        exponents = rows("""
            select * exclude (run_id, shown, network),
                densification(exponent, exponent_low) as densifying
            from _internal.all_exponents where run_id = $1 order by k
        """).records()
        query = "select * exclude (network) from network_population where network = ?"
        population = fetch_rows(connection, query, [run.record.name]).records()
        closed = any(row["closed"] for row in population)
        in_edges = rows(EDGE_EXPONENTS).records() if closed else []
    by_default = np.array([row.pop("by_default") for row in exponents], bool)
    own, default = (np.array(exponents)[side].tolist() for side in (~by_default, by_default))
    return Findings(
        record=run.record,
        snapshots=snapshots,
        sampled=sampled,
        shown=shown,
        fitted=(low, high),
        last=last,
        last_counts={k: _best_count(exact, nearest) for k, exact, nearest in sorted(sizes)},
        exponents=[row for row in own if row["k"]],
        envelope=next((row for row in own if not row["k"]), None),
        default_exponents=default,
        population=next(iter(population), None),
        edge_exponents=in_edges,
    )


def count_rows(run: Run) -> Rows:
    """Return the counts of every snapshot, with times as exact text."""
    return exact_rows(
        run.rows("""
            select snapshot, time_exact as time, nodes, edges, k, count, count_exact, exact,
                count_low as low, count_high as high
            from run_growth where run_id = $1 order by snapshot, k
        """)
    )


def count_frame(run: Run) -> pd.DataFrame:
    """Return the counts of every snapshot, as integers wherever they are known exactly."""
    return exact_frame(
        run.frame("""
            select snapshot, time, time_exact, timestamp, nodes, edges, k, count, count_exact,
                log10_count, exact, count_low, count_high, max_k
            from run_growth where run_id = $1 order by snapshot, k
        """)
    )


def exact_rows(found: Rows) -> Rows:
    """Merge `count`, and the `count_exact` that follows it, into the better of the two."""
    at = found.columns.index("count_exact")
    rows = [
        (*row[: at - 1], _best_count(row[at], row[at - 1]), *row[at + 1 :]) for row in found.rows
    ]
    return Rows([name for name in found.columns if name != "count_exact"], rows)


def exact_frame(frame: pd.DataFrame) -> pd.DataFrame:
    """Do the same for a DataFrame."""
    cells = zip(frame.pop("count_exact").tolist(), frame["count"].tolist(), strict=True)
    frame["count"] = integer_column([_best_count(exact, nearest) for exact, nearest in cells])
    return frame


def _best_count(exact: object, nearest: float) -> int | float:
    return parse_integer(exact) if isinstance(exact, str) else nearest
