"""All that a report says of one network, read in one transaction."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from cliquedb.store import analyses, descriptions, fits, networks, windows
from cliquedb.store.analyses import Findings, Row
from cliquedb.store.connection import Store
from cliquedb.store.networks import Record
from cliquedb.store.queries import Rows, fetch_rows
from cliquedb.store.runs import Run, split

Views = dict[str, Rows]


@dataclass(frozen=True)
class Results:
    """What the main views show of a network. What has not been computed is None or empty."""

    record: Record
    scaling: Findings | None
    courses: list[windows.Course]
    """One for each width of window."""
    shuffled: list[tuple[Sequence[Row], Sequence[Row]]]
    """For each width that was compared, its windows and their sums."""
    mechanisms: Views | None
    descriptions: list[Views]
    """The latest described snapshot: without direction, then with it."""
    series: list[Rows]
    """Every described snapshot, likewise, where there are several."""
    fits: list[Views]
    """One for each set of fits whose scores can be compared."""
    kronecker: list[dict[str, Any]]
    comparisons: list[Rows]
    """One for each run that still has rows in `model_comparison`."""
    excess: list[dict[str, Any]]
    runs: list[dict[str, Any]]
    """The runs that all these come from."""


def read(store: Store, name: str) -> Results:
    """Read a network's results."""
    with store.reading() as connection:
        record, analysis = networks.get(connection, name), analyses.shown_run(connection, name)

        def view(view: str, order: str = "network") -> Rows:
            return fetch_rows(connection, f"from {view} where network = ? order by {order}", [name])

        def run(rows: Rows) -> Run:
            return Run(store, record, rows.records()[-1]["run_id"])

        totals, kronecker = view("growth_mechanisms"), view("kronecker_fits", "directed")
        compared = view("model_comparison", "model_order, model, measure_order")
        described = view(
            "(from _internal.run_properties where shown)", "directed, edges, nodes, time"
        )
        by_direction, fitted = split(described, "directed"), fits.read_shown(connection, name)
        shown = [totals, kronecker, compared, described, *(fit["ranking"] for fit in fitted)]
        slid, compared_in = (
            [Run(store, record, run_id) for run_id in windows.shown_runs(connection, name, kind)]
            for kind in ("analyze", "compare")
        )
        used = {analysis, *(each.id for each in (*slid, *compared_in))}
        used |= {*(row["run_id"] for rows in shown for row in rows.records())}
        runs = fetch_rows(connection, "from runs where network_id = ? order by run_id", [record.id])
        return Results(
            record,
            scaling=analyses.read_findings(Run(store, record, analysis)) if analysis else None,
            courses=list(map(windows.read_course, slid)),
            shuffled=[
                (each.rows(windows.EXCESS).records(), each.rows(windows.EXCESS_SUMS).records())
                for each in compared_in
            ],
            mechanisms=descriptions.read(run(totals), descriptions.MECHANISMS)
            if totals.rows
            else None,
            descriptions=[
                {"properties": Rows(rows.columns, rows.rows[-1:])}
                | descriptions.read_distributions(run(rows), rows.records()[-1]["snapshot"])
                for rows in by_direction
            ],
            series=[rows for rows in by_direction if len(rows.rows) > 1],
            fits=fitted,
            kronecker=kronecker.records(),
            comparisons=split(compared, "run_id"),
            excess=view("clique_excess", "snapshot, k").records(),
            runs=[
                run
                for run in runs.records()
                if run["run_id"] in used or run["kind"] in ("load", "generate", "append")
            ],
        )
