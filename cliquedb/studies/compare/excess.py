"""Counts a network's cliques at every snapshot beside those of `rewired-growth`."""

from dataclasses import dataclass
from typing import cast

from cliquedb.analysis.measure import Graph, Measure
from cliquedb.measured import Measured, Table
from cliquedb.models.nulls import RewiredGrowth
from cliquedb.studies.replicates import Measuring
from cliquedb.timeline import Cuts, Timeline


@dataclass(frozen=True)
class MeasuringExcess(Measuring):
    """Also keeps a replicate's counts by snapshot, which are the last of its `measures`."""

    def cut(self, timeline: Timeline) -> Cuts:
        return cast(RewiredGrowth, self.draw).cuts

    def take(self, graph: Graph, timeline: Timeline) -> Measured:
        found, growth = super().take(graph, timeline), self.measures[-1]
        del found.values[growth.name]
        moved = {"moved": cast(RewiredGrowth, self.draw).moved(timeline)}
        return Measured.merged([found, Measured({}, {"excess": counts(graph, growth) | moved})])

    def left_out(self) -> Measured:
        found = super().left_out()
        del found.values[self.measures[-1].name]
        return found


def counts(graph: Graph, growth: Measure) -> Table:
    """Return the counts by size and snapshot, and whether those of each size are exact."""
    return graph.take(growth.function).tables[growth.name]
