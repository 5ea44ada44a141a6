"""A stored network, and what can be asked of it."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeVar, Unpack

from cliquedb.analysis import results, scaling, schedules
from cliquedb.analysis.estimates import Sampling
from cliquedb.analysis.results import Findings
from cliquedb.analysis.schedules import Schedule, ScheduleOptions
from cliquedb.checks import thread_count
from cliquedb.errors import ParameterError
from cliquedb.methods.comparing import NetworkComparisons
from cliquedb.methods.fitting import NetworkFits
from cliquedb.methods.measuring import NetworkMeasures
from cliquedb.methods.plotting import NetworkFigures
from cliquedb.present import notebook, report
from cliquedb.present.notebook import Displayed
from cliquedb.snapshot import Snapshot
from cliquedb.store import counts, networks
from cliquedb.store import export as files
from cliquedb.store.connection import Connection
from cliquedb.store.counts import Cuts
from cliquedb.store.networks import Kind, Record
from cliquedb.store.queries import Rows, fetch_frame

if TYPE_CHECKING:
    from pathlib import Path

    import igraph
    import pandas as pd
    from rich.console import RenderableType

T = TypeVar("T")


@dataclass(frozen=True, repr=False)
class Analysis(Displayed):
    """The clique counts and exponents of one run. Printing it gives the command's summary."""

    network: Network
    run_id: int

    def findings(self) -> Findings:
        """Return what the summary says, as plain values."""
        return self._read(results.read_findings)

    def clique_counts(self) -> pd.DataFrame:
        """Return this run's rows of `Network.clique_counts`."""
        return self._read(results.count_frame)

    def count_rows(self) -> Rows:
        """Return the same counts without pandas."""
        return self._read(results.count_rows)

    def exponents(self) -> pd.DataFrame:
        """Return this run's rows of `Network.exponents`."""
        return self._read(results.exponent_frame)

    def envelope(self) -> pd.DataFrame:
        """Return this run's row of `Network.envelope`."""
        return self._read(results.envelope_frame)

    def clique_summary(self) -> pd.DataFrame:
        """Return this run's rows of `Network.clique_summary`."""
        return self._read(results.snapshot_frame)

    def _read(self, reader: Callable[[Connection, int], T]) -> T:
        with self.network.store.reading() as connection:
            counts.require_analysis(connection, self.network.name, self.run_id)
            return reader(connection, self.run_id)

    def _summary(self) -> RenderableType:
        from cliquedb.present import scaling

        return scaling.summary(self.findings())


class Network(NetworkMeasures, NetworkFits, NetworkComparisons, NetworkFigures):
    """A network in a database. Get one from `Database.load`, or as ``db[name]``.

    It holds only the name, so it always shows what is stored now.

    Attributes
    ----------
    name : str
    loaded : Loaded or None
        What became of the source's rows, if this object came from `Database.load`.
    """

    @property
    def kind(self) -> Kind:
        """``temporal``, ``static``, or ``counts`` if it has clique counts but no edges."""
        return self.record.kind

    @property
    def nodes(self) -> int:
        """The number of nodes at the end."""
        return self.record.nodes

    @property
    def edges(self) -> int:
        """The number of distinct undirected pairs at the end."""
        return self.record.edges

    def analyze(
        self,
        *,
        max_k: int | None = None,
        fit_nodes: Sequence[int | None] | None = None,
        threads: int | None = None,
        estimate: bool = False,
        samples: int | None = None,
        seed: int | None = None,
        **schedule: Unpack[ScheduleOptions],
    ) -> Analysis:
        """Count the cliques of every snapshot, and store them with their exponents.

        Parameters
        ----------
        max_k : int, optional
            Largest size to count. Such counts never displace full ones in the views.
        fit_nodes : (low, high), optional
            Fit exponents only on the snapshots with that many nodes. Either end may be None.
        threads : int, optional
            By default, as many as the database was opened with.
        estimate : bool
            Sample where exact counting would be slow, with `samples` and `seed` as for
            `cliquedb.estimate_cliques`. Estimates never displace full exact counts in the views.
        growth : float
            A snapshot each time the nodes have grown by this factor. The default is 1.1.
        every : str, timedelta or number
            Or a snapshot after each such period, as in ``"30 days"``.
        every_edge : bool
            Or a snapshot after each edge.
        at_nodes, at_edges, at_times : list
            Or snapshots at these sizes or times.
        """
        sampling = Sampling.if_asked(estimate, samples, seed)
        plan = scaling.Plan.checked(max_k, fit_nodes, schedule, sampling)
        return self._analyze(plan, thread_count(threads))

    def _analyze(self, plan: scaling.Plan, threads: int | None = None) -> Analysis:
        if (record := self.record).kind == "static":
            schedules.require_times(record.clock)
        return Analysis(self, scaling.analyze(self.store, self.name, plan, threads))

    def analysis(self) -> Analysis:
        """Return the analysis that the views show, making the default one if there is none."""
        return Analysis(self, scaling.ensure_analyzed(self.store, self.name))

    def clique_counts(self) -> pd.DataFrame:
        """Return a row for each snapshot and size k >= 2 that has a clique.

        `count` holds exact integers: int64 if they and their sum fit, and otherwise Python's own.
        """
        return self.analysis().clique_counts()

    def exponents(self) -> pd.DataFrame:
        """Return each size's slope of ln(cliques) on ln(nodes), as in `scaling_exponents`."""
        return self.analysis().exponents()

    def envelope(self) -> pd.DataFrame:
        """Return the slope of the largest count over sizes, as in `envelope_exponents`."""
        return self.analysis().envelope()

    def clique_summary(self) -> pd.DataFrame:
        """Return each snapshot's largest, commonest and mean clique size."""
        return self.analysis().clique_summary()

    def at(
        self, time: object = None, *, nodes: int | None = None, edges: int | None = None
    ) -> Snapshot:
        """Return the network at a time or a size, or with no argument the whole of it.

        Parameters
        ----------
        time : number, str or date, optional
            Everything up to and including this time. A date without a zone is UTC.
        nodes : int, optional
            The first time that it has this many nodes. A timestamp is never split, so there may
            be more.
        edges : int, optional
            Exactly this many edges.
        """
        given = {"at_times": time, "at_nodes": nodes, "at_edges": edges}
        rules = [Schedule(rule, [value]) for rule, value in given.items() if value is not None]
        if len(rules) > 1:
            raise ParameterError("give only one of a time, a number of nodes and a number of edges")
        with self.store.reading() as connection:
            record = networks.get(connection, self.name)
            timeline = networks.read_timeline(connection, record)
        return next(
            self._each(record, rules[0].cut(timeline) if rules else schedules.whole(timeline))
        )

    def snapshots(self, **schedule: Unpack[ScheduleOptions]) -> Iterator[Snapshot]:
        """Yield the snapshots of a schedule, given as for `analyze`.

        With none given, they are those of the stored analysis, or else of the default schedule.
        """
        plan = scaling.Plan.checked(None, None, schedule)
        with self.store.reading() as connection:
            record = networks.get(connection, self.name)
            if plan.schedule is None and (run_id := counts.shown_run(connection, self.name)):
                return self._each(record, counts.read_cuts(connection, run_id))
            timeline = networks.read_timeline(connection, record)
        return self._each(record, plan.cut(timeline))

    def to_igraph(self) -> igraph.Graph:
        """Return the whole network, as `Snapshot.to_igraph` does."""
        return self.at().to_igraph()

    def export(self, path: files.PathLike, *, events: bool = False) -> None:
        """Write the edges, as `Snapshot.export` does, or with `events` every row as it was read."""
        if not files.is_graphml(path):
            with self.store.reading():
                record = self.record
                files.write_edges(self.store, record, path, None if events else record.edges)
        elif events:
            raise ParameterError("GraphML holds the graph, not its events. Use CSV or Parquet.")
        else:
            self.at().export(path)

    def report(self, path: files.PathLike) -> Path:
        """Write its stored results as one self-contained web page, and return the full path.

        It computes nothing. For whatever is missing, the page names the command.
        """
        return report.write(self.store, [self.name], path)

    def runs(self) -> pd.DataFrame:
        """Return the provenance of all that was done to it: parameters, seed, version and hash."""
        query = "select * exclude (network_id) from runs where network_id = ? order by run_id"
        with self.store.reading() as connection:
            return fetch_frame(connection, query, [networks.get(connection, self.name).id])

    def _each(self, record: Record, cuts: Cuts) -> Iterator[Snapshot]:
        for position, (nodes, edges) in enumerate(zip(cuts.nodes, cuts.edges, strict=True)):
            ticks = int(cuts.ticks[position]) if record.clock and cuts.ticks is not None else None
            yield Snapshot(self.store, record, int(nodes), int(edges), ticks)

    def __repr__(self) -> str:
        with self.store.reading() as connection:
            record = networks.find(connection, self.name)
        if record is None:
            return f"<Network {self.name!r}: dropped>"
        size = f"{record.nodes:,} nodes, {record.edges:,} edges"
        return f"<Network {self.name!r}: {record.kind}, {size}>"

    def _repr_html_(self) -> str | None:
        return notebook.network_html(self.store, self.name)
