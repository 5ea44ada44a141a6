"""Makes and measures one replicate, as a task of the executor."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from cliquedb import _core
from cliquedb.analysis.properties import Settings
from cliquedb.errors import LimitError
from cliquedb.events import Edges, Events
from cliquedb.models import Family, Model, Start
from cliquedb.models.base import BuiltIn
from cliquedb.store.comparisons import Readings
from cliquedb.store.counts import Window
from cliquedb.store.timeline import Timeline, arrange
from cliquedb.studies import measures
from cliquedb.studies.executor import checkpoint
from cliquedb.studies.measures.cliques import counts_cliques, has_more_triangles
from cliquedb.studies.measures.specimen import Specimen, snapshots

SAMPLED_ABOVE = 3_000
"""The nodes past which sampling a replicate's distances is quicker than measuring them all."""
TRIANGLES_PER_EDGE = 50
"""A limit on edges limits triangles too, since even sampling takes time that follows them."""


def measure_replicate(
    draw: Callable[[int], Timeline],
    seed: int,
    wanted: Sequence[str],
    max_edges: int,
    sizes: list[int] | None = None,
    window: Window = (None, None),
) -> Readings | None:
    """Measure the replicate of a seed on one thread, or return None if it is too costly.

    Its snapshots are as `snapshots` cuts them.
    """
    checkpoint()
    try:
        timeline = draw(seed)
    except LimitError:
        return None
    exact = None if len(timeline.node_ticks) <= SAMPLED_ABOVE else False
    # The samples must not repeat the draws that made the graph.
    settings = Settings(exact=exact, seed=seed + 1, threads=1, report=checkpoint)
    graph = Specimen(timeline, snapshots(timeline, sizes, window), settings)
    if counts_cliques(wanted) and has_more_triangles(graph, TRIANGLES_PER_EDGE * max_edges):
        return None
    return measures.measure(graph, wanted)


def model_timeline(
    model: Model, nodes: int, seed: int, max_edges: int, start: Start | None = None
) -> Timeline:
    """Return the network that `generate` would store."""
    return arrange(model_events(model, nodes, seed, max_edges, start), 1).timeline


def model_events(
    model: Model, nodes: int, seed: int, max_edges: int, start: Start | None = None
) -> Events:
    """Do as `Model.events`, but stop when the study does."""
    maker = _InTask(model) if isinstance(model, BuiltIn) else model
    return maker.events(nodes, seed, max_edges=max_edges, start=start)


@dataclass(frozen=True)
class _InTask(Model):
    model: BuiltIn

    @property
    def family(self) -> Family:
        return self.model.family

    @property
    def values(self) -> dict[str, Any]:
        return self.model.values

    def expected_edges(self, nodes: int) -> float | None:
        return self.model.expected_edges(nodes)

    def _sample(self, nodes: int, seed: int, max_edges: int, start: Start | None) -> Edges:
        graph = None if start is None else (start.nodes, start.edges)
        recipe = self.model.recipe(nodes)
        return _core.generate_edges(recipe, nodes, seed, max_edges, graph, checkpoint)
