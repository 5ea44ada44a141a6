"""A network as nodes and first-contact edges in order of arrival."""

import hashlib
import json
from dataclasses import astuple, dataclass

import numpy as np
from numpy.typing import NDArray

from cliquedb import _core, progress
from cliquedb.errors import LimitError
from cliquedb.events import CountTable, Edges, Events
from cliquedb.times import Clock, Ticks

MAX_EVENTS = 2**32 - 1


@dataclass(frozen=True)
class Timeline:
    """A growing simple graph. Every snapshot of it is a prefix of its nodes and of its edges."""

    pairs: Edges
    edge_ticks: Ticks
    node_ticks: Ticks
    clock: Clock | None


@dataclass(frozen=True)
class Arranged:
    """Events, and the timeline that follows from them."""

    events: Events
    timeline: Timeline
    numbers: NDArray[np.uint32]
    """The node number of each of `events.names`. Names that never arrive are numbered last."""


def arrange(events: Events, threads: int | None = None) -> Arranged:
    """Find each pair's first contact, and number the nodes by arrival."""
    if len(events.pairs) > MAX_EVENTS:
        raise LimitError(f"a network holds at most {MAX_EVENTS:,} rows, got {len(events.pairs):,}")
    keys, listed_keys, distinct = events.ticks, events.listed_ticks, None
    if object in (keys.dtype, listed_keys.dtype):
        # Only their order matters here, and ranks fit in 64 bits.
        distinct, ranks = np.unique(np.concatenate([keys, listed_keys]), return_inverse=True)
        keys, listed_keys = np.split(ranks.astype(np.int64), [len(keys)])
    names = len(events.names)
    with progress.task("Finding first contacts"):
        rows, arrivals, arrival_keys = _core.arrange(
            names, events.pairs, keys, events.listed_nodes, listed_keys, threads
        )
    absent = np.ones(names, dtype=bool)
    absent[arrivals] = False
    numbers = np.empty(names, dtype=np.uint32)
    numbers[arrivals] = np.arange(len(arrivals))
    numbers[absent] = np.arange(len(arrivals), names)
    timeline = Timeline(
        pairs=numbers[events.pairs.take(rows, axis=0)],
        edge_ticks=events.ticks.take(rows),
        node_ticks=arrival_keys if distinct is None else distinct[arrival_keys],
        clock=events.clock,
    )
    return Arranged(events, timeline, numbers)


def content_hash(content: Events | CountTable) -> str:
    """Return a digest of what was read, whatever file or format it was read from."""
    if isinstance(content, CountTable):
        rows = [[f"{c:x}" if isinstance(c, int) else c for c in row] for row in content.counts]
        return hashlib.sha256(json.dumps([content.nodes, rows]).encode()).hexdigest()
    clock = content.clock and astuple(content.clock)
    sizes = [len(content.pairs), len(content.listed_nodes)]
    digest = hashlib.sha256(json.dumps([clock, sizes, content.names.tolist()]).encode())
    for array in (content.pairs, content.ticks, content.listed_nodes, content.listed_ticks):
        wide = array.dtype == object
        digest.update(str(array.tolist()).encode() if wide else array.ravel().data)
    return digest.hexdigest()
