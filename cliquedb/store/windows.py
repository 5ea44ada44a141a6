"""Stores and reads the results in sliding windows."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from cliquedb.store import analyses
from cliquedb.store.analyses import Row
from cliquedb.store.connection import Connection
from cliquedb.store.networks import Record
from cliquedb.store.queries import Rows, insert
from cliquedb.store.runs import Run
from cliquedb.windows import Span, time_text

if TYPE_CHECKING:
    import pandas as pd

_OWN = "select * exclude (run_id, shown, network) from _internal.{} where run_id = $1"
COUNTS = _OWN.format("run_window_cliques") + " order by snapshot, k"
SUMMARY = _OWN.format("run_window_summary") + " order by snapshot"
EXCESS = _OWN.format("run_window_excess") + " and snapshot >= 0 order by snapshot, k"
EXCESS_SUMS = _OWN.format("run_window_excess") + " and snapshot < 0 order by k"
PROPERTIES = """
    select
        network, start_time, end_time, start_time_exact, end_time_exact, start_timestamp,
        end_timestamp, partial,
        described.* exclude (network, time, time_exact, timestamp, shown, cumulative, network_id)
    from _internal.run_properties as described
    inner join _internal.run_windows using (run_id, snapshot, network)
    where run_id = $1 order by snapshot
"""


@dataclass(frozen=True)
class Course:
    """All that the summary of an analysis in windows rests on."""

    name: str
    windows: Sequence[Row]
    """Its rows of `window_summary`."""
    peak: Row
    """The window with the most triangles, or else edges."""
    largest: Row
    """The first window that has the largest clique."""
    exponents: Sequence[Row]
    shown: bool
    opens_early: bool
    """Whether rounding to the calendar leaves over a tenth of the first window without events."""


def first_and_last(connection: Connection, record: Record) -> tuple[int, int]:
    """Return the times of a network's first event and its last."""
    query = (
        "select coalesce(min(ticks), 0), coalesce(max(ticks), 0) from events where network_id = ?"
    )
    [(first, last)] = connection.execute(query, [record.id]).fetchall()
    return first, last


def save_spans(
    connection: Connection, run: Run, spans: Sequence[Span], partial: Sequence[bool] | None
) -> None:
    """Store the windows that a run's snapshots are."""
    assert run.record is not None and run.record.clock is not None
    clock = run.record.clock
    insert(
        connection,
        "_internal.windows",
        **run.keys,
        snapshot=np.arange(len(spans)),
        start_time=np.array([time_text(clock, span.start) for span in spans], object),
        end_time=np.array([time_text(clock, span.end) for span in spans], object),
        partial=None if partial is None else np.array(partial),
    )


def save_run(connection: Connection, run: Run, **columns: object) -> None:
    """Show a run in the views, under its kind and its width."""
    insert(connection, "_internal.window_runs", **run.keys, **columns)


def save_shuffled(connection: Connection, run: Run, counts: NDArray[np.float64]) -> None:
    """Store counts by replicate, window and size from 2. The network is the first replicate."""
    counts = np.concatenate([counts.sum(axis=1, keepdims=True), counts], axis=1)
    replicate, snapshot, k = np.indices(counts.shape, np.int32).reshape(3, -1)
    cells = {"replicate": replicate, "snapshot": snapshot - 1, "k": k + 2, "count": counts.ravel()}
    insert(connection, "_internal.excess_counts", **run.keys, **cells, exact=True)


def shown_runs(connection: Connection, name: str, kind: str) -> list[int]:
    """Return a network's runs of one kind that the views show: one for each width."""
    query = """
        select distinct run_id from _internal.run_windows
        where shown and network = ? and kind = ? order by run_id
    """
    return [run_id for (run_id,) in connection.execute(query, [name, kind]).fetchall()]


def latest_width(connection: Connection, record: Record) -> str | None:
    """Return the width of the windows that were counted last, if any were."""
    query = "select arg_max(width, run_id) from window_summary where network = ?"
    width: str | None = connection.execute(query, [record.name]).fetchall()[0][0]
    return width


def read_course(run: Run) -> Course:
    """Gather what a summary needs."""
    assert run.record is not None
    with run.reading() as connection:
        windows, exponents = run.rows(SUMMARY).records(), run.rows(analyses.EDGE_EXPONENTS)
        shown = run.id in shown_runs(connection, run.record.name, "analyze")
        first, _ = first_and_last(connection, run.record)
    assert run.record.clock is not None
    start, end = windows[0]["start_time"], windows[0]["end_time"]
    opens_early = 10 * (first / 10**run.record.clock.decimals - start) > end - start > 0
    peak = max(windows, key=lambda row: (row["triangles"] or 0, row["edges"]))
    largest = max(windows, key=lambda row: row["largest_clique"] or 0)
    return Course(run.record.name, windows, peak, largest, exponents.records(), shown, opens_early)


def count_rows(run: Run) -> Rows:
    """Return the counts of every window, with times as exact text."""
    return analyses.exact_rows(
        run.rows(f"""
            select width, snapshot, start_time_exact as start_time, end_time_exact as end_time,
                nodes, edges, k, count, count_exact, exact, count_low as low, count_high as high,
                partial
            from ({COUNTS})
        """)
    )


def count_frame(run: Run) -> pd.DataFrame:
    """Return the counts of every window, as integers wherever they are known exactly."""
    return analyses.exact_frame(run.frame(COUNTS))
