"""Degrees, distances, clustering, components, expansion and the mechanisms of growth."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import TYPE_CHECKING, Any, TypeVar, Unpack

from cliquedb.analysis import mechanisms
from cliquedb.analysis.properties import Settings, stored
from cliquedb.analysis.properties.stored import Cut
from cliquedb.analysis.schedules import Schedule, ScheduleOptions
from cliquedb.methods.base import StoredNetwork, StoredSnapshot
from cliquedb.present.notebook import Displayed
from cliquedb.readers.names import node_text
from cliquedb.store import properties
from cliquedb.store.connection import Connection, Store
from cliquedb.store.mechanisms import HISTOGRAM, INTERVALS, TOTALS
from cliquedb.store.networks import Record
from cliquedb.store.queries import Rows, fetch_frame, fetch_rows

if TYPE_CHECKING:
    import pandas as pd
    from rich.console import RenderableType

T = TypeVar("T")


@dataclass(frozen=True, repr=False)
class _Run(Displayed):
    store: Store
    record: Record
    run_id: int

    def _fetch(self, fetch: Callable[[Connection, str, list[int]], T], *queries: str) -> list[T]:
        with self.store.reading() as connection:
            properties.require_run(connection, self.record.name, self.run_id)
            return [fetch(connection, query, [self.run_id]) for query in queries]

    def _frame(self, query: str) -> pd.DataFrame:
        return self._fetch(fetch_frame, query)[0]


class Description(_Run):
    """The measures of one snapshot or several. Printing it gives the command's summary."""

    @property
    def values(self) -> dict[str, Any]:
        """The last snapshot's row of `network_properties`."""
        return self.rows()["properties"].records()[-1]

    def properties(self) -> pd.DataFrame:
        """Return a row for each snapshot, as in `network_properties`."""
        return self._frame(properties.PROPERTIES)

    def degree_distribution(self) -> pd.DataFrame:
        """Return the nodes of each degree: in and out too, if directed."""
        return self._frame(properties.distribution_query("degree_distribution"))

    def degree_fits(self) -> pd.DataFrame:
        """Return the power law of the degrees' tail, with its size and how well it fits."""
        return self._frame(properties.distribution_query("degree_fits"))

    def distance_histogram(self) -> pd.DataFrame:
        """Return the pairs of nodes at each distance."""
        return self._frame(properties.distribution_query("distance_histogram"))

    def clustering_by_degree(self) -> pd.DataFrame:
        """Return C(k), the mean clustering of the nodes of each degree."""
        return self._frame(properties.distribution_query("clustering_by_degree"))

    def component_sizes(self) -> pd.DataFrame:
        """Return the components of each size: weak, and if directed also strong."""
        return self._frame(properties.distribution_query("component_sizes"))

    def node_clustering(self) -> pd.DataFrame:
        """Return each node's degree, triangles and clustering in the last snapshot."""
        return self._frame(properties.NODE_CLUSTERING)

    def rows(self, distributions: bool = False) -> dict[str, Rows]:
        """Return the properties without pandas, and if asked the distributions, by view."""
        views = [view for view in properties.DISTRIBUTIONS if view != "node_clustering"]
        queries = {"properties": properties.PROPERTIES}
        queries |= {view: properties.distribution_query(view) for view in views if distributions}
        return dict(zip(queries, self._fetch(fetch_rows, *queries.values()), strict=True))

    def _summary(self) -> RenderableType:
        from cliquedb.present import properties

        return properties.summary(self.record, self.rows(distributions=True))


class Mechanisms(_Run):
    """How a network's links formed. Printing it gives the command's summary."""

    @property
    def values(self) -> dict[str, Any]:
        """Its row of `growth_mechanisms`."""
        return self._fetch(fetch_rows, TOTALS)[0].records()[0]

    def by_snapshot(self) -> pd.DataFrame:
        """Return a row for the edges between each snapshot and the one before."""
        return self._frame(INTERVALS)

    def link_distances(self) -> pd.DataFrame:
        """Return the share of links, and of random pairs, at each distance."""
        return self._frame(HISTOGRAM)

    def rows(self) -> dict[str, Rows]:
        """Return all three without pandas."""
        found = self._fetch(fetch_rows, TOTALS, INTERVALS, HISTOGRAM)
        return dict(zip(("totals", "snapshots", "link_distances"), found, strict=True))

    def _summary(self) -> RenderableType:
        from cliquedb.present import mechanisms

        return mechanisms.summary(self.record, self.rows())


class _Paths(ABC):
    """Shortest paths, in a network or a snapshot."""

    store: Store

    @abstractmethod
    def _extent(self) -> tuple[Record, Cut]: ...

    def path(self, source: object, target: object, *, directed: bool = False) -> list[str] | None:
        """Return the names along a shortest path, with both its ends, or None if there is none.

        Parameters
        ----------
        source, target : str or number
            The nodes' names.
        directed : bool, optional
            Follow each event only from its source to its target.
        """
        ends = node_text(source), node_text(target)
        with self.store.reading():
            return stored.shortest_path(self.store, *self._extent(), *ends, bool(directed))

    def distance(self, source: object, target: object, *, directed: bool = False) -> int | None:
        """Return the number of edges on that `path`, or None if there is none."""
        path = self.path(source, target, directed=directed)
        return None if path is None else len(path) - 1


class NetworkMeasures(StoredNetwork, _Paths):
    """The methods that measure a network."""

    @abstractmethod
    def at(self) -> StoredSnapshot:
        """Return the whole network."""

    @abstractmethod
    def snapshots(self, **schedule: Unpack[ScheduleOptions]) -> Iterator[StoredSnapshot]:
        """Yield the snapshots of a schedule."""

    def describe(
        self,
        *,
        directed: bool = False,
        all_snapshots: bool = False,
        exact: bool = False,
        seed: int = 0,
        threads: int | None = None,
        **schedule: Unpack[ScheduleOptions],
    ) -> Description:
        """Measure degrees, distances, clustering, components and expansion, and store them.

        Parameters
        ----------
        directed : bool, optional
            Follow direction in distances, and add in- and out-degrees and strong components.
        all_snapshots : bool, optional
            Describe each of `snapshots`, not only the whole network.
        exact : bool, optional
            Measure every distance, even in a network so large that they would be sampled.
        seed : int, optional
            Chooses that sample.
        threads : int, optional
            By default, as many as the database was opened with.
        **schedule
            Describe these snapshots, given as for `analyze`.
        """
        settings = _settings(self.store, exact, seed, threads)
        rule = Schedule.from_options(schedule)
        snapshots = self.snapshots(**schedule) if all_snapshots or rule else [self.at()]
        chosen = list(islice(snapshots, stored.MAX_SNAPSHOTS + 1))
        record, cuts = chosen[0].record, [_cut(snapshot) for snapshot in chosen]
        reaches_end = (cuts[-1].nodes, cuts[-1].edges) == (record.nodes, record.edges)
        if reaches_end and not (rule and rule.rule.startswith("at_")):
            cuts[-1] = replace(cuts[-1], to_end=True)
        run_id = stored.describe(self.store, record, cuts, bool(directed), settings)
        return Description(self.store, record, run_id)

    def mechanisms(
        self,
        *,
        exact: bool = False,
        seed: int = 0,
        threads: int | None = None,
        **schedule: Unpack[ScheduleOptions],
    ) -> Mechanisms:
        """Measure the attachment ratio and the link distance, and store them.

        Parameters
        ----------
        exact : bool, optional
            Measure every link's distance, even where there are so many that they would be sampled.
        seed : int, optional
            Chooses that sample, and the random pairs that links are compared with.
        threads : int, optional
            By default, as many as the database was opened with.
        **schedule
            The `snapshots` to report between, given as for `analyze`. The totals always cover the
            whole network.
        """
        settings, record = _settings(self.store, exact, seed, threads), self.record
        mechanisms.require_growth(record)
        cuts = [(cut.nodes, cut.edges, cut.ticks) for cut in self.snapshots(**schedule)]
        run_id = mechanisms.measure_stored(self.store, record, cuts, settings)
        return Mechanisms(self.store, record, run_id)

    def _extent(self) -> tuple[Record, Cut]:
        record = self.record
        return record, Cut(record.nodes, record.edges, None)


class SnapshotMeasures(StoredSnapshot, _Paths):
    """The methods that measure a snapshot."""

    def describe(
        self,
        *,
        directed: bool = False,
        exact: bool = False,
        seed: int = 0,
        threads: int | None = None,
    ) -> Description:
        """Measure it as `Network.describe` does. Its arcs are those seen by its time."""
        settings = _settings(self.store, exact, seed, threads)
        run_id = stored.describe(self.store, self.record, [_cut(self)], bool(directed), settings)
        return Description(self.store, self.record, run_id)

    def _extent(self) -> tuple[Record, Cut]:
        return self.record, _cut(self)


def _cut(snapshot: StoredSnapshot) -> Cut:
    return Cut(snapshot.nodes, snapshot.edges, snapshot.ticks)


def _settings(store: Store, exact: bool, seed: int, threads: int | None) -> Settings:
    return Settings(True if exact else None, seed, store.threads if threads is None else threads)
