"""Null models: each draws a timeline from a seed, and keeps something of a given network.

They can be pickled, so they run on a cluster as they do on threads.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from cliquedb import _core, progress
from cliquedb.events import Edges, Events
from cliquedb.models.base import Model, Start
from cliquedb.timeline import Timeline, arrange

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
            mixed = _core.rewire(self.nodes, self.pairs, REWIRING_ROUNDS, seed, report)
        return Timeline.static(self.nodes, mixed)


class Shuffled:
    """The same rows, dealt to the same times at random. A node arrives with its first edge."""

    def __init__(self, events: Events) -> None:
        linking = events.pairs[events.pairs[:, 0] != events.pairs[:, 1]]
        self._events = _listing(events, isolated_nodes(len(events.names), linking))

    def __call__(self, seed: int) -> Timeline:
        # The rows move and the times stay, so that rows of equal time are shuffled too.
        events = self._events
        order = np.random.default_rng(seed).permutation(len(events.pairs))
        return arrange(replace(events, pairs=events.pairs.take(order, axis=0)), 1).timeline


def isolated_nodes(nodes: int, pairs: Edges) -> Edges:
    """Return the nodes that are on none of these pairs."""
    return np.flatnonzero(np.bincount(pairs.ravel(), minlength=nodes) == 0).astype(np.uint32)


def _listing(events: Events, nodes: Edges) -> Events:
    """Let only these nodes keep a time of their own."""
    kept = np.isin(events.listed_nodes, nodes)
    return replace(
        events, listed_nodes=events.listed_nodes[kept], listed_ticks=events.listed_ticks[kept]
    )
