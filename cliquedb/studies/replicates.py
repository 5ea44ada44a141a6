"""Draws replicates by seed and works on them, on threads or a cluster, for every kind of study."""

from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from hashlib import sha256
from secrets import randbelow

from cliquedb import progress, schedules
from cliquedb.analysis import cliques, properties
from cliquedb.analysis.measure import Graph, Measure, Settings
from cliquedb.checks import whole_number
from cliquedb.errors import LimitError
from cliquedb.executor import checkpoint, run_all
from cliquedb.measured import Measured
from cliquedb.models.nulls import Draw
from cliquedb.models.parameters import SEED
from cliquedb.timeline import Cuts, NodeRange, Timeline

MAX_REPLICATES = 100_000
SAMPLED_ABOVE = 3_000
"""The nodes past which sampling a replicate's distances is quicker than measuring them all."""
TRIANGLES_PER_EDGE = 50
"""A limit on edges limits triangles too, since even sampling takes time that follows them."""
_NODES_PER_TASK = 5_000


def choose_seed(seed: int | None) -> int:
    """Check a seed, or draw one that is short enough to type."""
    return randbelow(10**9) if seed is None else int(SEED.check(seed))


def replicate_seeds(seed: int, replicates: int) -> list[int]:
    """Return each replicate's seed. Studies with different seeds share no replicate."""
    numbers = range(1, whole_number("replicates", replicates, 1, MAX_REPLICATES) + 1)
    digests = (sha256(f"{seed}/{number}".encode()).digest() for number in numbers)
    # 53 bits survive JSON and spreadsheets.
    return [int.from_bytes(digest[:8]) >> 11 for digest in digests]


def replicate[T](
    executor: Executor,
    works: Sequence[tuple[Callable[[int], T], int]],
    seeds: Sequence[int],
    label: str,
) -> list[list[T]]:
    """Return what each function makes of each seed. Each comes with the nodes of its graphs."""
    tasks, owners = [], []
    for at, (work, nodes) in enumerate(works):
        size = max(_NODES_PER_TASK // max(nodes, 100), 1)
        for start in range(0, len(seeds), size):
            tasks.append((work, seeds[start : start + size]))
            owners.append(at)
    found: list[list[T]] = [[] for _ in works]
    for at, batch in zip(owners, run_all(executor, _run_task, tasks, label), strict=True):
        found[at] += batch
    return found


def _run_task[T](task: tuple[Callable[[int], T], Sequence[int]]) -> list[T]:
    work, seeds = task
    found = []
    with progress.reported_to(checkpoint):
        for seed in seeds:
            checkpoint()
            found.append(work(seed))
    return found


@dataclass(frozen=True)
class Measuring:
    """Measures the replicate of a seed on one thread, or gives None if it is too costly."""

    draw: Draw
    measures: Sequence[Measure]
    max_edges: int
    sizes: Sequence[int] | None = None
    """The nodes of its snapshots, if not the default ones."""
    fit_nodes: NodeRange = (None, None)

    def __call__(self, seed: int) -> Measured | None:
        try:
            timeline = self.draw(seed)
        except LimitError:
            return None
        exact = None if timeline.nodes <= SAMPLED_ABOVE else False
        # The samples must not repeat the draws that made the graph.
        settings = Settings(exact, seed + 1, 1, checkpoint, rough=exact is False)
        graph = Graph(timeline.nodes, timeline.pairs, self.measures, settings)
        if timeline.clock is not None:
            graph.cuts, graph.fit_nodes = self.cut(timeline), self.fit_nodes
        if cliques.is_too_dense(graph, TRIANGLES_PER_EDGE * self.max_edges):
            return None
        return self.take(graph, timeline)

    def cut(self, timeline: Timeline) -> Cuts:
        """Return a replicate's snapshots."""
        return schedules.at_sizes(timeline, self.sizes)

    def take(self, graph: Graph, timeline: Timeline) -> Measured:
        """Return what is kept of a replicate."""
        return properties.take(graph)

    def left_out(self) -> Measured:
        """Return what stands for a replicate that was too costly."""
        names = [each.name for each in self.measures]
        return Measured(dict.fromkeys(names), inexact=dict.fromkeys(names, "left out"))
