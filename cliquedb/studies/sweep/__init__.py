"""Measures a model over a grid of its parameters."""

import hashlib
import json
import secrets
from collections.abc import Sequence
from typing import Any

from cliquedb.analysis import properties
from cliquedb.analysis.measure import Graph
from cliquedb.checks import whole_number
from cliquedb.errors import LimitError, ParameterError
from cliquedb.executor import open_executor
from cliquedb.measured import Measured
from cliquedb.models import nulls
from cliquedb.models.parameters import EDGE_LIMIT
from cliquedb.store import networks, sweeps
from cliquedb.store.connection import Store
from cliquedb.store.runs import NO_NETWORK, Run, record_run
from cliquedb.studies.expected import expected
from cliquedb.studies.replicates import Measuring, choose_seed, replicate, replicate_seeds
from cliquedb.studies.sweep import points
from cliquedb.timeline import Timeline

MAX_GRAPHS = 1_000_000


def sweep(
    store: Store,
    grid: Sequence[points.Setting],
    measures: object,
    replicates: int,
    seed: int | None,
    name: str | None,
    replace: bool,
    max_edges: int,
    executor: Any,
    scheduler: str | None,
) -> tuple[str, Run]:
    """Store a sweep, and return its name and its run. The options are as for `Database.sweep`."""
    wanted, family = properties.choose(measures), grid[0].model.family
    if not family.grows and (moving := [each.name for each in wanted if each.needs_times]):
        raise ParameterError(f"{family.name} does not grow, so it has no {moving[0]}")
    seed, count = choose_seed(seed), whole_number("replicates", replicates, 1)
    if count * len(grid) > MAX_GRAPHS:
        raise LimitError(f"a sweep makes at most {MAX_GRAPHS:,} graphs: points times replicates")
    seeds, limit = replicate_seeds(seed, count), EDGE_LIMIT.check(max_edges)
    parameters = _parameters(grid, [each.name for each in wanted], count, limit)
    digest = hashlib.sha256(json.dumps([parameters, seed]).encode()).hexdigest()
    if not all(properties.find(each.name) for each in wanted):
        digest = secrets.token_hex(32)  # A user's function may have changed under its name.
    if name is not None:
        networks.check_name(name)
        if store.exists():
            with store.reading() as connection:
                sweeps.choose_name(connection, name, family.name, digest, replace)

    theories = [expected(at.model, at.nodes, wanted) for at in grid]
    works = [_Values(nulls.Generated(at.model, at.nodes, limit), wanted, limit) for at in grid]
    with open_executor(executor, scheduler, store.threads) as pool:
        sized = [(work, at.nodes) for work, at in zip(works, grid, strict=True)]
        found = replicate(pool, sized, seeds, f"Sweeping {family.name}")
    measured = [
        sweeps.Point(
            at.varied, at.nodes, at.model.values, theory, [each or work.left_out() for each in own]
        )
        for at, theory, work, own in zip(grid, theories, works, found, strict=True)
    ]
    with store.writing() as connection:
        name = sweeps.choose_name(connection, name, family.name, digest, replace)
        run_id = record_run(connection, NO_NETWORK, "sweep", parameters, digest, seed)
        sweeps.save(connection, run := Run(store, None, run_id), name, family.name, measured, seeds)
    return name, run


class _Values(Measuring):
    def take(self, graph: Graph, timeline: Timeline) -> Measured:
        """A sweep has no use for the distributions."""
        found = super().take(graph, timeline)
        return Measured(found.values, inexact=found.inexact)


def _parameters(
    grid: Sequence[points.Setting], wanted: Sequence[str], replicates: int, max_edges: int
) -> dict[str, object]:
    """All but the seed that a sweep depends on."""
    first = grid[0]
    vary = {name: list(dict.fromkeys(at.varied[name] for at in grid)) for name in first.varied}
    return {
        "first_point": first.model._provenance() | {"nodes": first.nodes},
        "vary": vary,
        "measures": wanted,
        "replicates": replicates,
        "max_edges": max_edges,
    }
