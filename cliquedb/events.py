"""What every source becomes before it is stored: a file, a table, a graph or a model."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cliquedb.times import Clock, Ticks

Edges = NDArray[np.uint32]
"""Pairs of node numbers, as a C-ordered (m, 2) array."""

Attributes = dict[str, NDArray[Any]]
"""Columns of integers, floats or text, by name. A masked value is missing."""

GROUP_SIZE = "group_size"
"""The attribute of an event that links two members of a group."""


@dataclass(frozen=True)
class Origin:
    """Where rows came from and what was made of them."""

    source: str
    """A file's name, or a few words such as ``DataFrame``."""
    options: dict[str, Any] = field(default_factory=dict)
    """The choices that were made, as JSON values: enough to read the source the same way again."""
    skipped: dict[str, int] = field(default_factory=dict)
    """Rows that are not events, by kind: ``comment``, ``header``, ``bad``, ``filtered``..."""
    notes: tuple[str, ...] = ()
    """Sentences for the user, such as the columns chosen and the time unit assumed."""
    files: tuple[str, ...] = ()
    """The resolved path of every file that was read."""


@dataclass(frozen=True)
class Events:
    """Rows in the order given, with their direction, repeats and loops."""

    names: NDArray[np.object_]
    """Distinct node names, as text. The other arrays hold positions in this one."""
    pairs: Edges
    ticks: Ticks
    """Each row's time: all zero in a static network."""
    clock: Clock | None
    """What the ticks mean, or None in a static network."""
    origin: Origin
    listed_nodes: NDArray[np.uint32] = field(default_factory=lambda: np.empty(0, np.uint32))
    """Nodes that exist even without an edge, each from the earliest of its `listed_ticks`."""
    listed_ticks: Ticks = field(default_factory=lambda: np.empty(0, np.int64))
    ends: Ticks | None = None
    """If any row is a spell, when each ends: masked if never, and at once if it is an instant."""
    attributes: Attributes = field(default_factory=dict)
    """A value for each row."""
    node_attributes: Attributes = field(default_factory=dict)
    """A value for each of `names`."""

    @property
    def largest_group(self) -> int | None:
        """The members of the largest group, if the rows came from groups."""
        sizes = self.attributes.get(GROUP_SIZE)
        if sizes is None or sizes.dtype.kind != "i":
            return None
        return int(np.ma.filled(sizes, 0).max(initial=0)) or None

    def extras(self) -> Iterator[bytes]:
        """Yield the spells and attributes for a digest: nothing, if there are none."""
        spells = {} if self.ends is None else {"": self.ends}
        for owner, columns in enumerate((spells, self.attributes, self.node_attributes)):
            for name, column in sorted(columns.items()):
                yield repr((owner, name)).encode() + np.ma.getmaskarray(column).tobytes()
                values = np.ma.compressed(column)
                yield str(values.tolist()).encode() if values.dtype == object else values.tobytes()


@dataclass(frozen=True)
class CountTable:
    """A network known only by its clique counts at each snapshot."""

    nodes: list[int]
    counts: list[list[int | float]]
    """Per snapshot, the counts from k = 2 to its largest clique. A float is a rounded count."""
    origin: Origin


@dataclass(frozen=True)
class Estimate:
    """What is known of the number of k-cliques: an integer if it is exact, or else a float."""

    k: int
    count: int | float
    low: float | None = None
    high: float | None = None
    """The ends of a 95% interval, if there is one."""

    @property
    def exact(self) -> bool:
        return isinstance(self.count, int)


def newest_nodes(pairs: Edges) -> NDArray[np.uint32]:
    """Return the highest node so far at each edge."""
    sources, targets = pairs.T
    newer = np.maximum(sources, targets)
    return np.asarray(np.maximum.accumulate(newer))
