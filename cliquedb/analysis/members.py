"""Who is in a graph's cliques, and since when. Edges are simple, and in time order."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cliquedb import _core, progress
from cliquedb.analysis import jobs
from cliquedb.events import Edges
from cliquedb.text import parse_integer

Numbers = NDArray[np.uint32]


@dataclass(frozen=True)
class Cliques:
    """Maximal cliques, largest and then oldest first."""

    sizes: Numbers
    births: Numbers
    members: Numbers
    """Those of every clique, end to end."""

    def __len__(self) -> int:
        return len(self.sizes)

    def part(self, start: int, stop: int) -> Cliques:
        """Return some of them."""
        first, last = (int(self.sizes[:end].sum()) for end in (start, stop))
        return Cliques(self.sizes[start:stop], self.births[start:stop], self.members[first:last])

    def named(self, names: NDArray[Any]) -> Iterator[list[Any]]:
        """Yield each one's members by name."""
        start = 0
        for size in self.sizes.tolist():
            members = self.members[start : start + size]
            yield names[members].tolist()
            start += size


def maximal_cliques(
    nodes: int, pairs: Edges, moments: Numbers, top: int, min_k: int = 2, steps: int | None = None
) -> Cliques:
    """Return the first `top`. A clique's birth is the latest of its edges' `moments`."""
    with progress.task("Finding the largest cliques") as report:
        return Cliques(*_core.maximal_cliques(nodes, pairs, moments, (top, min_k, steps), report))


def around(nodes: int, pairs: Edges, held: Sequence[int]) -> NDArray[np.bool_]:
    """Mark the edges of the cliques that hold all these nodes."""
    near = np.ones(nodes, bool)
    for node in held:
        own = np.zeros(nodes, bool)
        own[pairs[(pairs[:, 0] == node) | (pairs[:, 1] == node)]] = True
        near &= own
    inside: NDArray[np.bool_] = near[pairs[:, 0]] & near[pairs[:, 1]] & near[list(held)].all()
    return inside


def completed_by(nodes: int, pairs: Edges, edge: int) -> list[int]:
    """Return the members of the largest clique that an edge completes."""
    so_far = pairs[: edge + 1]
    inside = so_far[around(nodes, so_far, pairs[edge].tolist())]
    found = maximal_cliques(nodes, inside, np.zeros(len(inside), np.uint32), 1)
    return list(map(int, found.members))


def count_without(nodes: int, pairs: Edges, gone: NDArray[Any], k: int, threads: int | None) -> int:
    """Count the k-cliques that hold none of these nodes."""
    rest = pairs[~np.isin(pairs, gone).any(axis=1)]
    with progress.task("Counting the cliques of the other nodes") as report:
        found = jobs.count(nodes, rest, [len(rest)], k, jobs.Where(threads), report)
    return jobs.by_size(found).get(k, 0)


def node_history(
    nodes: int, pairs: Edges, node: int, cuts: NDArray[np.int64], k: int, threads: int | None
) -> list[int]:
    """Count the k-cliques that hold a node, among the first so many edges for each of `cuts`."""
    edges = np.flatnonzero(around(nodes, pairs, [node]))
    is_own = (pairs[edges] == node).any(axis=1)
    own, between = edges[is_own], edges[~is_own]
    if k == 2:
        return list(map(int, np.searchsorted(own, cuts)))
    # They are the (k - 1)-cliques of its neighbours, whose edges count once both ends are those.
    joined = np.zeros(nodes, np.int64)
    joined[pairs[own]] = own[:, None]
    since = np.maximum(between, joined[pairs[between]].max(axis=1))
    order = np.argsort(since)
    within = np.searchsorted(since[order], cuts).tolist()
    with progress.task("Counting a node's cliques") as report:
        found = jobs.count(nodes, pairs[between[order]], within, k - 1, jobs.Where(threads), report)
    exact = found["small"].astype(object)
    exact[found["small"] == 0] = list(map(parse_integer, found["large"]))
    counts, wanted = np.zeros(len(cuts), object), found["k"] == k - 1
    counts[found["snapshot"][wanted]] = exact[wanted]
    return list(counts)


def repeats(pairs: Edges, contacts: Edges) -> NDArray[np.intp]:
    """Count each pair among the contacts, in either direction."""
    wanted, held = (np.sort(each, axis=1).view(np.uint64).ravel() for each in (pairs, contacts))
    held.sort()
    return np.searchsorted(held, wanted, "right") - np.searchsorted(held, wanted)
