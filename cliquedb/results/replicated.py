"""The results that rest on replicates: comparisons, sweeps and ensembles."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from cliquedb.present import comparing, ensembles, sweeps
from cliquedb.present.document import Document
from cliquedb.results.displayed import Displayed
from cliquedb.store import comparisons
from cliquedb.store import ensembles as stored_ensembles
from cliquedb.store import sweeps as stored_sweeps
from cliquedb.store.connection import Store
from cliquedb.store.queries import Rows
from cliquedb.store.runs import Run

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, repr=False)
class Comparison(Displayed):
    """A network beside models. Printing it gives the command's summary."""

    run: Run
    full: bool = False
    """Whether its summary has the table of every model and measure."""

    def excess(self) -> pd.DataFrame:
        """Return the cliques beside those of ``rewired-growth``, as in `clique_excess`."""
        return self.run.frame(comparisons.EXCESS)

    def table(self) -> pd.DataFrame:
        """Return a row for each model and measure, as in `model_comparison`."""
        return self.run.frame(comparisons.ROWS)

    def rows(self) -> Rows:
        """Return the same as plain Python values."""
        return self.run.rows(comparisons.ROWS)

    def document(self, width: int = 80) -> Document:
        excess = self.run.rows(comparisons.EXCESS).records()
        return comparing.summary(self.rows().records(), excess, self.full, width)


@dataclass(frozen=True, repr=False)
class Sweep(Displayed):
    """A model over a grid. Printing it gives the command's summary."""

    name: str
    run: Run

    def table(self) -> pd.DataFrame:
        """Return a row for each measure and point, as in `sweep_results`."""
        return self.run.frame(stored_sweeps.ROWS)

    def rows(self) -> Rows:
        """Return the same as plain Python values."""
        return self.run.rows(stored_sweeps.ROWS)

    def drop(self) -> None:
        """Remove it from the database."""
        stored_sweeps.drop(self.run.store, self.name)

    def document(self) -> Document:
        return sweeps.summary(self.rows().records())


@dataclass(frozen=True, repr=False)
class Ensemble(Displayed):
    """Replicates of one model, stored as the networks ``NAME/1``, ``NAME/2`` and so on."""

    store: Store
    name: str

    def members(self) -> pd.DataFrame:
        """Return each member's name, size and seed, as in `ensemble_members`."""
        return self._frame("ensemble_members")

    def clique_counts(self) -> pd.DataFrame:
        """Return the mean and range of each count, as in `ensemble_growth`."""
        return self._frame("ensemble_growth")

    def exponents(self) -> pd.DataFrame:
        """Return the mean and range of each exponent, as in `ensemble_exponents`."""
        return self._frame("ensemble_exponents")

    def final_rows(self) -> Rows:
        """Return, for each k, the counts at full size and the exponent."""
        with self.store.reading() as connection:
            return stored_ensembles.final_rows(connection, self.name)

    def document(self) -> Document:
        with self.store.reading() as connection:
            members = len(stored_ensembles.members(connection, self.name))
            return ensembles.summary(self.name, members, self.final_rows().records())

    def _frame(self, view: str) -> pd.DataFrame:
        with self.store.reading() as connection:
            return stored_ensembles.frame(connection, view, self.name)
