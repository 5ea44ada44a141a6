"""Stores, names and removes sweeps. They belong to no network, and have names of their own."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, count
from typing import Any

from cliquedb.errors import ParameterError
from cliquedb.measured import Measured
from cliquedb.store.connection import Connection, Store
from cliquedb.store.queries import insert
from cliquedb.store.replicates import as_columns, value_rows, work_out
from cliquedb.store.runs import Run

ROWS = """
    select * exclude (measure_order, run_id) from sweep_results
    where run_id = $1 order by measure_order, point
"""


@dataclass(frozen=True)
class Point:
    """One point of a grid, with what was found there."""

    varied: Mapping[str, float]
    nodes: int
    parameters: Mapping[str, Any]
    theory: dict[str, Any]
    replicates: Sequence[Measured]


def names(connection: Connection) -> list[str]:
    """Return the names of the sweeps, oldest first."""
    rows = connection.execute("select name from _internal.sweeps order by run_id").fetchall()
    return [name for (name,) in rows]


def run_of(connection: Connection, name: str) -> int:
    """Return the run of the sweep of that name."""
    for (run_id,) in connection.execute(
        "select run_id from _internal.sweeps where name = ?", [name]
    ).fetchall():
        return int(run_id)
    raise ParameterError(f"no sweep is named {name!r}. `cliquedb list` shows them.")


def choose_name(
    connection: Connection, given: str | None, model: str, digest: str, replace: bool
) -> str:
    """Return a name that is free, holds the same sweep, or may be replaced.

    Without one `given`, it is the first such of ``gnp``, ``gnp-2`` and so on.
    """
    query = "select name, input_hash from _internal.sweeps inner join runs using (run_id)"
    held = dict(connection.execute(query).fetchall())
    numbered = chain([model], (f"{model}-{number}" for number in count(2)))
    for name in numbered if given is None else [given]:
        if replace or held.get(name, digest) == digest:
            return name
    raise ParameterError(
        f"a different sweep is already named {given!r}, and was left as it is. "
        "Choose another --name, or pass --replace to overwrite it."
    )


def save(
    connection: Connection,
    run: Run,
    name: str,
    model: str,
    points: Sequence[Point],
    seeds: Sequence[int],
) -> None:
    """Store a sweep, in place of any other of that name."""
    if name in names(connection):
        remove(connection, name)
    measured = (found.values for point in points for found in point.replicates)
    work_out(connection, [*measured, *(point.theory for point in points)])
    first, *others = points[0].varied
    insert(
        connection,
        "_internal.sweeps",
        **run.keys,
        name=name,
        model=model,
        parameter=first,
        replicates=len(seeds),
    )
    cells = [
        {
            "point": at,
            "x": float(point.varied[first]),
            "series": ", ".join(f"{other}={point.varied[other]}" for other in others) or None,
            "nodes": point.nodes,
            "parameters": json.dumps(point.parameters, default=repr),
            "measure": measure,
            "measure_order": position,
            "theory": point.theory.get(measure),
        }
        for at, point in enumerate(points)
        for position, measure in enumerate(point.replicates[0].values)
    ]
    insert(connection, "_internal.sweep_measures", **run.keys, **as_columns(cells))
    values = [
        row | {"point": at}
        for at, point in enumerate(points)
        for row in value_rows(point.replicates, seeds)
    ]
    insert(connection, "sweep_values", **run.keys, **as_columns(values))


def drop(store: Store, name: str) -> None:
    """Remove a sweep, whether or not a network has its name."""
    with store.reading() as connection:
        run_of(connection, name)  # An unknown name must not create the file.
    with store.writing() as connection:
        remove(connection, name)


def remove(connection: Connection, name: str) -> None:
    """Delete a sweep and its results."""
    run_id = run_of(connection, name)
    for table in ("_internal.sweeps", "_internal.sweep_measures", "sweep_values", "runs"):
        connection.execute(f"delete from {table} where run_id = ?", [run_id])
