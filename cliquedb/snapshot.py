"""A network as it stood at one moment."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal, overload

import numpy as np

from cliquedb.analysis import cliques
from cliquedb.analysis.graphs import Graph
from cliquedb.methods.measuring import SnapshotMeasures
from cliquedb.present import notebook
from cliquedb.store import export as files
from cliquedb.store import networks
from cliquedb.store.queries import fetch_frame

if TYPE_CHECKING:
    import igraph
    import pandas as pd


class Snapshot(SnapshotMeasures):
    """The first so many nodes and edges of a stored network. Get one from `Network.at`.

    It holds no data: each method queries the database.

    Attributes
    ----------
    nodes, edges : int
        Its size.
    ticks : int or None
        Its time as the tables hold it; None in a static network.
    """

    @property
    def time(self) -> int | float | None:
        """Its time as the source gave times: epoch seconds for dates."""
        if self.record.clock is None or self.ticks is None:
            return None
        decimals = self.record.clock.decimals
        return self.ticks / 10**decimals if decimals else self.ticks

    @overload
    def count_cliques(
        self, max_k: int | None = None, threads: int | None = None, *, per: None = None
    ) -> dict[int, int]: ...

    @overload
    def count_cliques(
        self, max_k: int | None = None, threads: int | None = None, *, per: Literal["node", "edge"]
    ) -> pd.DataFrame: ...

    def count_cliques(
        self,
        max_k: int | None = None,
        threads: int | None = None,
        *,
        per: Literal["node", "edge"] | None = None,
    ) -> dict[int, int] | pd.DataFrame:
        """Count its cliques by size, or per node or edge, as `cliquedb.count_cliques` does."""
        threads = self.store.threads if threads is None else threads
        return cliques.count_cliques(self._graph(named=per is not None), max_k, threads, per=per)

    def largest_clique(self) -> list[str]:
        """Return the names of the nodes of one largest clique."""
        return cliques.largest_clique(self._graph(named=True), self.store.threads)

    def _graph(self, named: bool) -> Graph:
        with self.store.reading() as connection:
            networks.require_unchanged(connection, self.record)
            pairs = networks.read_pairs(connection, self.record, self.edges)
            names = networks.read_names(connection, self.record, self.nodes) if named else None
        return Graph(self.nodes, pairs, np.arange(self.nodes, dtype=np.uint32), names)

    def to_frame(self) -> pd.DataFrame:
        """Return its edges in time order, with the nodes' names and each first contact's time."""
        query = """
            select * exclude (network, edge) from network_edges
            where network = ? and edge < ? order by edge
        """
        with self.store.reading() as connection:
            networks.require_unchanged(connection, self.record)
            networks.require_edges(self.record)
            return fetch_frame(connection, query, [self.record.name, self.edges])

    def to_igraph(self) -> igraph.Graph:
        """Return it as an undirected graph.

        Vertices are in order of arrival and have the original `name`. Edges are in time order
        and, if the network has times, have the `time` of their first contact, as in `time`.
        """
        import igraph

        with self.store.reading() as connection:
            networks.require_unchanged(connection, self.record)
            pairs = networks.read_pairs(connection, self.record, self.edges)
            names = networks.read_names(connection, self.record, self.nodes)
            ticks = networks.read_edge_ticks(connection, self.record, self.edges).tolist()
        graph = igraph.Graph(n=self.nodes)
        graph.add_edges(pairs.astype(np.int64))
        graph.vs["name"] = names.tolist()
        if self.record.clock:
            scale = 10**self.record.clock.decimals
            graph.es["time"] = [tick / scale for tick in ticks] if scale > 1 else ticks
        return graph

    def export(self, path: files.PathLike) -> None:
        """Write its edges as CSV, TSV or Parquet, or itself as GraphML, by the file's suffix."""
        if files.is_graphml(path):
            files.write_graphml(self.store, self.to_igraph(), path)
        else:
            files.write_edges(self.store, self.record, path, self.edges)

    def _caption(self) -> str:
        clock = self.record.clock
        moment = f" at {clock.format(self.ticks)}" if clock and self.ticks is not None else ""
        size = f"{self.nodes:,} nodes, {self.edges:,} edges"
        return f"Snapshot of {self.record.name!r}{moment}: {size}"

    def __repr__(self) -> str:
        return f"<{self._caption()}>"

    def _repr_html_(self) -> str:
        return notebook.snapshot_html(self, self._caption())
