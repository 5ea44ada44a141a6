"""What a network's exponents support. Every summary and test of a claim is decided here."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from cliquedb.store.analyses import Findings, Row

LINEAR_UP_TO = 1.05
"""Even a growing tree has a slope a little above 1, since it has one edge fewer than nodes."""
LEAST_COVERAGE = 0.9
"""A range that holds less of its model misses too often to test it."""

Densification = Literal["yes", "partly", "no"]


def densification(edges: Row) -> Densification:
    """Say whether edges outgrow nodes: in every window of snapshots, only in some, or hardly."""
    if edges["exponent"] < LINEAR_UP_TO:
        return "no"
    return "yes" if edges["exponent_low"] >= LINEAR_UP_TO else "partly"


@dataclass(frozen=True)
class Scaling:
    """The verdict on how a network grows.

    Attributes
    ----------
    verdict : str
        ``closed`` for a closed population, ``unknown`` without an exponent, ``tentative`` with only
        a tentative one, or else the `densification`.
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
    return Scaling(densification(edges), edges, *larger_cliques(edges, larger))


def larger_cliques(
    edges: Row, larger: Sequence[Row]
) -> tuple[Literal["faster", "no faster", "unclear"] | None, Row | None]:
    """One exponent is above another only if their ranges over windows do not overlap."""
    firm = [row for row in larger if not row["tentative"]]
    margin = LINEAR_UP_TO - 1
    above = [row for row in firm if row["exponent_low"] > edges["exponent_high"] + margin]
    if above:
        return "faster", max(above, key=lambda row: round(row["exponent"], 2))
    if not firm:
        return None, None
    level = all(row["exponent_high"] <= edges["exponent_low"] + margin for row in firm)
    return "no faster" if level else "unclear", None


def simultaneity(sums: Sequence[Row]) -> dict[str, list[int]] | None:
    """Return the sizes past edges that are ``above`` and ``below`` the range of shuffled times.

    The counts are summed over windows. With too few replicates or cliques, there is no answer.
    """
    rows = [row for row in sums if row["k"] > 2 and (row["observed"] or row["expected"])]
    if not rows or rows[0]["coverage"] < LEAST_COVERAGE:
        return None
    return {
        "above": [row["k"] for row in rows if row["observed"] > row["high"]],
        "below": [row["k"] for row in rows if row["observed"] < row["low"]],
    }
