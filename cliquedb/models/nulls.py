"""Null models: each draws a timeline from a seed, and keeps something of a given network.

They can be pickled, so they run on a cluster as they do on threads.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from cliquedb import _core, progress
from cliquedb.events import Edges, Events
from cliquedb.models.base import Model, Start
from cliquedb.timeline import Cuts, Timeline, arrange

REWIRING_ROUNDS = 10
"""Each edge tries about twice this many swaps. On skewed networks, counts settle within 5."""

Draw = Callable[[int], Timeline]
"""Makes the replicate of a seed."""


@dataclass(frozen=True)
class Generated:
    """A model's networks, each as `generate` would store it."""

    model: Model
    nodes: int
    max_edges: int
    start: Start | None = None
    isolated: int | None = None
    """How many nodes without an edge to keep, if not all."""

    def events(self, seed: int) -> Events:
        events = self.model.events(self.nodes, seed, max_edges=self.max_edges, start=self.start)
        if self.isolated is None:
            return events
        return _listing(events, isolated_nodes(self.nodes, events.pairs)[: self.isolated])

    def __call__(self, seed: int) -> Timeline:
        return arrange(self.events(seed), 1).timeline


@dataclass(frozen=True)
class Rewired:
    """Random graphs in which every node keeps its degree."""

    nodes: int
    pairs: Edges

    def __call__(self, seed: int) -> Timeline:
        with progress.task("Rewiring") as report:
            mixed = _core.rewire(
                self.nodes, self.pairs, [len(self.pairs)], REWIRING_ROUNDS, seed, report
            )
        return Timeline.static(self.nodes, mixed)


@dataclass(frozen=True)
class RewiredGrowth:
    """Random histories in which every node has the network's degree at each of its snapshots."""

    network: Timeline
    cuts: Cuts
    """The snapshots, which end with the whole network."""
    rounds: int = REWIRING_ROUNDS

    def __call__(self, seed: int) -> Timeline:
        graph, ends = (self.network.nodes, self.network.pairs), self.cuts.edges.tolist()
        with progress.task("Rewiring") as report:
            return replace(
                self.network, pairs=_core.rewire(*graph, ends, self.rounds, seed, report)
            )

    def moved(self, replicate: Timeline) -> NDArray[np.float64]:
        """Return the share of each snapshot's edges that a replicate does not have by then."""
        given, drawn = _keys(self.network.pairs), _keys(replicate.pairs)
        _, ours, theirs = np.intersect1d(given, drawn, assume_unique=True, return_indices=True)
        ends = self.cuts.edges
        shared = np.searchsorted(np.sort(np.maximum(ours, theirs)), ends)
        return np.asarray((ends - shared) / np.maximum(ends, 1))


class Shuffled:
    """The same rows, dealt to the same times at random. A node arrives with its first edge.

    This is timestamp shuffling (Gauvin et al., SIAM Review 64, 2022).
    """

    def __init__(self, events: Events) -> None:
        linking = events.pairs[events.pairs[:, 0] != events.pairs[:, 1]]
        self._events = _listing(events, isolated_nodes(len(events.names), linking))

    def __call__(self, seed: int) -> Timeline:
        return arrange(replace(self._events, pairs=shuffle(self._events.pairs, seed)), 1).timeline


def shuffle(pairs: Edges, seed: int) -> Edges:
    """Move the rows and leave the times, so that rows of equal time are shuffled too."""
    return pairs.take(np.random.default_rng(seed).permutation(len(pairs)), axis=0)


def isolated_nodes(nodes: int, pairs: Edges) -> Edges:
    """Return the nodes that are on none of these pairs."""
    return np.flatnonzero(np.bincount(pairs.ravel(), minlength=nodes) == 0).astype(np.uint32)


def _keys(pairs: Edges) -> NDArray[np.uint64]:
    low, high = np.minimum(*pairs.T).astype(np.uint64), np.maximum(*pairs.T)
    return np.asarray(low << np.uint64(32) | high)


def _listing(events: Events, nodes: Edges) -> Events:
    """Let only these nodes keep a time of their own."""
    kept = np.isin(events.listed_nodes, nodes)
    return replace(
        events, listed_nodes=events.listed_nodes[kept], listed_ticks=events.listed_ticks[kept]
    )
