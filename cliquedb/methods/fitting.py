"""Fits and ranks growth models."""

from __future__ import annotations

import dataclasses
import json
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, TypeVar, cast

from cliquedb.checks import listed, thread_count, whole_number
from cliquedb.errors import ParameterError, StoreError
from cliquedb.methods.base import StoredNetwork
from cliquedb.present.notebook import Displayed
from cliquedb.store import loading, networks
from cliquedb.store.connection import Connection
from cliquedb.store.queries import Rows, fetch_frame, fetch_rows
from cliquedb.store.timeline import arrange

if TYPE_CHECKING:
    import pandas as pd
    from rich.console import RenderableType

    from cliquedb.models import Model, ModelLike
    from cliquedb.network import Network
    from cliquedb.studies.fit.problem import Problem
    from cliquedb.studies.fit.space import Space
    from cliquedb.studies.kronecker import KroneckerFit

T = TypeVar("T")

PAPER_MODELS = ("copying", "lpam", "forest-fire")

_VIEWS = {
    "ranking": ("run_ranking", "rank"),
    "ranges": ("run_ranges", "model, position"),
    "finalists": ("run_finalists", "model, mean_kl, parameters"),
    "measures": ("run_fit_measures", "model, measure, k"),
    "realizations": ("run_realizations", "model, realization"),
    "holdout": ("run_holdout", "projected, model"),
}


@dataclass(frozen=True, repr=False)
class Fit(Displayed):
    """The models of one call of `Network.fit`. Printing it gives the command's summary.

    Attributes
    ----------
    kronecker : KroneckerFit or None
        The Kronecker initiator, if one was asked for. It stands apart from the tables.
    """

    network: StoredNetwork
    study: int | None = None
    problem: Problem | None = None
    spaces: Mapping[str, Space] = field(compare=False, default_factory=dict)
    kronecker: KroneckerFit | None = None

    @property
    def ranking(self) -> pd.DataFrame:
        """A row for each model, best first, as in `model_ranking`."""
        return self._read(fetch_frame, "ranking")

    @property
    def ranges(self) -> pd.DataFrame:
        """Each parameter's estimate and plausible range, as in `model_ranges`."""
        return self._read(fetch_frame, "ranges")

    @property
    def finalists(self) -> pd.DataFrame:
        """The points that were rescored on fresh seeds, as in `model_finalists`."""
        return self._read(fetch_frame, "finalists")

    @property
    def measures(self) -> pd.DataFrame:
        """Each model's exponents, clique sizes and edges by the data's, as in `model_measures`."""
        return self._read(fetch_frame, "measures")

    @property
    def realizations(self) -> pd.DataFrame:
        """Every realization, with its seed, status and scores, as in `model_realizations`."""
        return self._read(fetch_frame, "realizations")

    @property
    def holdout(self) -> pd.DataFrame:
        """Each model's score on the held-out snapshots, best first, as in `model_holdout`."""
        return self._read(fetch_frame, "holdout")

    def rows(self, table: str) -> Rows:
        """Return one of the tables above, by name, without pandas."""
        return self._read(fetch_rows, table)

    def model(self, model: str | None = None) -> Model:
        """Return a model with its fitted values: the one named, or else the first in rank."""
        if self.kronecker and (model == "kronecker" or not (model or self.spaces)):
            return self.kronecker.model
        row = self._ranked(model)
        return self._model_at(row["model"], row["parameters"])

    def realization(
        self,
        model: str | None = None,
        realization: int | None = None,
        *,
        name: str | None = None,
        replace: bool = False,
    ) -> Network:
        """Regrow a realization from its seed, and store it as a network.

        Parameters
        ----------
        model : str, optional
            By default, the first in rank.
        realization : int, optional
            Its number in `realizations`. By default, the one with the best score.
        name : str, optional
            By default, one made of the network's name, the model, the run and that number.
        replace : bool
            Overwrite a different network of that name.
        """
        ranked = self._ranked(model)
        number = ranked["best_realization"] if realization is None else realization
        number = whole_number("realization", number, 0, ranked["realizations"] - 1)
        where = f"run_id = {ranked['run_id']:d} and realization = {number:d}"
        [row] = self._read(fetch_rows, "realizations", where).records()
        if name is None:
            name = f"{self.network.name}-{row['model']}-{row['run_id']}-{number}"
        networks.check_name(name)
        grown = self._model_at(row["model"], row["parameters"])
        assert self.problem is not None  # A model was ranked.
        events = grown.events(self.problem.nodes[-1], row["seed"], start=self.problem.graph)
        store = self.network.store
        content = arrange(events, store.threads)
        with store.writing() as connection:
            loaded = loading.save(
                connection, name, content, replace=replace, run_kind="generate", seed=row["seed"]
            )
        return cast("Network", type(self.network)(store, name, loaded))

    def _model_at(self, model: str, parameters: str) -> Model:
        space, values = self.spaces[model], json.loads(parameters)
        return space.model(tuple(values[parameter.name] for parameter in space.parameters))

    def _ranked(self, model: str | None) -> dict[str, Any]:
        for row in self.rows("ranking").records():
            if model in (None, row["model"]):
                return row
        if self.kronecker and model in (None, "kronecker"):
            raise ParameterError("a Kronecker fit has no realizations. Generate from its model.")
        names = [*self.spaces, *["kronecker"] * bool(self.kronecker)]
        raise ParameterError(f"this fit has {', '.join(names)}, and no model {model!r}")

    def _read(
        self, fetch: Callable[[Connection, str, list[object]], T], table: str, where: str = "true"
    ) -> T:
        view, order = _VIEWS[table]
        query = f"""
            select * exclude (study, shown) from {view} where study = ? and {where} order by {order}
        """
        with self.network.store.reading() as connection:
            found = connection.execute("from fit_studies where study = ?", [self.study]).fetchall()
            if self.spaces and not found:
                raise StoreError(f"{self.network.name} has changed since this fit. Fit it again.")
            return fetch(connection, query, [self.study])

    def _summary(self) -> RenderableType:
        from cliquedb.present import fitting

        return fitting.summary(self.rows, vars(self.kronecker) if self.kronecker else None)


class NetworkFits(StoredNetwork):
    """The methods that fit models to a network."""

    def fit(
        self,
        models: ModelLike | Iterable[ModelLike] | None = None,
        *,
        search: Literal["adaptive", "grid"] = "adaptive",
        score: Literal["kl", "counts"] = "kl",
        seed: int = 0,
        min_nodes: int | None = None,
        max_nodes: int | None = None,
        start_nodes: int | None = None,
        holdout: float | None = None,
        directed: bool = False,
        effort: float | None = None,
        step: float | None = None,
        replicates: int | None = None,
        drop: bool = True,
        keep: int | None = None,
        fresh: int | None = None,
        max_steps: int | None = None,
        threads: int | None = None,
        executor: Any = None,
        scheduler: str | None = None,
    ) -> Fit:
        """Fit growth models to the clique counts of the snapshots, and rank them.

        It saves as it goes, so the same call resumes an interrupted fit.

        Parameters
        ----------
        models : model or list of models, optional
            Names, classes, functions or ``"file.py:function"``. A model with its values chosen
            keeps those that are not fitted. By default: copying, LPAM and Forest Fire.
            ``"kronecker"`` is fitted to the final graph by likelihood, and is not ranked.
        search : {"adaptive", "grid"}
            Minimise the expected score, or follow the paper's protocol.
        score : {"kl", "counts"}
            The paper's score, which sees the shape of the distribution of clique sizes, or the
            root mean square difference of ln(1 + count).
        seed : int
            The result depends on this, and not on threads, workers or interruptions.
        min_nodes, max_nodes : int, optional
            Use only the snapshots with this many nodes.
        start_nodes : int, optional
            Grow models from the network's last snapshot of at most this size, not from one node.
        holdout : float, optional
            Keep this last share of the snapshots from the fit, and then score the fitted models on
            them. With `start_nodes`, they grow from the last fitted snapshot for that.
        directed : bool
            Fit the Kronecker initiator to the arcs as the rows gave them.
        effort : float, default 1
            Scales the number of realizations in an adaptive search.
        step : float, default 0.01
            The grid's spacing, as a share of each parameter's range.
        replicates : int, default 5
            The realizations at each point of the grid.
        drop : bool
            If false, finish even the grid's realizations that cannot be among those kept.
        keep : int, default 30
            How many of the best realizations to keep. They give the plausible ranges.
        fresh : int, default 40
            The realizations that score each fitted model, or fewer if they are costly and agree
            closely. A finalist gets about a quarter as many.
        max_steps : int, optional
            The work limit for one of those; a realization in the search gets a 32nd. By
            default, 4,000 for each node and edge of the data, and at least 400 million.
        threads : int, optional
            By default, as many as the database was opened with.
        executor : concurrent.futures.Executor or distributed.Client, optional
            Where to run the realizations, if not on local threads.
        scheduler : str, optional
            Or the address of a Dask scheduler.

        References
        ----------
        .. [1] Pi, Burghardt, Percus and Lerman, "Clique Densification in Networks",
           arXiv 2304.03479.
        """
        from cliquedb.studies import holdout as held_out
        from cliquedb.studies import kronecker
        from cliquedb.studies.executor import open_executor
        from cliquedb.studies.fit import driver
        from cliquedb.studies.fit.problem import read_problem
        from cliquedb.studies.fit.settings import Settings
        from cliquedb.studies.fit.space import Space

        settings = Settings.checked(
            search=search,
            score=score,
            seed=seed,
            effort=effort,
            step=step,
            replicates=replicates,
            drop=drop,
            keep=keep,
            fresh=fresh,
            max_steps=max_steps,
        )
        limits = {"min_nodes": min_nodes, "max_nodes": max_nodes, "start_nodes": start_nodes}
        sizes = {key: whole_number(key, n, 1, 2**62) for key, n in limits.items() if n is not None}
        growing, with_kronecker = kronecker.set_apart(
            listed(PAPER_MODELS if models is None else models)
        )
        if directed and not with_kronecker:
            raise ParameterError("directed applies only to --models kronecker")
        if with_kronecker and not growing and (sizes or holdout is not None):
            raise ParameterError(
                f"{next(iter(sizes), 'holdout')} applies only to growth models: a Kronecker graph "
                "is fitted to the whole network"
            )
        spaces = [Space.of(model) for model in growing]
        fit, store, threads = Fit(self), self.store, thread_count(threads) or self.store.threads
        if spaces or not with_kronecker:
            if holdout is None:
                record, problem = read_problem(store, self.name, settings.score, **sizes)
            else:
                record, problem, later = held_out.split(
                    store, self.name, holdout, settings.score, sizes
                )
            with open_executor(executor, scheduler, threads) as pool:
                study = driver.fit(store, record, problem, spaces, settings, pool)
                fit = Fit(self, study, problem, {space.name: space for space in spaces})
                if holdout is not None:
                    ranking = fit.rows("ranking").records()
                    fitted = {row["run_id"]: fit.model(row["model"]) for row in ranking}
                    held_out.score(store, record, study, later, fitted, settings, pool)
        if with_kronecker:
            found = kronecker.fit_kronecker(store, self.name, directed=directed, seed=settings.seed)
            fit = dataclasses.replace(fit, kronecker=found)
        return fit
