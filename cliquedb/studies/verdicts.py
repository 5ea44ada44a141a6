"""What a network's exponents support. Every summary and test of a claim is decided here."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from cliquedb.store.analyses import Findings, Row

LINEAR_UP_TO = 1.05
"""Even a growing tree has a slope a little above 1, since it has one edge fewer than nodes."""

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
