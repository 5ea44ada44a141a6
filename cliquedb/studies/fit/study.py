"""One call of `Network.fit`: checks its options, fits each model, and reads what was found."""

import dataclasses
import json
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from cliquedb.checks import listed, thread_count, whole_number
from cliquedb.errors import ParameterError
from cliquedb.executor import open_executor
from cliquedb.models import Model, ModelLike
from cliquedb.store import fits
from cliquedb.store.connection import Connection, Store
from cliquedb.store.queries import Rows, fetch_rows
from cliquedb.studies import kronecker
from cliquedb.studies.fit import defaults, driver
from cliquedb.studies.fit import holdout as held_out
from cliquedb.studies.fit.problem import Problem, read_problem
from cliquedb.studies.fit.settings import Settings
from cliquedb.studies.fit.space import Point, Space
from cliquedb.studies.kronecker import Initiator


@dataclass(frozen=True)
class Study:
    """The models that one call fitted to a network."""

    store: Store
    name: str
    id: int | None = None
    problem: Problem | None = None
    spaces: Mapping[str, Space] = field(compare=False, default_factory=dict)
    kronecker: Initiator | None = None

    def read[T](
        self, fetch: Callable[[Connection, str, list[object]], T], query: str, *more: object
    ) -> T:
        """Run one of the queries in `cliquedb.store.fits`."""
        with self.store.reading() as connection:
            if self.id is not None:
                fits.require_study(connection, self.name, self.id)
            return fetch(connection, query, [self.id, *more])

    def rows(self, table: str) -> Rows:
        """Return one of its tables, by name."""
        return self.read(fetch_rows, fits.TABLES[table])

    def model(self, row: Mapping[str, Any]) -> Model:
        """Return the model of a row that has its name and parameters."""
        space, point = self.located(row)
        return space.model(point)

    def located(self, row: Mapping[str, Any]) -> tuple[Space, Point]:
        """Return the space and the point of such a row."""
        space, values = self.spaces[row["model"]], json.loads(row["parameters"])
        return space, tuple(values[parameter.name] for parameter in space.parameters)


def fit(
    store: Store,
    name: str,
    models: ModelLike | Iterable[ModelLike] | None = None,
    *,
    min_nodes: int | None = None,
    max_nodes: int | None = None,
    start_nodes: int | None = None,
    holdout: float | None = None,
    directed: bool = False,
    threads: int | None = None,
    executor: Any = None,
    scheduler: str | None = None,
    **options: Any,
) -> Study:
    """Fit models to a network, as `Network.fit` describes. `options` are its `Settings`."""
    settings = Settings.checked(**options)
    limits = {"min_nodes": min_nodes, "max_nodes": max_nodes, "start_nodes": start_nodes}
    sizes = {key: whole_number(key, n, 1, 2**62) for key, n in limits.items() if n is not None}
    if models is None:
        models = defaults.PAPER_MODELS if settings.search == "grid" else defaults.MODELS
    growing, with_kronecker = kronecker.set_apart(listed(models))
    if directed and not with_kronecker:
        raise ParameterError("directed applies only to --models kronecker")
    if with_kronecker and not growing and (sizes or holdout is not None):
        raise ParameterError(
            f"{next(iter(sizes), 'holdout')} applies only to growth models: a Kronecker graph "
            "is fitted to the whole network"
        )
    spaces = [Space.of(model) for model in growing]
    fit, threads = Study(store, name), thread_count(threads) or store.threads
    if spaces or not with_kronecker:
        if holdout is None:
            record, problem = read_problem(store, name, settings.score, **sizes)
        else:
            record, problem, later = held_out.split(store, name, holdout, settings.score, sizes)
        spaces = [space.following(*problem.schedule) for space in spaces]
        with open_executor(executor, scheduler, threads) as pool:
            study = driver.fit(store, record, problem, spaces, settings, pool)
            fit = Study(store, name, study, problem, {space.name: space for space in spaces})
            if holdout is not None:
                ranking = fit.rows("ranking").records()
                fitted = {row["run_id"]: fit.located(row) for row in ranking}
                held_out.score(store, record, study, later, fitted, settings, pool)
    if with_kronecker:
        found = kronecker.fit_kronecker(store, name, directed=directed, seed=settings.seed)
        fit = dataclasses.replace(fit, kronecker=found)
    return fit
