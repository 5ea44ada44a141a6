"""Stores the measures of replicates, for comparisons and sweeps alike."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from cliquedb.measured import Measured, Statistic, Table
from cliquedb.store.connection import Connection

_STATISTICS = {
    "exponent": "growth_exponent(log10_count, x)",
    "mean_size": "mean_size(log10_count, x, largest)",
}


def work_out(connection: Connection, values: Iterable[dict[str, Any]]) -> None:
    """Replace each `Statistic` among these values with its number, as the views define it."""
    cells = [(own, key) for own in values for key in own if isinstance(own[key], Statistic)]
    if not cells:
        return
    pending: list[Statistic] = [own[key] for own, key in cells]
    lengths = [len(each.at) for each in pending]
    points = {
        "cell": np.repeat(np.arange(len(cells)), lengths),
        "x": np.concatenate([each.at for each in pending], dtype=float),
        "log10_count": np.concatenate([each.log10_counts for each in pending]),
        "largest": np.repeat([each.log10_counts.max(initial=0) for each in pending], lengths),
    }
    connection.register("points", points)
    query = f"select cell, {', '.join(_STATISTICS.values())} from points group by cell"
    found = {cell: numbers for cell, *numbers in connection.execute(query).fetchall()}
    connection.unregister("points")
    for cell, (own, key) in enumerate(cells):
        numbers = dict(zip(_STATISTICS, found.get(cell, ()), strict=False))
        own[key] = numbers.get(pending[cell].name)


def value_rows(replicates: Sequence[Measured], seeds: Sequence[int]) -> list[dict[str, Any]]:
    """Return a row for each replicate and measure."""
    return [
        {
            "replicate": number,
            "seed": seed,
            "measure": name,
            "value": value,
            "status": found.status(name),
        }
        for number, (seed, found) in enumerate(zip(seeds, replicates, strict=True), start=1)
        for name, value in found.values.items()
    ]


def as_columns(rows: Sequence[Mapping[str, Any]]) -> Table:
    """Turn rows into the arrays that `insert` takes. A missing number is NULL."""
    columns: Table = {}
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
