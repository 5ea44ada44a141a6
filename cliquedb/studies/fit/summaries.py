"""The figures by which the history score compares a network with a model's realizations."""

import math
from bisect import bisect
from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np

from cliquedb import _core
from cliquedb.store.fits import Profile
from cliquedb.studies.fit.normal import Floats

MAX_K = 5
"""Larger cliques are often absent, so that their counts are far from normally distributed."""

NOISE = 0.003
"""The least standard deviation on the normal scale: a summary may never vary within a model."""

_CLIQUES = {2: "edges", 3: "triangles", 4: "4-cliques", 5: "5-cliques"}

# Which counts are used: a share of the final number of nodes, and a clique size.
_WITH_LINKS = ((1, 2), (1, 3), (1, 4), (1 / 3, 2))
_ALONE = tuple((share, k) for share in (1, 1 / 3, 1 / 9) for k in _CLIQUES)

Kind = Literal["count", "share", "ratio"]


class Summary(NamedTuple):
    """A figure of a network's history."""

    name: str
    kind: Kind
    meaning: str


# A newcomer's anchor is the one of its links that is adjacent to most of the others, and its
# candidates are the anchor's neighbours. The core gives a ratio as its logarithm.
_LINKS: dict[str, tuple[Kind, str]] = {
    "single_link": ("share", "newcomers with a single link"),
    "within_anchor": ("share", "newcomers whose links all surround one node"),
    "link_density": ("share", "density among a newcomer's links"),
    "anchor_degree": ("ratio", "degree of a newcomer's anchor over the typical"),
    "anchor_age": ("share", "nodes newer than a newcomer's anchor"),
    "linked_small": ("share", "anchor's low-degree neighbours linked"),
    "linked_medium": ("share", "anchor's middling neighbours linked"),
    "linked_large": ("share", "anchor's high-degree neighbours linked"),
    "linked_hub": ("share", "anchor's hub neighbours linked"),
    "any_older": ("share", "newcomers linked to an anchor's older neighbour"),
    "any_newer": ("share", "newcomers linked to an anchor's newer neighbour"),
    "linked_few": ("share", "neighbours linked, of anchors with few"),
    "paired_arrivals": ("share", "edges between two new nodes"),
    "old_pairs": ("share", "edges between two old nodes"),
    "closing": ("share", "old pairs that close a triangle"),
    "lesser_degree": ("ratio", "an old pair's lesser degree over the typical"),
    "greater_degree": ("ratio", "an old pair's greater degree over the typical"),
    "end_age": ("share", "nodes newer than an end of an old pair"),
    "end_idleness": ("ratio", "edges since an end of an old pair last linked"),
}
_IS_RATIO = [_LINKS[name][0] == "ratio" for name in _core.LINK_SUMMARIES]


class Summaries:
    """The summaries of a history up to the last of some snapshots."""

    def __init__(self, nodes: Sequence[int], with_links: bool) -> None:
        last = len(nodes) - 1
        wanted = _WITH_LINKS if with_links else _ALONE
        cells = ((max(bisect(nodes, share * nodes[last]) - 1, 0), k) for share, k in wanted)
        self._cells = list(dict.fromkeys(cells))
        self.listed = [
            Summary(f"cliques_{k}", "count", _CLIQUES[k])
            if at == last
            else Summary(
                f"cliques_{k}_at_{nodes[at]}", "count", f"{_CLIQUES[k]} at {nodes[at]:,} nodes"
            )
            for at, k in self._cells
        ]
        self.listed += [Summary(name, *_LINKS[name]) for name in _core.LINK_SUMMARIES if with_links]

    def of(self, counts: Profile, links: Sequence[float] | None) -> list[float]:
        """Return a history's summaries in their own units, or NaN for one that has no case."""
        values = [
            10 ** counts[at][k - 2] if k - 2 < len(counts[at]) else 0 for at, k in self._cells
        ]
        paired = zip(links, _IS_RATIO, strict=True) if links else ()
        return values + [math.exp(value) if is_ratio else value for value, is_ratio in paired]

    def normal(self, values: Sequence[Sequence[float]]) -> Floats:
        """Return rows of summaries on scales where each is near normal, with a steady variance."""
        table = np.array(values, np.float64)
        for column, summary in zip(table.T, self.listed, strict=True):
            if summary.kind == "share":
                column[:] = np.arcsin(np.sqrt(column.clip(0, 1)))
            else:
                column[:] = np.log(column + (summary.kind == "count"))
        return np.nan_to_num(table)
