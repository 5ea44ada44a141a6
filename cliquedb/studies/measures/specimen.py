"""A graph to be measured, and the means to measure it."""

from dataclasses import dataclass

import numpy as np

from cliquedb.analysis import schedules
from cliquedb.analysis.properties import Settings
from cliquedb.events import Edges
from cliquedb.store.counts import Cuts, Window
from cliquedb.store.timeline import Timeline


@dataclass(frozen=True)
class Specimen:
    """A network or a replicate."""

    timeline: Timeline
    cuts: Cuts | None
    """The snapshots that exponents are fitted on, if it grows."""
    settings: Settings

    @property
    def grows(self) -> bool:
        return self.timeline.clock is not None

    @property
    def nodes(self) -> int:
        return len(self.timeline.node_ticks)

    @property
    def pairs(self) -> Edges:
        return self.timeline.pairs


def snapshots(timeline: Timeline, sizes: list[int] | None, window: Window) -> Cuts | None:
    """Cut a growing network at these numbers of nodes and at its end, or else as usual."""
    if timeline.clock is None:
        return None
    if sizes is None:
        return within(schedules.Schedule().cut(timeline), window)
    reached = [size for size in sizes if 0 < size < len(timeline.node_ticks)]
    parts = [schedules.Schedule("at_nodes", reached).cut(timeline)] if reached else []
    parts.append(schedules.whole(timeline))
    rows = np.unique(np.concatenate([np.column_stack([p.nodes, p.edges]) for p in parts]), axis=0)
    return within(Cuts(rows[:, 0], rows[:, 1], None), window)


def within(cuts: Cuts, window: Window) -> Cuts:
    """Keep the snapshots whose nodes are in the window."""
    low, high = window
    kept = (cuts.nodes >= (low or 0)) & (cuts.nodes <= (high or np.inf))
    return Cuts(cuts.nodes[kept], cuts.edges[kept], None)
