"""A network as it stood at one moment, and what can be asked of any stored graph."""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from fractions import Fraction
from itertools import repeat
from typing import TYPE_CHECKING, Any, Literal, overload

import numpy as np
from numpy.typing import NDArray

from cliquedb import defaults
from cliquedb.analysis import counting, graphs
from cliquedb.analysis.measure import Settings
from cliquedb.errors import ParameterError, StoreError
from cliquedb.events import Edges, Events
from cliquedb.present.document import Document, Heading, Note, Table
from cliquedb.readers import node_text
from cliquedb.results.displayed import as_html
from cliquedb.store import windows
from cliquedb.store.connection import Store
from cliquedb.store.files import PathLike
from cliquedb.store.queries import Rows
from cliquedb.store.snapshots import Extent, Prefix
from cliquedb.store.window_events import Window
from cliquedb.timeline import Cuts

if TYPE_CHECKING:
    import igraph
    import networkx
    import pandas as pd

    from cliquedb.results.description import Description

_LATEST_EDGES = 5

Columns = dict[str, list[Any]]


class StoredGraph(ABC):
    """A network or a snapshot. It holds no data: each method queries the database."""

    store: Store

    @abstractmethod
    def _prefix(self) -> Extent:
        """Return the part of the database that it stands for."""

    @contextmanager
    def _held(self) -> Iterator[Extent]:
        """Yield the same while holding the database, so that it is opened only once."""
        with self.store.reading():
            yield self._prefix()

    @overload
    def count_cliques(
        self,
        max_k: int | None = None,
        threads: int | None = None,
        *,
        per: None = None,
        **where: Any,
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
        **where: Any,
    ) -> dict[int, int] | pd.DataFrame:
        """Count its cliques by size, or per node or edge, as `cliquedb.count_cliques` does."""
        threads = self.store.threads if threads is None else threads
        return counting.count_cliques(self, max_k, threads, per=per, **where)

    def largest_clique(self) -> list[str]:
        """Return the names of the nodes of one largest clique."""
        return counting.largest_clique(self, self.store.threads)

    def cliques(
        self, top: int | None = None, *, min_k: int | None = None, containing: object = None
    ) -> pd.DataFrame:
        """Return its maximal cliques, largest and then oldest first.

        The columns are `size`, `born` (the time of its last edge, as the source gave times) and
        `members` (a list of names, in order of arrival).

        Parameters
        ----------
        top : int, optional
            How many. By default 10, or with `min_k` all.
        min_k : int, optional
            Only those of at least this size.
        containing : name or list of names, optional
            Only those that hold all these nodes.
        """
        from cliquedb.results import members as tables
        from cliquedb.studies import cliques

        wanted = cliques.limits(top, min_k)
        with self._held() as stored:
            listing = cliques.Listing.read(stored, node_names(containing))
        rows = list(tables.clique_rows(listing.first(*wanted), listing.clock))
        return tables.as_frame(Rows(tables.CLIQUE_COLUMNS, rows), "born")

    def nodes_by_cliques(
        self, k: int = defaults.RANKED_K, top: int | None = None, *, max_k: int | None = None
    ) -> pd.DataFrame:
        """Rank its nodes by the k-cliques that hold them, and store the counts in `node_cliques`.

        The columns are `node`, `cliques`, their `share` of all k-cliques, `degree`,
        `largest_clique`, `arrived`, and the nodes' attributes. ``attrs["top_share"]`` is the share
        of k-cliques that would go with the top 10 nodes.

        Parameters
        ----------
        k : int, optional
            The size of the cliques.
        top : int, optional
            How many nodes. By default, all.
        max_k : int, optional
            Count only up to this size. A node that reaches it has no `largest_clique`.
        """
        from cliquedb.results import members as tables
        from cliquedb.studies import members

        ranking = members.rank_nodes(self._prefix(), k, top, max_k)
        frame = tables.as_frame(tables.ranking_rows(ranking), "arrived")
        frame.attrs["top_share"] = ranking.top_share
        return frame

    def path(self, source: object, target: object, *, directed: bool = False) -> list[str] | None:
        """Return the names along a shortest path, with both its ends, or None if there is none.

        Parameters
        ----------
        source, target : str or number
            The nodes' names.
        directed : bool, optional
            Follow each event only from its source to its target.
        """
        from cliquedb.studies import describe

        ends = node_text(source), node_text(target)
        with self._held() as stored:
            return describe.shortest_path(stored, *ends, bool(directed))

    def distance(self, source: object, target: object, *, directed: bool = False) -> int | None:
        """Return the number of edges on that `path`, or None if there is none."""
        path = self.path(source, target, directed=directed)
        return None if path is None else len(path) - 1

    def to_frame(self) -> pd.DataFrame:
        """Return its edges in time order, with the nodes' names and each first contact's time."""
        with self._held() as stored:
            return stored.frame()

    def to_igraph(self) -> igraph.Graph:
        """Return it as an undirected graph.

        Vertices are in order of arrival and have the original `name`. Edges are in time order
        and, if the network has times, have the `time` of their first contact as the source gave it.
        Both have their stored attributes: an edge those of its first contact.
        """
        names, pairs, of_nodes, of_edges = self._with_attributes()
        graph = graphs.to_igraph(len(names), pairs)
        for name, values in {"name": names.tolist(), **of_nodes}.items():
            graph.vs[name] = values
        for name, values in of_edges.items():
            graph.es[name] = values
        return graph

    def to_networkx(self) -> networkx.Graph:
        """Return the same as a NetworkX graph, whose nodes are the names."""
        try:
            import networkx
        except ImportError:
            raise ParameterError("this needs NetworkX: pip install networkx") from None
        names, pairs, of_nodes, of_edges = self._with_attributes()
        graph, ends = networkx.Graph(), (names[side].tolist() for side in pairs.T)
        graph.add_nodes_from(zip(names.tolist(), _records(of_nodes), strict=False))
        graph.add_edges_from(zip(*ends, _records(of_edges), strict=False))
        return graph

    def _with_attributes(self) -> tuple[NDArray[np.object_], Edges, Columns, Columns]:
        with self._held() as stored:
            events, times = stored.events(), stored.times()
        of_nodes, of_edges = (
            {name: column.tolist() for name, column in columns.items()}
            for columns in (events.node_attributes, events.attributes)
        )
        timed = {} if times is None else {"time": times}
        return events.names, events.pairs, of_nodes, timed | of_edges

    def _export(self, path: PathLike, events: bool, overwrite: bool) -> None:
        from cliquedb.store import export
        from cliquedb.studies import members

        if events and export.is_graphml(path):
            raise ParameterError("GraphML holds the graph, not its events. Use CSV or Parquet.")
        if export.is_graphml(path):
            rows = members.with_counts(self._prefix())
        elif events:
            rows = self._events()
        else:
            with self._held() as stored:
                rows = stored.events()
        export.write(self.store, rows, path, overwrite)

    def _events(self) -> Events:
        """Return it as a source to load."""
        return self._prefix().events()

    def _edge_list(self, named: bool) -> graphs.EdgeList:
        with self._held() as stored:
            pairs, names = stored.pairs(), stored.names() if named else None
        nodes = stored.cut.nodes
        return graphs.EdgeList(nodes, pairs, np.arange(nodes, dtype=np.uint32), names)


class Snapshot(StoredGraph):
    """A network at one moment, from `Network.at`, or in one window, from `Network.window`."""

    def __init__(self, stored: Extent) -> None:
        self._stored, self.store = stored, stored.store

    @property
    def nodes(self) -> int:
        """The number of its nodes."""
        return self._stored.cut.nodes

    @property
    def edges(self) -> int:
        """The number of its distinct undirected pairs."""
        return self._stored.cut.edges

    @property
    def time(self) -> int | float | None:
        """Its time, or a window's end, as the source gave times: epoch seconds for dates."""
        stored = self._stored
        return self._number(stored.span.end if isinstance(stored, Window) else stored.cut.ticks)

    @property
    def start(self) -> int | float | None:
        """Likewise a window's start, or None if it is no window."""
        return self._number(self._stored.span.start) if isinstance(self._stored, Window) else None

    def _number(self, ticks: Fraction | int | None) -> int | float | None:
        if (clock := self._stored.record.clock) is None or ticks is None:
            return None
        number = Fraction(ticks, 10**clock.decimals)
        return float(number) if clock.decimals or number % 1 else int(number)

    def describe(
        self,
        *,
        directed: bool = False,
        exact: bool = False,
        seed: int = 0,
        threads: int | None = None,
    ) -> Description:
        """Measure it as `Network.describe` does. Its arcs are those seen by its time."""
        from cliquedb.results.description import Description
        from cliquedb.studies import describe

        how = settings(self.store, exact, seed, threads)
        if isinstance(self._stored, Window):
            run = describe.describe_windows([self._stored], None, bool(directed), how)
            return Description(run, windows.PROPERTIES)
        assert isinstance(self._stored, Prefix)
        cuts = Cuts.of([self._stored.cut])
        return Description(describe.describe(self._stored, cuts, bool(directed), how))

    def export(self, path: PathLike, *, overwrite: bool = False) -> None:
        """Write its edges as CSV, TSV or Parquet, or itself as GraphML, by the file's suffix.

        A stored network's source, or a read-only file, is replaced only with `overwrite`.
        """
        self._export(path, False, overwrite)

    def _prefix(self) -> Extent:
        return self._stored

    def _caption(self) -> str:
        record, ticks = self._stored.record, self._stored.cut.ticks
        moment = f" at {record.clock.format(ticks)}" if record.clock and ticks is not None else ""
        size = f"{self.nodes:,} nodes, {self.edges:,} edges"
        if isinstance(self._stored, Window) and record.clock:
            start, end = (record.clock.format(math.ceil(each)) for each in self._stored.span[:2])
            return f"Window of {record.name!r} from {start} to {end}: {size}"
        return f"Snapshot of {record.name!r}{moment}: {size}"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Snapshot) and self._stored == other._stored

    def __hash__(self) -> int:
        return hash(self._stored)

    def __repr__(self) -> str:
        return f"<{self._caption()}>"

    def _repr_html_(self) -> str:
        document: Document = [Heading(self._caption())]
        if not isinstance(self._stored, Prefix):
            return as_html(document)
        try:
            last = self._stored.last_edges(_LATEST_EDGES)
        except StoreError, ParameterError:  # Its network has changed, or has only counts.
            return as_html(document)
        return as_html([*document, Note("Its last edges:"), Table(last.columns, last.rows)])


def _records(columns: Columns) -> Iterator[dict[str, object]]:
    """Yield each row's values by name, without the missing ones."""
    for row in zip(*columns.values(), strict=True) if columns else repeat(()):
        yield {name: value for name, value in zip(columns, row, strict=True) if value is not None}


def node_names(given: object) -> list[str]:
    """Return no node, one or several as a list of names."""
    if isinstance(given, Iterable) and not isinstance(given, str | bytes):
        return list(map(node_text, given))
    return [] if given is None else [node_text(given)]


def settings(store: Store, exact: bool, seed: int, threads: int | None) -> Settings:
    """Turn the keywords of a method that measures into settings."""
    return Settings(True if exact else None, seed, store.threads if threads is None else threads)
