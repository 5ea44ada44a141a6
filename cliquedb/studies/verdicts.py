"""What a network's exponents support. Every summary and test of a claim is decided here."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from cliquedb.store.analyses import Findings, Row

MARGIN = 0.05
"""The least by which one exponent must pass another to count as higher."""
LEAST_COVERAGE = 0.9
"""A range that holds less of its model misses too often to test it."""
SAME_EDGES = 0.05
"""Windows whose edges differ by more than this share differ in their cliques for that reason."""

Densification = Literal["yes", "partly", "no"]


@dataclass(frozen=True)
class Scaling:
    """The verdict on how a network grows.

    Attributes
    ----------
    verdict : str
        ``closed`` for a closed population, ``unknown`` without an exponent, ``tentative`` with only
        a tentative one, or else whether edges outgrow nodes: in every window of snapshots
        (``yes``), in some (``partly``), or hardly (``no``).
    edges : Row or None
        The exponent of the edges that it rests on.
    larger : str or None
        Whether larger cliques grow ``faster`` than edges, ``no faster``, or that is ``unclear``.
    steepest : Row or None
        The highest exponent of those that are clearly above the edges'.
    """

    verdict: Literal["closed", "unknown", "tentative"] | Densification
    edges: Row | None = None
    larger: Literal["faster", "no faster", "unclear"] | None = None
    steepest: Row | None = None


def scaling(found: Findings) -> Scaling:
    """Judge an analysis, on the default snapshots wherever those were counted."""
    if found.population and found.population["closed"]:
        return Scaling("closed")
    rows = found.default_exponents or found.exponents
    if not rows or rows[0]["exponent"] is None:
        return Scaling("unknown")
    edges, *larger = rows
    if edges["tentative"]:
        return Scaling("tentative", edges)
    return Scaling(edges["densifying"], edges, *larger_cliques(edges, larger))


def larger_cliques(
    edges: Row, larger: Sequence[Row]
) -> tuple[Literal["faster", "no faster", "unclear"] | None, Row | None]:
    """One exponent is above another only if their ranges over windows do not overlap."""
    firm = [row for row in larger if not row["tentative"]]
    above = [row for row in firm if row["exponent_low"] > edges["exponent_high"] + MARGIN]
    if above:
        return "faster", max(above, key=lambda row: round(row["exponent"], 2))
    if not firm:
        return None, None
    level = all(row["exponent_high"] <= edges["exponent_low"] + MARGIN for row in firm)
    return "no faster" if level else "unclear", None


@dataclass(frozen=True)
class Simultaneity:
    """The verdict on whether the edges of a clique share a window more often than by chance.

    Attributes
    ----------
    verdict : str
        ``more`` or ``no more``; or why there is none: ``too few`` replicates or cliques, shuffling
        leaves the windows ``unchanged``, or it gives them ``other edges``.
    sizes : list of int
        Those that are more often simultaneous.
    """

    verdict: Literal["more", "no more", "too few", "unchanged", "other edges"]
    sizes: Sequence[int] = ()


def simultaneity(sums: Sequence[Row]) -> Simultaneity:
    """Judge the counts of each size from 2 up, summed over windows, beside shuffled times."""
    edges, *larger = sums
    rows = [row for row in larger if row["observed"] or row["expected"]]
    if not rows or edges["coverage"] < LEAST_COVERAGE:
        return Simultaneity("too few")
    if all(row["low"] == row["observed"] == row["high"] for row in sums):
        return Simultaneity("unchanged")
    # More edges bring more cliques by themselves: a factor for each edge of a clique.
    denser = max(edges["ratio"], 1)
    sizes = [
        row["k"]
        for row in rows
        if row["observed"] * denser ** -math.comb(row["k"], 2) > row["high"]
    ]
    if sizes:
        return Simultaneity("more", sizes)
    return Simultaneity("no more" if abs(edges["ratio"] - 1) <= SAME_EDGES else "other edges")
