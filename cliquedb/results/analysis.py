"""The clique counts and exponents of a network."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from cliquedb.present import scaling
from cliquedb.present.document import Document
from cliquedb.results.displayed import Displayed
from cliquedb.store import analyses
from cliquedb.store.queries import Rows
from cliquedb.store.runs import Run

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, repr=False)
class Analysis[NetworkT](Displayed):
    """The clique counts and exponents of one run. Printing it gives the command's summary."""

    network: NetworkT
    run: Run

    def findings(self) -> analyses.Findings:
        """Return what the summary rests on, as plain values."""
        return analyses.read_findings(self.run)

    def clique_counts(self) -> pd.DataFrame:
        """Return this run's rows of `Network.clique_counts`."""
        return analyses.count_frame(self.run)

    def count_rows(self) -> Rows:
        """Return the same counts without pandas."""
        return analyses.count_rows(self.run)

    def exponents(self) -> pd.DataFrame:
        """Return this run's rows of `Network.exponents`."""
        return self.run.frame(analyses.EXPONENTS)

    def edge_exponents(self) -> pd.DataFrame:
        """Return each size's slope of ln(cliques) on ln(edges), as in `edge_exponents`."""
        return self.run.frame(analyses.EDGE_EXPONENTS)

    def envelope(self) -> pd.DataFrame:
        """Return this run's row of `Network.envelope`."""
        return self.run.frame(analyses.ENVELOPE)

    def clique_summary(self) -> pd.DataFrame:
        """Return this run's rows of `Network.clique_summary`."""
        return self.run.frame(analyses.SNAPSHOTS)

    def document(self) -> Document:
        return scaling.summary(self.findings())
