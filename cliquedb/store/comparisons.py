"""Stores a network's measures beside those of its models' replicates."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cliquedb.store.connection import Connection
from cliquedb.store.queries import insert

Bins = tuple[NDArray[Any], NDArray[Any]]
"""The values that a distribution takes, and the amount of each."""


class Reading(NamedTuple):
    """One measure of one graph. The value is None if it is undefined there, or was left out."""

    value: float | None
    status: Literal["exact", "estimated", "left out"] = "exact"


@dataclass
class Readings:
    """What was measured on one graph."""

    values: dict[str, Reading] = field(default_factory=dict)
    distributions: dict[str, Bins] = field(default_factory=dict)


@dataclass(frozen=True)
class Column:
    """One model's part of a comparison."""

    model: str
    description: str
    matched: frozenset[str]
    theory: Mapping[str, float]
    replicates: Sequence[Readings]


def save(
    connection: Connection,
    network_id: int,
    run_id: int,
    observed: Readings,
    columns: Sequence[Column],
    seeds: Sequence[int],
) -> None:
    """Store a comparison, with its measures in the order of `observed`."""
    keys = {"run_id": run_id, "network_id": network_id}
    models = [
        {"model": column.model, "model_order": at, "description": column.description}
        for at, column in enumerate(columns)
    ]
    insert(connection, "comparisons", **keys, replicates=len(seeds), **as_columns(models))
    cells = [
        {
            "model": column.model,
            "measure": measure,
            "measure_order": at,
            "observed": reading.value,
            "observed_status": reading.status,
            "theory": column.theory.get(measure),
            "matched": measure in column.matched,
        }
        for column in columns
        for at, (measure, reading) in enumerate(observed.values.items())
    ]
    insert(connection, "comparison_measures", **keys, **as_columns(cells))
    values = [
        row | {"model": column.model}
        for column in columns
        for row in value_rows(column.replicates, seeds)
    ]
    if values:
        insert(connection, "comparison_values", **keys, **as_columns(values))
    groups = [(None, [observed]), *((column.model, column.replicates) for column in columns)]
    for model, graphs in groups:
        for name in observed.distributions:
            # A distribution that some replicates lack would have a biased mean.
            if all(name in graph.distributions for graph in graphs):
                bins = zip(*(graph.distributions[name] for graph in graphs), strict=True)
                value, amount = map(np.concatenate, bins)
                place = {"model": model, "distribution": name}
                insert(connection, "comparison_bins", **keys, **place, value=value, amount=amount)


def value_rows(replicates: Sequence[Readings], seeds: Sequence[int]) -> list[dict[str, Any]]:
    """Return a row for each replicate and measure."""
    return [
        {"replicate": number, "seed": seed, "measure": measure, **reading._asdict()}
        for number, (seed, readings) in enumerate(zip(seeds, replicates, strict=True), start=1)
        for measure, reading in readings.values.items()
    ]


def as_columns(rows: Sequence[Mapping[str, Any]]) -> dict[str, NDArray[Any]]:
    """Turn rows into the arrays that `insert` takes. A missing number is NULL."""
    columns: dict[str, NDArray[Any]] = {}
    for name, first in rows[0].items():
        cells = [row[name] for row in rows]
        if isinstance(first, str):
            columns[name] = np.array(cells, dtype=object)
        elif None in cells:
            missing = [cell is None for cell in cells]
            columns[name] = np.ma.masked_array(np.array(cells, dtype=float), missing)
        else:
            columns[name] = np.array(cells)
    return columns
