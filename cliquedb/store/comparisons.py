"""Stores a network's measures beside those of its models' replicates."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from cliquedb.measured import Measured, Table, stacked
from cliquedb.store.connection import Connection
from cliquedb.store.queries import insert
from cliquedb.store.replicates import as_columns, value_rows, work_out
from cliquedb.store.runs import Run
from cliquedb.timeline import Cuts

ROWS = """
    select * exclude (run_id, model_order, measure_order) from _internal.run_comparison
    where run_id = $1 order by model_order, measure_order
"""
EXCESS = (
    "select * exclude (run_id) from _internal.run_excess where run_id = $1 order by snapshot, k"
)


@dataclass(frozen=True)
class Compared:
    """One model's part of a comparison."""

    model: str
    description: str
    matched: frozenset[str]
    theory: dict[str, Any]
    replicates: Sequence[Measured]


def save(
    connection: Connection,
    run: Run,
    observed: Measured,
    models: Sequence[Compared],
    seeds: Sequence[int],
) -> None:
    """Store a comparison, with its measures in the order of `observed`."""

    def save_rows(table: str, rows: Sequence[Mapping[str, Any]]) -> None:
        if rows:
            insert(connection, table, **run.keys, **as_columns(rows))

    graphs = [observed, *(found for each in models for found in each.replicates)]
    work_out(connection, [*(found.values for found in graphs), *(each.theory for each in models)])
    save_rows(
        "_internal.comparisons",
        [
            {
                "model": each.model,
                "model_order": at,
                "description": each.description,
                "replicates": len(seeds),
            }
            for at, each in enumerate(models)
        ],
    )
    save_rows(
        "_internal.comparison_measures",
        [
            {
                "model": each.model,
                "measure": name,
                "measure_order": at,
                "observed": value,
                "observed_status": observed.status(name),
                "theory": each.theory.get(name),
                "matched": name in each.matched,
            }
            for each in models
            for at, (name, value) in enumerate(observed.values.items())
        ],
    )
    save_rows(
        "comparison_values",
        [
            row | {"model": each.model}
            for each in models
            for row in value_rows(each.replicates, seeds[: len(each.replicates)])
        ],
    )
    for model, own in [(None, [observed]), *((each.model, each.replicates) for each in models)]:
        for name in observed.tables:
            # A distribution that some replicates lack would have a biased mean.
            if all(name in found.tables for found in own):
                place = {**run.keys, "model": model, "distribution": name}
                bins = stacked(found.tables[name] for found in own)
                insert(connection, "_internal.comparison_bins", **place, **bins)


def save_excess(
    connection: Connection, run: Run, cuts: Cuts, observed: Table, replicates: Sequence[Table]
) -> None:
    """Store the counts, by size and snapshot, of a network and of its rewired histories."""
    insert(
        connection,
        "_internal.excess_snapshots",
        **run.keys,
        snapshot=np.arange(len(cuts)),
        ticks=cuts.ticks,
        nodes=cuts.nodes,
        edges=cuts.edges,
        moved=np.mean([each["moved"] for each in replicates], axis=0),
    )
    tables = observed, *replicates
    counted, known = ([each[column][3:] for each in tables] for column in ("counts", "exact"))
    counts, exact = np.array(counted), np.array(known)
    replicate, k, snapshot = np.indices(counts.shape).reshape(3, -1)
    cells = {"replicate": replicate, "snapshot": snapshot, "k": k + 3, "count": counts.ravel()}
    insert(connection, "_internal.excess_counts", **run.keys, **cells, exact=exact[replicate, k])


def fitted_models(
    connection: Connection, name: str
) -> dict[str, tuple[dict[str, Any], int | None]]:
    """Return the latest values of a network's fitted models, and the size that each grew from."""
    query = """
        select model, parameters, start_nodes from model_ranking where network = ? and latest
        order by model
    """
    rows = connection.execute(query, [name]).fetchall()
    return {model: (json.loads(values), start) for model, values, start in rows}
