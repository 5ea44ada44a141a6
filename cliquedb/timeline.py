"""A network as nodes and first-contact edges in order of arrival, and its snapshots."""

import hashlib
import json
from collections.abc import Iterable, Iterator
from dataclasses import astuple, dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cliquedb import _core, progress, spill
from cliquedb.errors import LimitError
from cliquedb.events import CountTable, Edges, Events
from cliquedb.times import Clock, Ticks

MAX_EVENTS = 2**32 - 1
_PERIODS = 12

NodeRange = tuple[int | None, int | None]
"""The fewest and the most nodes of some snapshots. Either end may be open."""


class Cut(NamedTuple):
    """Where a snapshot ends: after the first so many nodes and edges, at a time if it has one."""

    nodes: int
    edges: int
    ticks: int | None = None


@dataclass(frozen=True)
class Cuts:
    """Many of those in order, as columns."""

    nodes: NDArray[np.int64]
    edges: NDArray[np.int64]
    ticks: Ticks | None = None

    @classmethod
    def of(cls, cuts: Iterable[Cut]) -> Cuts:
        """Gather one or more."""
        nodes, edges, ticks = zip(*cuts, strict=True)
        timed = None if ticks[0] is None else np.array(ticks, dtype=object)
        return cls(np.array(nodes), np.array(edges), timed)

    def __len__(self) -> int:
        return len(self.nodes)

    def __iter__(self) -> Iterator[Cut]:
        ticks = [None] * len(self) if self.ticks is None else self.ticks.tolist()
        return map(Cut, self.nodes.tolist(), self.edges.tolist(), ticks, strict=True)

    @property
    def last(self) -> Cut:
        return next(iter(self.where(np.array([-1]))))

    def where(self, kept: NDArray[Any]) -> Cuts:
        """Return those that a mask or some positions choose."""
        ticks = None if self.ticks is None else self.ticks[kept]
        return Cuts(self.nodes[kept], self.edges[kept], ticks)

    def within(self, sizes: NodeRange) -> Cuts:
        """Return those that have so many nodes."""
        low, high = sizes
        return self.where((self.nodes >= (low or 0)) & (self.nodes <= (high or np.inf)))


@dataclass(frozen=True)
class Timeline:
    """A growing simple graph. Every snapshot of it is a prefix of its nodes and of its edges."""

    pairs: Edges
    edge_ticks: Ticks
    node_ticks: Ticks
    clock: Clock | None

    @classmethod
    def static(cls, nodes: int, pairs: Edges) -> Timeline:
        """Return a graph that has no times."""
        return cls(pairs, np.zeros(len(pairs), np.int64), np.zeros(nodes, np.int64), None)

    @property
    def nodes(self) -> int:
        return len(self.node_ticks)

    @property
    def end(self) -> Cut:
        """The whole of it, at the time of the last arrival."""
        last = [*self.node_ticks[-1:].tolist(), *self.edge_ticks[-1:].tolist()]
        return Cut(self.nodes, len(self.pairs), max(last, default=0))

    def until(self, cut: Cut) -> Timeline:
        """Return a snapshot, without copying."""
        edges, nodes = slice(cut.edges), slice(cut.nodes)
        return Timeline(
            self.pairs[edges], self.edge_ticks[edges], self.node_ticks[nodes], self.clock
        )


@dataclass(frozen=True)
class Replies:
    """The edges that also have an event against the direction of their first, and when."""

    edges: NDArray[np.uint32]
    ticks: Ticks

    def arcs(self, pairs: Edges, ticks: int | None) -> Edges:
        """Return a snapshot's distinct arcs by a time. An edge runs as its first contact did."""
        present = self.edges < len(pairs)
        if ticks is not None:
            present &= self.ticks <= ticks
        return np.concatenate([pairs, pairs[self.edges[present], ::-1]])


@dataclass(frozen=True)
class Arranged:
    """Events, and the timeline that follows from them."""

    events: Events
    timeline: Timeline
    numbers: NDArray[np.uint32]
    """The node number of each of `events.names`. Names that never arrive are numbered last."""
    rows: NDArray[np.uint32]
    """The event that is each edge's first contact."""


def arrange(events: Events, threads: int | None = None) -> Arranged:
    """Find each pair's first contact, and number the nodes by arrival."""
    if len(events.pairs) > MAX_EVENTS:
        raise LimitError(f"a network holds at most {MAX_EVENTS:,} rows, got {len(events.pairs):,}")
    keys, listed_keys, distinct = events.ticks, events.listed_ticks, None
    if object in (keys.dtype, listed_keys.dtype):
        # Only their order matters here, and ranks fit in 64 bits.
        distinct, ranks = np.unique(np.concatenate([keys, listed_keys]), return_inverse=True)
        keys, listed_keys = np.split(ranks.astype(np.int64), [len(keys)])
    arranger = _core.Arranger(len(events.names), events.listed_nodes, listed_keys)
    empty = events.pairs[:0], keys[:0], np.empty(0, np.uint32)
    columns = [spill.Column(array) for array in empty]
    with progress.task("Finding first contacts") as report:
        periods = _periods(keys)
        for done, (parts, span) in enumerate(periods):
            report(done, len(periods))
            for part in parts:
                arranger.gather(part.start, events.pairs[part], keys[part], span)
                spill.release()
            found: tuple[NDArray[Any], ...] = arranger.first_contacts(threads)
            for column, piece in zip(columns, found, strict=True):
                column.add(piece)
    numbers, arrivals = arranger.finish()
    pairs, firsts, rows = (column.array() for column in columns)
    if distinct is not None:
        firsts, arrivals = events.ticks[rows], distinct[arrivals]
    return Arranged(events, Timeline(pairs, firsts, arrivals, events.clock), numbers, rows)


def _periods(keys: NDArray[np.int64]) -> list[tuple[list[slice], tuple[int, int]]]:
    """Divide the rows by time, so that each period can be sorted in memory.

    A period is a span of times, and the pieces of the rows in which to look for them.
    """
    parts, always = list(spill.pieces(len(keys))), (-(2**63), 2**63 - 1)
    if len(keys) <= spill.MEMORY_ROWS:
        return [(parts, always)]
    samples, is_sorted = [], True
    for part in spill.pieces(len(keys)):
        joined = keys[max(part.start - 1, 0) : part.stop]
        is_sorted &= bool((joined[1:] >= joined[:-1]).all())
        samples.append(keys[part][:: spill.PIECE_ROWS // 4096 + 1].copy())
    if is_sorted:
        return [([part], always) for part in parts]
    ends = np.quantile(np.concatenate(samples), np.arange(1, _PERIODS) / _PERIODS, method="lower")
    highs: list[Any] = [*np.unique(ends[ends < always[1]]).tolist(), always[1]]
    lows = [always[0], *(high + 1 for high in highs[:-1])]
    return [(parts, span) for span in zip(lows, highs, strict=True)]


def content_hash(content: Events | CountTable) -> str:
    """Return a digest of what was read, whatever file or format it was read from."""
    if isinstance(content, CountTable):
        rows = [[f"{c:x}" if isinstance(c, int) else c for c in row] for row in content.counts]
        return hashlib.sha256(json.dumps([content.nodes, rows]).encode()).hexdigest()
    clock = content.clock and astuple(content.clock)
    sizes = [len(content.pairs), len(content.listed_nodes)]
    digest = hashlib.sha256(json.dumps([clock, sizes, content.names.tolist()]).encode())
    for array in (content.pairs, content.ticks, content.listed_nodes, content.listed_ticks):
        if array.dtype == object:
            digest.update(str(array.tolist()).encode())
            continue
        for part in spill.pieces(len(array)):
            digest.update(array[part].ravel().data)
    for extra in content.extras():
        digest.update(extra)
    return digest.hexdigest()
