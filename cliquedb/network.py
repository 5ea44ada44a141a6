"""A stored network, and what can be asked of it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from datetime import timedelta
from functools import partial
from typing import TYPE_CHECKING, Any, Unpack, overload

from cliquedb import defaults, schedules
from cliquedb.analysis.estimates import Sampling
from cliquedb.analysis.jobs import Where
from cliquedb.checks import thread_count
from cliquedb.errors import ParameterError, UnknownNetworkError
from cliquedb.events import Events
from cliquedb.executor import if_asked
from cliquedb.present import report
from cliquedb.results.analysis import Analysis
from cliquedb.results.displayed import as_html
from cliquedb.schedules import Schedule, ScheduleOptions
from cliquedb.snapshot import Snapshot, StoredGraph, node_names, settings
from cliquedb.store import networks, runs
from cliquedb.store.connection import Store
from cliquedb.store.files import PathLike
from cliquedb.store.loading import Loaded
from cliquedb.store.networks import Kind, Record
from cliquedb.store.snapshots import Prefix
from cliquedb.store.window_events import Window
from cliquedb.studies import analyze
from cliquedb.studies.analyze import Plan

if TYPE_CHECKING:
    from pathlib import Path

    import pandas as pd
    from matplotlib.axes import Axes

    from cliquedb.models import Model, ModelLike
    from cliquedb.results.description import Description, Mechanisms
    from cliquedb.results.fit import Fit
    from cliquedb.results.members import Milestones
    from cliquedb.results.replicated import Comparison
    from cliquedb.results.windows import WindowAnalysis, WindowComparison

Widths = str | float | timedelta | Sequence[str | float | timedelta]
Measures = str | Callable[..., Any] | Iterable[str | Callable[..., Any]] | Mapping[str, Any]


class Network(StoredGraph):
    """A network in a database. Get one from `Database.load`, or as ``db[name]``.

    It holds only the name, so it always shows what is stored now.

    Attributes
    ----------
    name : str
    loaded : Loaded or None
        What became of the source's rows, if this object came from `Database.load`.
    """

    def __init__(self, store: Store, name: str, loaded: Loaded | None = None) -> None:
        self.store = store
        self.name = name
        self.loaded = loaded

    @property
    def record(self) -> Record:
        """Its row in the `networks` table."""
        return networks.lookup(self.store, self.name)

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

    @overload
    def analyze(self, *, window: None = None, **options: Any) -> Analysis[Network]: ...

    @overload
    def analyze(self, *, window: Widths, **options: Any) -> WindowAnalysis[Network]: ...

    def analyze(  # type: ignore[misc]
        self,
        *,
        window: Widths | None = None,
        max_k: int | None = None,
        fit_nodes: Sequence[int | None] | None = None,
        threads: int | None = None,
        estimate: bool = False,
        samples: int | None = None,
        error: float | None = None,
        seed: int | None = None,
        executor: Any = None,
        scheduler: str | None = None,
        **schedule: Unpack[ScheduleOptions],
    ) -> Analysis[Network] | WindowAnalysis[Network]:
        """Count the cliques of every snapshot, and store them with their exponents.

        It saves as it goes, so the same call resumes an interrupted analysis.

        Parameters
        ----------
        window : str, timedelta, number or a list of them, optional
            Count in sliding windows of this width instead, as for `windows`, with `every` as their
            step. The cumulative analysis is left as it is.
        max_k : int, optional
            Largest size to count. Such counts never displace full ones in the views.
        fit_nodes : (low, high), optional
            Fit exponents only on the snapshots with that many nodes. Either end may be None.
        threads : int, optional
            By default, as many as the database was opened with.
        estimate : bool
            Sample where exact counting would be slow, with `samples`, `error` and `seed` as for
            `cliquedb.estimate_cliques`. Estimates never displace full exact counts in the views.
        executor, scheduler : optional
            A `concurrent.futures.Executor` or Dask client, or a Dask scheduler's address.
        growth : float
            A snapshot each time the nodes have grown by this factor. This is the default.
        every : str, timedelta or number
            Or a snapshot after each such period, as in ``"30 days"``.
        every_edge : bool
            Or a snapshot after each edge.
        at_nodes, at_edges, at_times : list
            Or snapshots at these sizes or times.
        """
        sampling = Sampling.if_asked(estimate, samples, seed, error)
        plan = Plan.checked(max_k, fit_nodes, schedule, sampling, window)
        with if_asked(executor, scheduler) as pool:
            return self._analyze(plan, Where(thread_count(threads) or self.store.threads, pool))

    def _analyze(self, plan: Plan, where: Where) -> Analysis[Network] | WindowAnalysis[Network]:
        if plan.widths:
            from cliquedb.results.windows import WindowAnalysis
            from cliquedb.studies import windows

            record = self.record
            done = [windows.analyze(self.store, record, each, plan, where) for each in plan.widths]
            return WindowAnalysis(self, done)
        if (record := self.record).kind == "static":
            schedules.require_times(record.clock)
        return Analysis(self, analyze.analyze(self.store, self.name, plan, where))

    def analysis(self) -> Analysis[Network]:
        """Return the analysis that the views show, making the default one if there is none."""
        return Analysis(self, analyze.ensure_analyzed(self.store, self.name))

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
        with self.store.reading():
            timeline = (whole := self._prefix()).timeline()
        cuts = rules[0].cut(timeline) if rules else schedules.whole(timeline)
        return Snapshot(Prefix(self.store, whole.record, cuts.last))

    def snapshots(self, **schedule: Unpack[ScheduleOptions]) -> Iterator[Snapshot]:
        """Yield the snapshots of a schedule, given as for `analyze`.

        With none given, they are those of the stored analysis, or else of the default schedule.
        """
        record = self.record
        cuts = analyze.choose_cuts(self.store, record, Schedule.from_options(schedule))
        return (Snapshot(Prefix(self.store, record, cut)) for cut in cuts)

    def window(self, start: object = None, end: object = None) -> Snapshot:
        """Return the pairs that have an event from `start` up to, but not including, `end`.

        A pair whose spell overlaps that time is in it too. Times are as for `at`, and one that is
        left out is the network's first or just past its last.
        """
        from cliquedb.studies import windows

        record = self.record
        return Snapshot(Window(self.store, record, windows.between(self.store, record, start, end)))

    def windows(self, width: object, every: object = None) -> Iterator[Snapshot]:
        """Yield sliding windows, from the first event to the last, empty ones too.

        Parameters
        ----------
        width : str, timedelta or number
            A period such as ``"28 days"``, a number in the source's own units, or ``"500 events"``.
        every : str, timedelta or number, optional
            The step from one window's start to the next. By default, the width.
        """
        from cliquedb.studies import windows

        sliding = windows.Sliding.read(self.store, self.record, width, every)
        return (Snapshot(Window(self.store, sliding.record, s)) for s in sliding.windows.spans)

    def describe(
        self,
        *,
        window: object = None,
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
        window : str, timedelta or number, optional
            Describe each of these `windows` instead, with `every` as their step.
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
        from cliquedb.results.description import Description
        from cliquedb.studies import describe

        how, rule = settings(self.store, exact, seed, threads), Schedule.from_options(schedule)
        whole, cuts, to_end = self._prefix(), None, True
        if window is not None:
            from cliquedb.store import windows as stored_windows
            from cliquedb.studies import windows

            step = analyze.window_step(rule, all_snapshots=all_snapshots)
            cut = windows.Sliding.read(self.store, whole.record, window, step).windows
            each = [Window(self.store, whole.record, span) for span in cut.spans]
            run = describe.describe_windows(each, cut.partial, bool(directed), how)
            return Description(run, stored_windows.PROPERTIES)
        if all_snapshots or rule:
            cuts = analyze.choose_cuts(self.store, whole.record, rule)
            to_end = cuts.last[:2] == whole.cut[:2] and not (rule and rule.rule.startswith("at_"))
        return Description(describe.describe(whole, cuts, bool(directed), how, to_end))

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
        from cliquedb.results.description import Mechanisms
        from cliquedb.studies import describe

        how, whole = settings(self.store, exact, seed, threads), self._prefix()
        cuts = analyze.choose_cuts(self.store, whole.record, Schedule.from_options(schedule))
        return Mechanisms(describe.measure_mechanisms(whole, cuts, how))

    def node_history(
        self, nodes: object, k: int = defaults.RANKED_K, **schedule: Unpack[ScheduleOptions]
    ) -> pd.DataFrame:
        """Count the k-cliques of one node or several in each of `snapshots`, and store them.

        The columns are `node`, `cliques`, and the snapshot's `time`, `nodes` and `edges`.
        """
        from cliquedb.results.members import as_frame, history_rows
        from cliquedb.studies import members

        rule = Schedule.from_options(schedule)
        found = members.follow_nodes(self._prefix(), node_names(nodes), k, rule)
        return as_frame(history_rows(found), "time")

    def milestones(self, *, top: int = defaults.TOP, max_k: int | None = None) -> Milestones:
        """Store the first clique of each size, and the `top` edges that completed the most."""
        from cliquedb.results.members import Milestones
        from cliquedb.studies import members

        return Milestones(members.find_milestones(self._prefix(), top, max_k))

    def fit(
        self, models: ModelLike | Iterable[ModelLike] | None = None, **options: Any
    ) -> Fit[Network]:
        """Say which growth models could have made the network, and with what parameters.

        It saves as it goes, so the same call resumes an interrupted fit.

        Parameters
        ----------
        models : model or list of models, optional
            Names, classes, functions or ``"file.py:function"``. A model with its values chosen
            keeps those that are not fitted. By default, those that ``cliquedb fit --help`` lists.
            ``"kronecker"`` is fitted to the final graph by likelihood, and is not ranked.
        score : {"history", "counts", "kl"}
            ``"history"``, the default, tests and weighs each model by the clique counts and by how
            the links formed [2]_. The others only rank: by the root mean square difference of
            ln(1 + count), or by the shares of the clique sizes, as the paper [1]_ does.
        search : {"adaptive", "grid"}
            Close in on the best parameters, or follow the paper's protocol, whose default score is
            ``"kl"``.
        seed : int, default 0
            The result depends on this, and not on threads, workers or interruptions.
        min_nodes, max_nodes : int, optional
            Use only the snapshots with this many nodes.
        start_nodes : int, optional
            Grow models from the network's last snapshot of at most this size, not from one node.
        holdout : float, optional
            Keep this last share of the edges from the fit, and then score the fitted models on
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
            How many of the closest realizations give the ranges of a model that is not adequate.
        fresh : int, optional
            The realizations that score each fitted model. By default 40, or fewer if they are
            costly.
        max_steps : int, optional
            The work limit for one of those. By default, 250 for each node and edge of the data and
            at least 25 million; for the grid, 16 times that.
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
        .. [2] Wood, "Statistical inference for noisy nonlinear ecological dynamic systems",
           Nature 466, 1102 (2010).
        """
        from cliquedb.results.fit import Fit
        from cliquedb.studies.fit import study

        found = study.fit(self.store, self.name, models, **options)
        return Fit(found, partial(from_loaded, self.store))

    def compare(
        self,
        against: str | Model | Iterable[str | Model] | None = None,
        *,
        measures: Measures | None = None,
        max_k: int | None = None,
        replicates: int = defaults.COMPARED_REPLICATES,
        seed: int | None = None,
        max_edges: int | None = None,
        full: bool = False,
        window: object = None,
        every: object = None,
        executor: Any = None,
        scheduler: str | None = None,
    ) -> Comparison | WindowComparison:
        """Measure the network and replicates of some models, and store the results.

        Parameters
        ----------
        against : list of str or Model, optional
            From ``gnm``, ``gnp``, ``watts-strogatz``, ``rewired``, ``kronecker``,
            ``barabasi-albert``, ``rewired-growth``, ``shuffled`` and the models that have been
            fitted, by default all; or models with their values, such as ``LPAM(p=0.4, r=0.9)``.
        measures : list or dict, optional
            Names such as ``mean_distance``, ``cliques_3`` or ``exponent_4``, and functions that
            take an igraph graph and return a number. A dict gives functions their names.
        max_k : int, optional
            The largest clique size among the default measures.
        replicates : int, optional
            Of each model. The default is the fewest whose range holds 95% of a model.
        seed : int, optional
            By default one is drawn, and recorded.
        max_edges : int, optional
            A model with a larger replicate gets no values. The default grows with the network.
        full : bool
            Print the table of every model and measure, as is done when `measures` are named.
        window, every : optional
            Set these `windows` beside timestamp shuffling instead, up to `max_k`.
        executor, scheduler : optional
            A `concurrent.futures.Executor` or Dask client, or a Dask scheduler's address.

        Examples
        --------
        >>> import cliquedb
        >>> net = cliquedb.connect().generate("watts-strogatz", 200, neighbours=3, p=0.01, seed=1)
        >>> net.compare("rewired", measures="transitivity", seed=1).table()["outside"].tolist()
        [True]
        """
        from cliquedb.results.replicated import Comparison
        from cliquedb.results.windows import WindowComparison
        from cliquedb.studies import windows
        from cliquedb.studies.compare import compare

        if window is not None:
            if against not in (None, "shuffled", ["shuffled"]):
                raise ParameterError("windows are compared with shuffled times alone")
            analyze.window_step(None, measure=measures, max_edges=max_edges)
            sliding = windows.Sliding.read(self.store, self.record, window, every)
            how = max_k, replicates, seed, executor, scheduler
            return WindowComparison(windows.compare(self.store, sliding, *how))
        if every is not None:
            raise ParameterError("--every is the step of --window. Give both.")
        what = against, measures, max_k, replicates, seed, max_edges
        run = compare(self.store, self.name, *what, executor, scheduler)
        return Comparison(run, full or measures is not None)

    def plot(self, figure: str, ax: Axes | None = None, **options: object) -> Axes:
        """Draw a figure of this network. Clique counts are computed if it needs them.

        Parameters
        ----------
        figure : str
            Such as ``"clique-growth"`` or ``"exponents"``. `cliquedb plot --help` lists them.
        ax : matplotlib.axes.Axes, optional
            Where to draw, in your own style. By default, a new pyplot figure of column width.
        **options
            The figure's own options, such as ``model="lpam"``.

        Returns
        -------
        matplotlib.axes.Axes
            Save it with ``ax.figure.savefig(path)``.
        """
        from cliquedb.present import figures

        figures.count_if_needed(self.store, figure, [self.name])
        return figures.draw(self.store, figure, [self.name], ax, **options)

    def filter(
        self,
        where: str | None = None,
        *,
        name: str,
        min_events: int | None = None,
        replace: bool = False,
    ) -> Network:
        """Store some of its events as a new network, and return that.

        Parameters
        ----------
        where : str, optional
            A SQL condition on `source`, `target`, `time`, `end_time` and the stored attributes.
            A node's attribute must meet it at both ends; ``source_NAME`` is one end's.
        name : str
            The new network's name.
        min_events : int, optional
            Keep each pair from its event of this number, in either direction.
        replace : bool
            Overwrite a different network of that name.
        """
        from cliquedb.studies import filtering

        loaded = filtering.filter_network(self.store, self.name, name, where, min_events, replace)
        return Network(self.store, name, loaded)

    def export(self, path: PathLike, *, events: bool = False, overwrite: bool = False) -> None:
        """Write the edges, as `Snapshot.export` does, or with `events` every row as it was read."""
        self._export(path, events, overwrite)

    def report(self, path: PathLike, *, overwrite: bool = False) -> Path:
        """Write its stored results as one self-contained web page, and return the full path.

        It runs no study. For whatever is missing, the page names the command.
        """
        return report.write(self.store, [self.name], path, overwrite)

    def runs(self) -> pd.DataFrame:
        """Return the provenance of all that was done to it: parameters, seed, version and hash."""
        return runs.history(self.store, self.name)

    def _events(self) -> Events:
        with self.store.reading() as connection:
            return networks.read_events(connection, networks.get(connection, self.name))

    def _prefix(self) -> Prefix:
        return Prefix.whole(self.store, self.record)

    def __repr__(self) -> str:
        with self.store.reading() as connection:
            record = networks.find(connection, self.name)
        if record is None:
            return f"<Network {self.name!r}: dropped>"
        size = f"{record.nodes:,} nodes, {record.edges:,} edges"
        return f"<Network {self.name!r}: {record.kind}, {size}>"

    def _repr_html_(self) -> str | None:
        from cliquedb.present.report import findings

        try:
            return as_html(findings.summary(self.store, self.name))
        except UnknownNetworkError:
            return None


def from_loaded(store: Store, loaded: Loaded) -> Network:
    """Return the network that was just stored."""
    return Network(store, loaded.record.name, loaded)
