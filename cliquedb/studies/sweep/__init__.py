"""Measures a model over a grid of its parameters."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain, islice
from typing import TYPE_CHECKING, Any

from cliquedb.checks import whole_number
from cliquedb.errors import LimitError, ParameterError
from cliquedb.models import Model, ModelLike
from cliquedb.models.parameters import EDGE_LIMIT
from cliquedb.present.notebook import Displayed
from cliquedb.store import networks, sweeps
from cliquedb.store.comparisons import Readings
from cliquedb.store.connection import Store
from cliquedb.store.queries import Rows, fetch_frame, fetch_rows
from cliquedb.store.runs import record_run
from cliquedb.studies.executor import open_executor, run_all
from cliquedb.studies.generate import choose_seed, replicate_seeds
from cliquedb.studies.measures import left_out, names
from cliquedb.studies.measures.expected import expected
from cliquedb.studies.measures.replicates import measure_replicate, model_timeline
from cliquedb.studies.sweep import grid

if TYPE_CHECKING:
    import pandas as pd
    from rich.console import RenderableType

DEFAULT_REPLICATES = 19
DEFAULT_MAX_EDGES = 20_000_000
"""Lower than for one network, since every thread holds a replicate."""
MAX_GRAPHS = 1_000_000

_NODES_PER_TASK = 5_000
_ROWS = """
    select * exclude (measure_order, run_id) from sweep_results
    where run_id = ? order by measure_order, point
"""


@dataclass(frozen=True, repr=False)
class Sweep(Displayed):
    """A stored sweep, by name. It prints as the tables of ``cliquedb sweep``."""

    store: Store
    name: str

    def table(self) -> pd.DataFrame:
        """Return a row for each measure and point, as in `sweep_results`."""
        with self.store.reading() as connection:
            return fetch_frame(connection, _ROWS, [sweeps.run_of(connection, self.name)])

    def rows(self) -> Rows:
        """Return the same as plain Python values."""
        with self.store.reading() as connection:
            return fetch_rows(connection, _ROWS, [sweeps.run_of(connection, self.name)])

    def drop(self) -> None:
        """Remove it from the database."""
        with self.store.reading() as connection:
            sweeps.run_of(connection, self.name)  # An unknown name must not create the file.
        with self.store.writing() as connection:
            sweeps.remove(connection, self.name)

    def _summary(self) -> RenderableType:
        from cliquedb.present import sweeps

        return sweeps.summary(self.rows().records())


def sweep(
    store: Store,
    model: ModelLike,
    nodes: int | None,
    vary: Mapping[str, Any],
    measures: str | Iterable[str],
    *,
    fixed: Mapping[str, Any] | None = None,
    replicates: int | None = None,
    seed: int | None = None,
    name: str | None = None,
    replace: bool = False,
    max_edges: int | None = None,
    executor: Any = None,
    scheduler: str | None = None,
    **values: Any,
) -> Sweep:
    """Measure replicates of a model at every point of a grid, and store the results.

    Parameters
    ----------
    store : Store
    model : Model, str or function
        As for `Database.generate`. A model with its values supplies those that are not varied.
    nodes : int or None
        None if ``nodes`` is varied.
    vary : dict
        The values of each varied parameter: numbers, or text such as ``"0:1:0.05"`` (in steps) or
        ``"100:1e5:x10"`` (by a factor). For ``gnp`` and ``gnm``, ``mean_degree`` is a parameter.
    measures : list of str
        Such as ``giant_share``, ``mean_distance``, ``cliques_3`` or ``exponent_2``.
    fixed : dict, optional
        The parameters that stay fixed. Those whose names are free can be keywords, as `values`.
    replicates : int, optional
        At each point: by default 19.
    seed : int, optional
        By default one is drawn, and recorded.
    name : str, optional
        By default, the model's.
    replace : bool
        Overwrite a different sweep of that name.
    max_edges : int, optional
        A point with a larger replicate gets no values. The default is 20 million.
    executor, scheduler : optional
        A `concurrent.futures.Executor` or Dask client, or a Dask scheduler's address.
    """
    settings = grid.settings(model, nodes, vary, {**(fixed or {}), **values})
    wanted, family = names.checked(measures), settings[0].model.family
    if not family.grows and (moving := next(filter(names.needs_growth, wanted), None)):
        raise ParameterError(f"{family.name} does not grow, so it has no {moving}")
    seed = choose_seed(seed)
    count = whole_number("replicates", DEFAULT_REPLICATES if replicates is None else replicates, 1)
    if count * len(settings) > MAX_GRAPHS:
        raise LimitError(f"a sweep makes at most {MAX_GRAPHS:,} graphs: points times replicates")
    seeds = replicate_seeds(seed, count)
    limit = EDGE_LIMIT.check(DEFAULT_MAX_EDGES if max_edges is None else max_edges)
    parameters = _parameters(settings, wanted, count, limit)
    digest = hashlib.sha256(json.dumps([parameters, seed]).encode()).hexdigest()
    if name is not None:
        networks.check_name(name)
        if store.exists():
            with store.reading() as connection:
                sweeps.choose_name(connection, name, family.name, digest, replace)
    theories = [expected(setting.model, setting.nodes, wanted) for setting in settings]
    batches = [batch for setting in settings for batch in _batches(setting, seeds)]
    with open_executor(executor, scheduler, store.threads) as pool:
        work = partial(_measure_batch, wanted, limit)
        found = chain.from_iterable(run_all(pool, work, batches, f"Sweeping {family.name}"))
    points = [
        sweeps.Point(at.varied, at.nodes, at.model.values, theory, list(islice(found, count)))
        for at, theory in zip(settings, theories, strict=True)
    ]
    with store.writing() as connection:
        name = sweeps.choose_name(connection, name, family.name, digest, replace)
        run_id = record_run(connection, sweeps.NO_NETWORK, "sweep", parameters, digest, seed)
        sweeps.save(connection, run_id, name, family.name, points, seeds)
    return Sweep(store, name)


Batch = tuple[Model, int, Sequence[int]]
"""A model, its nodes and some seeds."""


def _batches(setting: grid.Setting, seeds: Sequence[int]) -> list[Batch]:
    size = max(_NODES_PER_TASK // max(setting.nodes, 100), 1)
    starts = range(0, len(seeds), size)
    return [(setting.model, setting.nodes, seeds[at : at + size]) for at in starts]


def _measure_batch(wanted: Sequence[str], max_edges: int, batch: Batch) -> list[Readings]:
    model, nodes, seeds = batch
    draw = partial(model_timeline, model, nodes, max_edges=max_edges)
    found = (measure_replicate(draw, seed, wanted, max_edges) for seed in seeds)
    return [Readings(readings.values) if readings else left_out(wanted) for readings in found]


def _parameters(
    settings: Sequence[grid.Setting], wanted: Sequence[str], replicates: int, max_edges: int
) -> dict[str, object]:
    """All but the seed that a sweep depends on."""
    first = settings[0]
    vary = {name: list(dict.fromkeys(at.varied[name] for at in settings)) for name in first.varied}
    return {
        "first_point": first.model._provenance() | {"nodes": first.nodes},
        "vary": vary,
        "measures": wanted,
        "replicates": replicates,
        "max_edges": max_edges,
    }
