"""What a comparison supports: the models that a network resembles, and what its degrees explain."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby, takewhile
from statistics import median
from typing import Any

from cliquedb.studies.verdicts import LEAST_COVERAGE

Row = Mapping[str, Any]

CHANCE = 0.05
ABOUT = 1.25
"""A count within this factor of the expected one is taken as explained."""
FAR = 2
"""A value that lies this many widths of a model's range beyond it rejects the model by itself."""


@dataclass(frozen=True)
class Match:
    """How near a model comes, on the measures that it was not built to share."""

    model: str
    tested: int
    outside: list[Row]
    """The measures on which the network is outside its range, the furthest first."""
    factor: float
    """The median factor between its mean and the network's value."""
    resembles: bool | None
    """Whether chance could leave that many outside. None if the test could not have failed."""


def matches(rows: Sequence[Row]) -> list[Match]:
    """Judge each model in rows of `model_comparison`, the nearest first.

    Shuffling ends on the network itself, so it is no rival account of it.
    """
    # One replicate has no range, and a measure that a model was matched on is no test of it.
    tested = [row for row in rows if row["outside"] is not None and row["measured"] > 1]
    tested = sorted((row for row in tested if row["model"] != "shuffled"), key=_model)
    found = [_match(model, list(own)) for model, own in groupby(tested, _model)]
    return sorted(found, key=lambda each: (not each.resembles, each.factor, len(each.outside)))


def last_excess(rows: Sequence[Row]) -> list[Row]:
    """Return the last snapshot's rows of `clique_excess`."""
    last = max((row["snapshot"] for row in rows), default=0)
    return [row for row in rows if row["snapshot"] == last]


def explained(last: Sequence[Row]) -> list[Row]:
    """Return the first sizes, from triangles up, of which the degrees give about as many."""

    def about(row: Row) -> bool:
        return bool(
            1 / ABOUT <= row["ratio"] <= ABOUT or row["low"] <= row["observed"] <= row["high"]
        )

    return list(takewhile(about, last))


def _model(row: Row) -> str:
    return str(row["model"])


def _match(model: str, rows: Sequence[Row]) -> Match:
    outside = sorted((row for row in rows if row["outside"]), key=_factor, reverse=True)
    coverage, n = max(row["coverage"] for row in rows), len(rows)
    as_many = sum(
        math.comb(n, misses) * (1 - coverage) ** misses * coverage ** (n - misses)
        for misses in range(len(outside), n + 1)
    )
    is_sound = coverage >= LEAST_COVERAGE
    resembles: bool | None = as_many >= CHANCE and not (is_sound and any(map(_is_far, outside)))
    if resembles and (not is_sound or len(outside) == n):
        resembles = None
    return Match(model, n, outside, median(map(_factor, rows)), resembles)


def _is_far(row: Row) -> bool:
    # Replicates that all agree, as on the number of components, show no width. A step of 1 does.
    gap = max(row["low"] - row["observed"], row["observed"] - row["high"])
    return bool(gap > FAR * (row["high"] - row["low"] or 1))


def _factor(row: Row) -> float:
    ours, theirs = row["observed"], row["mean"]
    if ours == theirs:
        return 1
    return max(ours / theirs, theirs / ours) if ours * theirs > 0 else math.inf
