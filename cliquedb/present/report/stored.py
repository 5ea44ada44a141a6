"""All that a report says of one network, read in one transaction."""

from dataclasses import dataclass
from typing import Any

from cliquedb.analysis.results import Findings, read_findings
from cliquedb.store import counts, mechanisms, networks, properties
from cliquedb.store.connection import Connection
from cliquedb.store.networks import Record
from cliquedb.store.queries import Rows, fetch_rows

Views = dict[str, Rows]

_DISTRIBUTIONS = [view for view in properties.DISTRIBUTIONS if view != "node_clustering"]


@dataclass(frozen=True)
class Results:
    """What the main views show of a network. What has not been computed is None or empty."""

    record: Record
    scaling: Findings | None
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
    runs: list[dict[str, Any]]
    """The runs that all these come from."""


def read(connection: Connection, name: str) -> Results:
    """Read a network's results."""
    record = networks.get(connection, name)

    def view(view: str) -> Rows:
        return fetch_rows(connection, f"from {view} where network = ?", [name])

    analysis = counts.shown_run(connection, name)
    totals, kronecker, compared = map(
        view, ("growth_mechanisms", "kronecker_fits", "model_comparison")
    )
    described = fetch_rows(
        connection,
        "from run_properties where shown and network = ? order by directed, edges, nodes, time",
        [name],
    )
    by_direction = _split(described, "directed")
    fits = {"ranking": view("model_ranking")}
    if fits["ranking"].rows:
        fits |= {table: view(f"model_{table}") for table in ("ranges", "measures", "holdout")}
    shown = [totals, kronecker, compared, described, fits["ranking"]]
    used = {analysis, *(row["run_id"] for rows in shown for row in rows.records())}
    runs = fetch_rows(connection, "from runs where network_id = ? order by run_id", [record.id])
    return Results(
        record,
        scaling=read_findings(connection, analysis) if analysis else None,
        mechanisms=_mechanisms(connection, totals) if totals.rows else None,
        descriptions=[_last_described(connection, rows) for rows in by_direction],
        series=[rows for rows in by_direction if len(rows.rows) > 1],
        fits=[_of_ranking(fits, ranking) for ranking in _split(fits["ranking"], "basis")],
        kronecker=kronecker.records(),
        comparisons=_split(compared, "run_id"),
        runs=[
            run
            for run in runs.records()
            if run["run_id"] in used or run["kind"] in ("load", "generate", "append")
        ],
    )


def _of_ranking(fits: Views, ranking: Rows) -> Views:
    """Return the views of fits, with one ranking and only its own held-out scores."""
    ranked, held = {row["run_id"] for row in ranking.records()}, fits["holdout"]
    at = held.columns.index("run_id")
    own = Rows(held.columns, [row for row in held.rows if row[at] in ranked])
    return fits | {"ranking": ranking, "holdout": own}


def _split(table: Rows, column: str) -> list[Rows]:
    at = table.columns.index(column)
    groups: dict[object, Rows] = {}
    for row in table.rows:
        groups.setdefault(row[at], Rows(table.columns, [])).rows.append(row)
    return list(groups.values())


def _mechanisms(connection: Connection, totals: Rows) -> Views:
    run = [totals.records()[0]["run_id"]]
    return {
        "totals": totals,
        "snapshots": fetch_rows(connection, mechanisms.INTERVALS, run),
        "link_distances": fetch_rows(connection, mechanisms.HISTOGRAM, run),
    }


def _last_described(connection: Connection, described: Rows) -> Views:
    last = Rows(described.columns, described.rows[-1:])
    [row] = last.records()
    return {"properties": last} | {
        view: fetch_rows(
            connection,
            f"from ({properties.distribution_query(view)}) where snapshot = ?",
            [row["run_id"], row["snapshot"]],
        )
        for view in _DISTRIBUTIONS
    }
