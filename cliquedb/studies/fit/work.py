"""The unit of work: realizations to grow, count and score, wherever the executor runs them."""

import math
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from cliquedb import _core
from cliquedb.errors import LimitError
from cliquedb.executor import checkpoint, require_version
from cliquedb.models import GrowthModel, Model
from cliquedb.store.fits import OVER_LIMIT, Outcome
from cliquedb.studies.fit.problem import Problem
from cliquedb.studies.fit.space import Point, Space

# Python makes a whole network before any of it is scored, and an edge takes it as long as this.
_STEPS_PER_PYTHON_EDGE = 200

# The work of a densifying network outgrows the power law that it has followed so far.
_STEEPENING = 1.25


class Job(NamedTuple):
    """A realization to run."""

    realization: int
    point: Point
    seed: int


class Limits(NamedTuple):
    """When to give up a realization, and what to keep of it."""

    max_steps: int
    bound: float = math.inf
    """It is dropped once its score is certain to pass this."""
    snapshots: int = sys.maxsize
    """It is dropped after so many."""
    max_k: int | None = None
    """If larger cliques go uncounted, it has summaries and no score."""
    with_counts: bool = False
    with_summaries: bool = False


def needed_steps(outcome: Outcome) -> float:
    """Return a cautious guess at the steps that an unfinished realization needs."""
    if not outcome.snapshots:  # It has no score yet to fall back on, so it is judged leniently.
        return outcome.projected_steps
    steps = max(outcome.steps, 1)
    return float(steps * (outcome.projected_steps / steps) ** _STEEPENING)


@dataclass(frozen=True)
class Work:
    """What all the tasks of one model's fit share."""

    problem: Problem
    space: Space
    max_steps: int
    version: str = _core.__version__

    def __call__(self, jobs: Sequence[Job], limits: Limits) -> list[Outcome]:
        """Run some realizations."""
        require_version(self.version)
        models = {point: self.space.model(point) for point in {job.point for job in jobs}}
        nodes = self.problem.nodes[-1]
        recipes = {at: m.recipe(nodes) for at, m in models.items() if isinstance(m, GrowthModel)}
        if recipes:
            runs = [(recipes[job.point], job.seed) for job in jobs]
            rows = _core.score_models(self.problem, runs, limits, checkpoint)
        else:
            rows = [self._in_python(models[job.point], job.seed, limits) for job in jobs]
        snapshots = min(limits.snapshots, len(self.problem.nodes))
        summaries = self.problem.summaries(snapshots)
        for row in rows:
            links = row.pop("links")
            if limits.with_summaries and row["snapshots"] == snapshots:
                row["summaries"] = summaries.of(row["counts"], links)
            if not limits.with_counts:
                row["counts"] = None
        return [Outcome(**row) for row in rows]

    def _in_python(self, model: Model, seed: int, limits: Limits) -> dict[str, Any]:
        checkpoint()
        nodes, start = self.problem.nodes[-1], self.problem.graph
        given = len(start.edges) if start else 0
        max_edges = given + max(self.max_steps // _STEPS_PER_PYTHON_EDGE, nodes)
        try:
            edges = model.edges(nodes, seed, max_edges=max_edges, start=start)[given:]
        except LimitError:
            return {"status": OVER_LIMIT, "snapshots": 0, "steps": limits.max_steps, "links": None}
        [row] = _core.score_edges(self.problem, edges, limits, checkpoint)
        return row
