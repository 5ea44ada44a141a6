"""Growth models, fitted and ranked."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from cliquedb.checks import whole_number
from cliquedb.errors import ParameterError
from cliquedb.models import Model
from cliquedb.present import fitting, kronecker
from cliquedb.present.document import Document
from cliquedb.results.displayed import Displayed
from cliquedb.store import fits, networks
from cliquedb.store.loading import Loaded
from cliquedb.store.queries import Rows, fetch_frame, fetch_rows
from cliquedb.studies import load
from cliquedb.studies.fit.study import Study
from cliquedb.studies.kronecker import Initiator
from cliquedb.timeline import arrange

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, repr=False)
class KroneckerFit(Displayed, Initiator):
    """A row of the view `kronecker_fits`. Printing it gives the command's summary."""

    def document(self) -> Document:
        return kronecker.summary(self)


@dataclass(frozen=True, repr=False)
class Fit[NetworkT](Displayed):
    """The models of one call of `Network.fit`. Printing it gives the command's summary."""

    study: Study
    _as_network: Callable[[Loaded], NetworkT]

    @property
    def kronecker(self) -> KroneckerFit | None:
        """The Kronecker initiator, if one was asked for. It stands apart from the tables."""
        return KroneckerFit(**vars(self.study.kronecker)) if self.study.kronecker else None

    @property
    def ranking(self) -> pd.DataFrame:
        """A row for each model, best first, as in `model_ranking`."""
        return self.study.read(fetch_frame, fits.TABLES["ranking"])

    @property
    def ranges(self) -> pd.DataFrame:
        """Each parameter's estimate and plausible range, as in `model_ranges`."""
        return self.study.read(fetch_frame, fits.TABLES["ranges"])

    @property
    def finalists(self) -> pd.DataFrame:
        """The points that a grid search rescored on fresh seeds, as in `model_finalists`."""
        return self.study.read(fetch_frame, fits.TABLES["finalists"])

    @property
    def measures(self) -> pd.DataFrame:
        """Each model's exponents, clique sizes and edges by the data's, as in `model_measures`."""
        return self.study.read(fetch_frame, fits.TABLES["measures"])

    @property
    def checks(self) -> pd.DataFrame:
        """Each summary of the data's history beside each model's, as in `model_checks`."""
        return self.study.read(fetch_frame, fits.TABLES["checks"])

    @property
    def realizations(self) -> pd.DataFrame:
        """Every realization, with its seed, status and scores, as in `model_realizations`."""
        return self.study.read(fetch_frame, fits.TABLES["realizations"])

    @property
    def holdout(self) -> pd.DataFrame:
        """Each model's score on the held-out snapshots, best first, as in `model_holdout`."""
        return self.study.read(fetch_frame, fits.TABLES["holdout"])

    def rows(self, table: str) -> Rows:
        """Return one of the tables above, by name, without pandas."""
        return self.study.rows(table)

    def model(self, model: str | None = None) -> Model:
        """Return a model with its fitted values: the one named, or else the first in rank."""
        if self.kronecker and (model == "kronecker" or not (model or self.study.spaces)):
            return self.kronecker.model
        return self.study.model(self._ranked(model))

    def realization(
        self,
        model: str | None = None,
        realization: int | None = None,
        *,
        name: str | None = None,
        replace: bool = False,
    ) -> NetworkT:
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
        study = self.study
        [row] = study.read(fetch_rows, fits.REALIZATION, ranked["run_id"], number).records()
        if name is None:
            name = f"{study.name}-{row['model']}-{row['run_id']}-{number}"
        networks.check_name(name)
        assert study.problem is not None  # A model was ranked.
        nodes, seed = study.problem.nodes[-1], row["seed"]
        events = study.model(row).events(nodes, seed, start=study.problem.graph)
        content = arrange(events, study.store.threads)
        loaded = load.save(study.store, name, content, replace, run_kind="generate", seed=seed)
        return self._as_network(loaded)

    def _ranked(self, model: str | None) -> dict[str, Any]:
        for row in self.rows("ranking").records():
            if model in (None, row["model"]):
                return row
        if self.kronecker and model in (None, "kronecker"):
            raise ParameterError("a Kronecker fit has no realizations. Generate from its model.")
        names = [*self.study.spaces, *["kronecker"] * bool(self.kronecker)]
        raise ParameterError(f"this fit has {', '.join(names)}, and no model {model!r}")

    def document(self) -> Document:
        return fitting.summary(self.rows, self.kronecker)
