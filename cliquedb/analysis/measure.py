"""What a measure is, and the graph that it is taken on."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cliquedb.checks import thread_count, whole_number
from cliquedb.events import Edges
from cliquedb.measured import Measured
from cliquedb.progress import Report
from cliquedb.timeline import Cuts, NodeRange


@dataclass(frozen=True)
class Settings:
    """How to measure.

    Attributes
    ----------
    exact : bool or None
        Whether never to sample. By default, that depends on the network's size.
    seed : int
        Chooses what is sampled.
    threads : int or None
        By default, all cores. The result never depends on it.
    report : callable or None
        Takes the progress.
    rough : bool
        Whether a small sample will do, as for one replicate of many.
    """

    exact: bool | None = None
    seed: int = 0
    threads: int | None = None
    report: Report | None = None
    rough: bool = False

    def __post_init__(self) -> None:
        object.__setattr__(self, "seed", whole_number("the seed", self.seed, 0, 2**63 - 1))
        object.__setattr__(self, "threads", thread_count(self.threads))

    @property
    def run(self) -> tuple[int | None, Report | None]:
        """The last argument of the core's functions."""
        return self.threads, self.report

    def part(self, start: float, share: float) -> Settings:
        """Return the settings for one step, whose progress fills only its share of the bar."""
        if (whole := self.report) is None:
            return self

        def report(done: int, total: int) -> None:
            whole(round(1e6 * (start + share * done / max(total, 1))), 1_000_000)

        report(0, 1)
        return replace(self, report=report)


DEFAULTS = Settings()


@dataclass(frozen=True)
class Measure:
    """A number that describe, compare, sweep, the report and the figures all know by its name.

    Attributes
    ----------
    name, label : str
        What commands and views call it, and what people do.
    function : callable
        Takes a `Graph`, and returns this value among any that come with it. It decides when to
        sample, from the graph and its settings, and marks what it has sampled.
    needs_times : bool
        Whether it means anything only where edges arrive in order.
    compared : bool
        Whether `compare` takes it unless told otherwise.
    k : int
        The size of the cliques that it counts, if that is in its name.
    """

    name: str
    label: str
    function: Callable[[Graph], Measured]
    needs_times: bool = False
    compared: bool = False
    k: int = 0


@dataclass
class Graph:
    """A simple graph to be measured. It keeps what it finds, so measures share their work."""

    nodes: int
    edges: Edges
    measures: Sequence[Measure]
    """All that is wanted of it."""
    settings: Settings = DEFAULTS
    arcs: Edges | None = None
    """The same edges with their directions, if those are to be followed."""
    cuts: Cuts | None = None
    """Its snapshots, if it grows."""
    fit_nodes: NodeRange = (None, None)
    """The sizes of those that exponents are fitted on."""
    _found: dict[object, Measured] = field(default_factory=dict)

    @cached_property
    def degrees(self) -> NDArray[np.int64]:
        """Each node's number of neighbours."""
        return count_ends(self.nodes, self.edges.ravel())

    def take(self, function: Callable[[Graph], Measured]) -> Measured:
        """Return what a measure's function gives, which is called only once."""
        if function not in self._found:
            self._found[function] = function(self)
        return self._found[function]

    def take_all(self) -> Measured:
        """Return its `measures`, and all that comes with them."""
        functions, whole = dict.fromkeys(each.function for each in self.measures), self.settings
        for done, function in enumerate(functions):
            self.settings = whole.part(done / len(functions), 1 / len(functions))
            self.take(function)
        self.settings = whole
        return Measured.merged(map(self.take, functions))

    def asking(self, measures: Sequence[Measure]) -> Graph:
        """Return the same graph, with all that was found, for some of its measures."""
        return replace(self, measures=measures)


def count_ends(nodes: int, ends: NDArray[Any]) -> NDArray[np.int64]:
    """Return how often each node is among these ends of edges."""
    # In batches, because bincount copies its input at twice the width.
    total = np.zeros(nodes, np.int64)
    batch = max(nodes, 1 << 22)
    for start in range(0, len(ends), batch):
        total += np.bincount(ends[start : start + batch], minlength=nodes)
    return total
