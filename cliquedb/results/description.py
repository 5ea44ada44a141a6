"""The measures of a network's structure, and of how its links formed."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from cliquedb.present import describing, mechanisms
from cliquedb.present.document import Document
from cliquedb.results.displayed import Displayed
from cliquedb.store import descriptions
from cliquedb.store.descriptions import DISTRIBUTIONS, MECHANISMS, PROPERTIES
from cliquedb.store.queries import Rows
from cliquedb.store.runs import Run

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, repr=False)
class Description(Displayed):
    """The measures of one snapshot or several. Printing it gives the command's summary."""

    run: Run
    _scalars: str = PROPERTIES

    @property
    def values(self) -> dict[str, Any]:
        """The last snapshot's row of `network_properties`."""
        return self.run.rows(self._scalars).records()[-1]

    def properties(self) -> pd.DataFrame:
        """Return a row for each snapshot, as in `network_properties`."""
        return self.run.frame(self._scalars)

    def degree_distribution(self) -> pd.DataFrame:
        """Return the nodes of each degree: in and out too, if directed."""
        return self.run.frame(DISTRIBUTIONS["degree_distribution"])

    def degree_fits(self) -> pd.DataFrame:
        """Return the power law of the degrees' tail, with its size and how well it fits."""
        return self.run.frame(DISTRIBUTIONS["degree_fits"])

    def distance_histogram(self) -> pd.DataFrame:
        """Return the pairs of nodes at each distance."""
        return self.run.frame(DISTRIBUTIONS["distance_histogram"])

    def clustering_by_degree(self) -> pd.DataFrame:
        """Return C(k), the mean clustering of the nodes of each degree."""
        return self.run.frame(DISTRIBUTIONS["clustering_by_degree"])

    def component_sizes(self) -> pd.DataFrame:
        """Return the components of each size: weak, and if directed also strong."""
        return self.run.frame(DISTRIBUTIONS["component_sizes"])

    def node_clustering(self) -> pd.DataFrame:
        """Return each node's degree, triangles and clustering in the last snapshot."""
        return self.run.frame(descriptions.NODE_CLUSTERING)

    def rows(self, distributions: bool = False) -> dict[str, Rows]:
        """Return the properties without pandas, and if asked the distributions, by view."""
        more = DISTRIBUTIONS if distributions else {}
        return descriptions.read(self.run, {"properties": self._scalars, **more})

    def document(self) -> Document:
        return describing.summary(self.rows(distributions=True))


@dataclass(frozen=True, repr=False)
class Mechanisms(Displayed):
    """How a network's links formed. Printing it gives the command's summary."""

    run: Run

    @property
    def values(self) -> dict[str, Any]:
        """Its row of `growth_mechanisms`."""
        return self.run.rows(MECHANISMS["totals"]).records()[0]

    def by_snapshot(self) -> pd.DataFrame:
        """Return a row for the edges between each snapshot and the one before."""
        return self.run.frame(MECHANISMS["snapshots"])

    def link_distances(self) -> pd.DataFrame:
        """Return the share of links, and of random pairs, at each distance."""
        return self.run.frame(MECHANISMS["link_distances"])

    def rows(self) -> dict[str, Rows]:
        """Return all three without pandas."""
        return descriptions.read(self.run, MECHANISMS)

    def document(self) -> Document:
        assert self.run.record is not None
        return mechanisms.summary(self.run.record, self.rows())
