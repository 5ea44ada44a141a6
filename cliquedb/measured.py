"""What measuring a graph gives: the measures make it, and the store keeps it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, SupportsFloat

import numpy as np
from numpy.typing import NDArray

Table = dict[str, NDArray[Any]]
"""Columns by name. NaN stands for NULL."""

Status = Literal["exact", "estimated", "left out"]


class Statistic(NamedTuple):
    """A value that follows from clique counts. The views define it, so the store works it out."""

    name: Literal["exponent", "mean_size"]
    at: NDArray[Any]
    """The nodes of each count's snapshot, or each count's size."""
    log10_counts: NDArray[np.float64]


@dataclass(frozen=True)
class Measured:
    """Scalars, which are None where undefined, and distributions. All are named as in the views."""

    values: dict[str, Any]
    tables: dict[str, Table] = field(default_factory=dict)
    inexact: dict[str, Status] = field(default_factory=dict)
    """The values that were estimated by sampling, or left out as too costly."""

    @classmethod
    def merged(cls, parts: Iterable[Measured]) -> Measured:
        """Put several results together. Tables of one name must have the same rows."""
        whole = cls({})
        for part in parts:
            whole.values.update(part.values)
            whole.inexact.update(part.inexact)
            for name, table in part.tables.items():
                whole.tables[name] = whole.tables.get(name, {}) | table
        return whole

    def status(self, name: str) -> Status:
        """Say how a value was found."""
        return self.inexact.get(name, "exact")


def sampled(*names: str, when: object = True) -> dict[str, Status]:
    """Mark these values as estimated."""
    return dict.fromkeys(names if when else (), "estimated")


def ratio(part: SupportsFloat, whole: SupportsFloat) -> float | None:
    """Divide, or return None if there is nothing to divide by."""
    return float(part) / float(whole) if whole else None


def stacked(tables: Iterable[Table]) -> Table:
    """Put tables that have the same columns one below another."""
    parts = list(tables)
    return {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}


def labelled(name: str, label: object, table: Table) -> Table:
    """Put a column with one value before a table's own."""
    rows = len(next(iter(table.values())))
    return {name: np.full(rows, label, dtype=object if isinstance(label, str) else None), **table}
