"""Stores fits: each realization as it ends, and what a finished search concluded."""

import json
import math
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cliquedb.errors import StoreError
from cliquedb.store.connection import Connection
from cliquedb.store.queries import Rows, fetch_rows, insert
from cliquedb.store.runs import split

Profile = list[list[float]]
"""For each snapshot, the base-10 logarithms of its clique counts from k = 2 to its largest."""

COMPLETE, DROPPED, OVER_LIMIT = "complete", "dropped", "over limit"

# The data's own counts are stored as one more realization, so that views measure both alike.
_OBSERVED = -1

_RANGE_COLUMNS = ("position", "parameter", "estimate", "low", "high", "search_low", "search_high")

_OWN_COLUMNS = "columns(lambda name: name not in ('study', 'shown', 'latest'))"
TABLES = {
    name: f"select {_OWN_COLUMNS} from _internal.{view} where study = $1 order by {order}"
    for name, view, order in [
        ("ranking", "run_ranking", "rank"),
        ("ranges", "run_ranges", "model, position"),
        ("finalists", "run_finalists", "model, mean_kl, parameters"),
        ("measures", "run_fit_measures", "model, measure, k"),
        ("realizations", "run_realizations", "model, realization"),
        ("checks", "run_checks", "model, place, summary"),
        ("holdout", "run_holdout", "projected, model"),
    ]
}
"""The query for each of a study's tables."""
REALIZATION = f"from ({TABLES['realizations']}) where run_id = $2 and realization = $3"


class Outcome(NamedTuple):
    """How a realization ended. The view `model_realizations` describes the fields."""

    status: str
    snapshots: int
    steps: int
    kl: float = 0.0
    count_error: float = 0.0
    count_error_3: float = 0.0
    log_likelihood: float = 0.0
    projected: float = math.inf
    projected_steps: float = math.inf
    summaries: list[float] | None = None
    counts: Profile | None = None


class Attempt(NamedTuple):
    """One run of a realization. A deferred realization has two."""

    batch: int
    realization: int
    stage: str
    parameters: str
    seed: int
    max_steps: int
    outcome: Outcome


class Check(NamedTuple):
    """A summary of the data beside a fitted model's, as in the view `model_checks`."""

    summary: str
    kind: str
    meaning: str
    observed: float
    median: float
    deviation: float


class Conclusion(NamedTuple):
    """What a search found. The view `model_ranking` describes the fields."""

    parameters: str
    own_score: float | None
    p_value: float | None
    adequate: bool | None
    log_evidence: float | None
    at_work_limit: bool
    student_t: float
    ranges: list[tuple[str | float, ...]]
    """Each parameter's name, estimate, plausible range and searched range."""
    checks: list[Check]


def has_all_counts(connection: Connection, run_id: int) -> bool:
    """Say whether an analysis has every clique size, counted exactly."""
    query = "from analyses where run_id = ? and exact and max_k is null"
    return bool(connection.execute(query, [run_id]).fetchall())


def read_sizes(connection: Connection, run_id: int) -> list[tuple[int, int, int]]:
    """Return the number, nodes and edges of each snapshot of an analysis."""
    query = "select snapshot, nodes, edges from run_snapshots where run_id = ? order by snapshot"
    return connection.execute(query, [run_id]).fetchall()


def read_profile(connection: Connection, run_id: int, snapshots: list[int]) -> Profile:
    """Return the counts of some snapshots of an analysis."""
    query = """
        select snapshot, k, log10_count from run_growth
        where run_id = ? and snapshot in (select unnest(?))
    """
    rows: dict[int, dict[int, float]] = {snapshot: {} for snapshot in snapshots}
    for snapshot, k, count in connection.execute(query, [run_id, snapshots]).fetchall():
        rows[snapshot][k] = count
    return [[row.get(k, -math.inf) for k in range(2, max(row) + 1)] for row in rows.values()]


def find_run(
    connection: Connection, network_id: int, key: str, finished_too: bool
) -> tuple[int, bool] | None:
    """Return the latest run with these inputs, and whether it is finished."""
    query = """
        select run_id, parameters is not null as finished from _internal.fits
        where network_id = ? and key = ? and (? or parameters is null) order by run_id desc
    """
    return connection.execute(query, [network_id, key, finished_too]).fetchone()


def begin_run(
    connection: Connection,
    network_id: int,
    run_id: int,
    nodes: list[int],
    profile: Profile,
    **columns: object,
) -> None:
    """Store an unfinished fit, with the snapshots that it is fitted to."""
    insert(connection, "_internal.fits", run_id=run_id, network_id=network_id, **columns)
    insert(
        connection,
        "_internal.fit_snapshots",
        run_id=run_id,
        network_id=network_id,
        snapshot=np.arange(len(nodes)),
        nodes=np.array(nodes),
    )
    _save_counts(connection, network_id, run_id, {_OBSERVED: profile})


def save_attempts(
    connection: Connection, network_id: int, run_id: int, attempts: Sequence[Attempt]
) -> None:
    """Add attempts to a run, but for any that it has: two processes may be running one fit."""
    _require_run(connection, run_id)
    query = "select batch, realization from _internal.fit_attempts where run_id = ? and batch >= ?"
    stored = set(connection.execute(query, [run_id, attempts[0].batch]).fetchall())
    if not (attempts := [attempt for attempt in attempts if attempt[:2] not in stored]):
        return
    names = (*Attempt._fields[:-1], *Outcome._fields[:-1])
    rows = ((*a[:-1], *a.outcome[:-2], json.dumps(a.outcome.summaries)) for a in attempts)
    columns = _columns(names, rows)
    insert(connection, "_internal.fit_attempts", run_id=run_id, network_id=network_id, **columns)
    counted = {each.realization: each.outcome.counts for each in attempts if each.outcome.counts}
    _save_counts(connection, network_id, run_id, counted)


def read_attempts(connection: Connection, run_id: int) -> list[Attempt]:
    """Return what has been saved of a run."""
    query = """
        with by_snapshot as (
            select realization, snapshot, list(log10_count order by k) as counts
            from _internal.fit_counts where run_id = $1 group by all
        ),
        profiles as (
            select realization, map(list(snapshot), list(counts)) as profile
            from by_snapshot group by all
        )
        select batch, realization, stage, parameters, seed, max_steps, status, snapshots, steps,
            kl, count_error, count_error_3, log_likelihood, projected, projected_steps,
            summaries, profile
        from _internal.fit_attempts left join profiles using (realization) where run_id = $1
    """
    attempts = []
    for row in connection.execute(query, [run_id]).fetchall():
        counts = [row[-1].get(snapshot, []) for snapshot in range(row[7])] if row[-1] else None
        outcome = Outcome._make((*row[6:-2], json.loads(row[-2]), counts))
        attempts.append(Attempt._make((*row[:6], outcome)))
    return attempts


def finish_run(connection: Connection, network_id: int, run_id: int, found: Conclusion) -> None:
    """Store what a search concluded."""
    _require_run(connection, run_id)
    settings = ", ".join(f"{name} = ?" for name in Conclusion._fields[:-2])
    connection.execute(
        f"update _internal.fits set {settings} where run_id = ?", [*found[:-2], run_id]
    )
    now = datetime.now(UTC).replace(tzinfo=None)
    connection.execute("update runs set finished = ? where run_id = ?", [now, run_id])
    ranges = [(position, *row) for position, row in enumerate(found.ranges)]
    tables: list[tuple[str, Sequence[str], Sequence[Sequence[object]]]] = [
        ("_internal.fit_ranges", _RANGE_COLUMNS, ranges),
        ("_internal.fit_checks", Check._fields, found.checks),
    ]
    for table, names, rows in tables:
        connection.execute(f"delete from {table} where run_id = ?", [run_id])
        if rows:
            insert(connection, table, run_id=run_id, network_id=network_id, **_columns(names, rows))


def save_study(connection: Connection, network_id: int, runs: list[int]) -> int:
    """Show finished runs in the views, and return the number that they share."""
    [(study,)] = connection.execute("select nextval('run_ids')").fetchall()
    insert(
        connection,
        "_internal.fit_studies",
        study=study,
        network_id=network_id,
        run_id=np.array(runs),
    )
    return int(study)


def require_study(connection: Connection, name: str, study: int) -> None:
    """Refuse a study that was cleared when its network changed."""
    if not connection.execute("from _internal.fit_studies where study = ?", [study]).fetchall():
        raise StoreError(f"{name} has changed since this fit. Fit it again.")


def read_shown(connection: Connection, name: str) -> list[dict[str, Rows]]:
    """Return the tables of a network's fits, for each set of them that can be ranked together."""

    def view(table: str) -> Rows:
        return fetch_rows(connection, f"from model_{table} where network = ?", [name])

    if not (rankings := split(view("ranking"), "basis")):
        return []
    tables = {table: view(table) for table in ("ranges", "measures", "checks", "holdout")}

    def own(rows: Rows, ranking: Rows) -> Rows:
        ranked, at = {row["run_id"] for row in ranking.records()}, rows.columns.index("run_id")
        return Rows(rows.columns, [row for row in rows.rows if row[at] in ranked])

    return [
        {"ranking": ranking} | {table: own(rows, ranking) for table, rows in tables.items()}
        for ranking in rankings
    ]


def _require_run(connection: Connection, run_id: int) -> None:
    if not connection.execute("from _internal.fits where run_id = ?", [run_id]).fetchall():
        raise StoreError("the network has changed since this fit began. Start it again.")


def _columns(names: Sequence[str], rows: Iterable[Sequence[object]]) -> dict[str, NDArray[Any]]:
    return {
        name: np.array(values, object if isinstance(values[0], str) else None)
        for name, values in zip(names, zip(*rows, strict=True), strict=True)
    }


def _save_counts(
    connection: Connection, network_id: int, run_id: int, profiles: dict[int, Profile]
) -> None:
    cells = [
        (realization, snapshot, k, count)
        for realization, profile in profiles.items()
        for snapshot, row in enumerate(profile)
        for k, count in enumerate(row, 2)
        if count > -math.inf
    ]
    if cells:
        columns = _columns(("realization", "snapshot", "k", "log10_count"), cells)
        insert(connection, "_internal.fit_counts", run_id=run_id, network_id=network_id, **columns)
