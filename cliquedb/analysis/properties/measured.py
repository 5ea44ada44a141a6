"""What every measure takes and returns."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, SupportsFloat

import numpy as np
from numpy.typing import NDArray

from cliquedb.checks import thread_count, whole_number
from cliquedb.progress import Report

Table = dict[str, NDArray[Any]]
"""Columns by name. NaN stands for NULL."""


@dataclass(frozen=True)
class Measured:
    """Scalars, which are None where undefined, and distributions. All are named as in the views."""

    values: dict[str, Any]
    tables: dict[str, Table] = field(default_factory=dict)

    @classmethod
    def merged(cls, parts: Iterable["Measured"]) -> "Measured":
        """Put several results together. Tables of one name must have the same rows."""
        whole = cls({})
        for part in parts:
            whole.values.update(part.values)
            for name, table in part.tables.items():
                whole.tables[name] = whole.tables.get(name, {}) | table
        return whole


@dataclass(frozen=True)
class Settings:
    """How to measure.

    Attributes
    ----------
    exact : bool or None
        Whether to measure every distance. By default, that depends on the network's size.
    seed : int
        Chooses what is sampled.
    threads : int or None
        By default, all cores. The result never depends on it.
    report : callable or None
        Takes the progress.
    """

    exact: bool | None = None
    seed: int = 0
    threads: int | None = None
    report: Report | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "seed", whole_number("the seed", self.seed, 0, 2**63 - 1))
        object.__setattr__(self, "threads", thread_count(self.threads))

    @property
    def run(self) -> tuple[int | None, Report | None]:
        """The last argument of the core's functions."""
        return self.threads, self.report

    def part(self, start: float, share: float) -> "Settings":
        """Return the settings for one step, whose progress fills only its share of the bar."""
        if (whole := self.report) is None:
            return self

        def report(done: int, total: int) -> None:
            whole(round(1e6 * (start + share * done / max(total, 1))), 1_000_000)

        report(0, 1)
        return Settings(self.exact, self.seed, self.threads, report)


DEFAULTS = Settings()


def ratio(part: SupportsFloat, whole: SupportsFloat) -> float | None:
    """Divide, or return None if there is nothing to divide by."""
    return float(part) / float(whole) if whole else None


def stacked(tables: Iterable[Table]) -> Table:
    """Put tables that have the same columns one below another."""
    parts = list(tables)
    return {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}
