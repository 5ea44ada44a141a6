"""A database of networks and their results."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, cast, overload

from cliquedb import defaults
from cliquedb.analysis.estimates import Sampling
from cliquedb.analysis.graphs import reading_options
from cliquedb.analysis.jobs import Where
from cliquedb.checks import thread_count
from cliquedb.errors import ParameterError
from cliquedb.executor import if_asked
from cliquedb.network import Measures, Network, Widths, from_loaded
from cliquedb.results.analysis import Analysis
from cliquedb.schedules import ScheduleOptions
from cliquedb.store import listing, networks, queries
from cliquedb.store.connection import Store
from cliquedb.store.files import PathLike
from cliquedb.store.queries import Rows
from cliquedb.studies import load, preparing
from cliquedb.studies.analyze import Plan

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

    from cliquedb.models import ModelLike
    from cliquedb.results.replicated import Ensemble, Sweep
    from cliquedb.results.reproduction import Reproduction
    from cliquedb.results.study import Study
    from cliquedb.results.windows import WindowAnalysis
    from cliquedb.studies.generate import StartLike


def connect(path: str | os.PathLike[str] | None = None, *, threads: int | None = None) -> Database:
    """Open a database. Its file is held only while it is being read or written.

    Parameters
    ----------
    path : path, optional
        A DuckDB file, which the first write creates. By default, the database is in memory.
    threads : int, optional
        How many threads its work uses. By default, all cores.

    Examples
    --------
    >>> with connect() as db:
    ...     db.load([("a", "b", 1), ("b", "c", 2), ("c", "a", 3)], name="triangle")
    <Network 'triangle': temporal, 3 nodes, 3 edges>
    """
    return Database(Store(path, thread_count(threads)))


class Database:
    """Many networks, by name, with their results. Get one from `connect`."""

    def __init__(self, store: Store) -> None:
        self.store = store

    def load(
        self,
        data: object,
        /,
        name: str | None = None,
        *,
        replace: bool = False,
        append: bool = False,
        **reading: Any,
    ) -> Network:
        """Import a network, whole or not at all. Loading the same content again changes nothing.

        Parameters
        ----------
        data
            A path or a list of them, ``"-"`` for standard input, the name of a catalogue dataset,
            a table, an array, rows, an igraph or NetworkX graph, a snapshot, or a network.
        name : str, optional
            By default, the file's name without its suffixes.
        replace : bool
            Overwrite a different network of that name, and its results.
        append : bool
            Add the rows to the network of that name, and clear its results.
        **reading
            Options such as `source`, `target` and `time`: see `cliquedb.readers.ReadOptions`.

        Returns
        -------
        Network
            Its `loaded` attribute accounts for every row.
        """
        options = reading_options(reading)
        return from_loaded(self.store, load.load(self.store, data, name, options, replace, append))

    def analyze(
        self,
        data: object,
        /,
        name: str | None = None,
        *,
        replace: bool = False,
        window: Widths | None = None,
        max_k: int | None = None,
        fit_nodes: Sequence[int | None] | None = None,
        estimate: bool = False,
        samples: int | None = None,
        error: float | None = None,
        seed: int | None = None,
        executor: Any = None,
        scheduler: str | None = None,
        **options: Any,
    ) -> Analysis[Network] | WindowAnalysis[Network]:
        """Analyze a stored network by name, or load a source and analyze that.

        It takes the options of `load` and of `Network.analyze`. If the analysis cannot be made,
        nothing is loaded either.
        """
        rules = options.keys() & ScheduleOptions.__annotations__.keys()
        schedule = cast(ScheduleOptions, {rule: options.pop(rule) for rule in sorted(rules)})
        sampling = Sampling.if_asked(estimate, samples, seed, error)
        plan = Plan.checked(max_k, fit_nodes, schedule, sampling, window)
        reading = reading_options(options)
        with if_asked(executor, scheduler) as pool:
            found = preparing.prepare(self.store, plan, data, name, replace, reading)
            return Network(self.store, *found)._analyze(plan, Where(self.store.threads, pool))

    @overload
    def generate(
        self, model: ModelLike, nodes: int, *, replicates: None = None, **options: Any
    ) -> Network: ...

    @overload
    def generate(
        self, model: ModelLike, nodes: int, *, replicates: int, **options: Any
    ) -> Ensemble: ...

    def generate(
        self,
        model: ModelLike,
        nodes: int,
        *,
        replicates: int | None = None,
        seed: int | None = None,
        name: str | None = None,
        replace: bool = False,
        start: StartLike = None,
        max_edges: int | None = None,
        max_k: int | None = None,
        **values: Any,
    ) -> Network | Ensemble:
        """Store a network from a model, or an ensemble of them.

        Parameters
        ----------
        model : Model, str or function
            A model such as ``LPAM(p=0.4, r=0.9)``; or a name or a function of
            ``(nodes, rng, **parameters)``, with its parameters as further keywords.
        nodes : int
        replicates : int, optional
            Store so many networks, as ``NAME/1`` and so on, and count their cliques.
        seed : int, optional
            By default one is drawn, and recorded in `Network.runs`.
        name : str, optional
            By default, the model's.
        replace : bool
            Overwrite a different network of that name.
        start : Network or Snapshot, optional
            Grow from this, and not from one node.
        max_edges : int
            Refuse a network with more edges. By default, `cliquedb.models.MAX_EDGES`.
        max_k : int, optional
            For an ensemble, the largest clique size to count.
        """
        from cliquedb import models
        from cliquedb.models.nulls import Generated
        from cliquedb.models.parameters import NODES
        from cliquedb.results.replicated import Ensemble
        from cliquedb.studies import generate
        from cliquedb.studies.replicates import choose_seed

        store, seed, made = self.store, choose_seed(seed), models.create(model, **values)
        limit = models.MAX_EDGES if max_edges is None else max_edges
        draw = Generated(made, NODES.check(nodes), limit, generate.read_start(store, start))
        if replicates is not None:
            name = generate.store_ensemble(store, draw, replicates, seed, name, replace, max_k)
            return Ensemble(store, name)
        if max_k is not None:
            raise ParameterError("--max-k applies only to an ensemble, which is counted")
        return from_loaded(store, generate.store_network(store, draw, seed, name, replace))

    def sweep(
        self,
        model: ModelLike,
        nodes: int | None,
        vary: Mapping[str, Any],
        measures: Measures,
        *,
        fixed: Mapping[str, Any] | None = None,
        replicates: int = defaults.SWEPT_REPLICATES,
        seed: int | None = None,
        name: str | None = None,
        replace: bool = False,
        max_edges: int = defaults.SWEPT_MAX_EDGES,
        executor: Any = None,
        scheduler: str | None = None,
        **values: Any,
    ) -> Sweep:
        """Measure replicates of a model at every point of a grid, and store the results.

        Parameters
        ----------
        model : Model, str or function
            As for `generate`. A model with its values supplies those that are not varied.
        nodes : int or None
            None if ``nodes`` is varied.
        vary : dict
            The values of each varied parameter: numbers, or text such as ``"0:1:0.05"`` (in steps)
            or ``"100:1e5:x10"`` (by a factor). ``gnp`` and ``gnm`` take ``mean_degree`` too.
        measures : list or dict
            As for `Network.compare`.
        fixed : dict, optional
            The parameters that stay fixed. Those whose names are free can be keywords.
        replicates : int, optional
            At each point.
        seed : int, optional
            By default one is drawn, and recorded.
        name : str, optional
            By default, the model's.
        replace : bool
            Overwrite a different sweep of that name.
        max_edges : int, optional
            A point with a larger replicate gets no values.
        executor, scheduler : optional
            A `concurrent.futures.Executor` or Dask client, or a Dask scheduler's address.
        """
        from cliquedb.results.replicated import Sweep
        from cliquedb.studies.sweep import points, sweep

        grid = points.settings(model, nodes, vary, {**(fixed or {}), **values})
        how = replicates, seed, name, replace, max_edges, executor, scheduler
        return Sweep(*sweep(self.store, grid, measures, *how))

    def plot(self, figure: str, *names: str, ax: Axes | None = None, **options: Any) -> Axes:
        """Draw a figure of these networks, or of a sweep, as `Network.plot` does of one.

        With no names, it draws all that have its results. A figure of one network gets a panel
        for each, and the first panel's axes are returned.
        """
        from cliquedb.present import figures

        figures.count_if_needed(self.store, figure, names)
        return figures.draw(self.store, figure, names, ax, **options)

    def report(self, *names: str, path: PathLike, overwrite: bool = False) -> Path:
        """Write one web page on these networks, or on all, and return its full path."""
        from cliquedb.present import report

        return report.write(self.store, names, path, overwrite)

    def reproduce(self, *folders: PathLike, **options: Any) -> Reproduction:
        """Test the clique paper's findings on its networks, as far as they are at hand.

        The options are those of `cliquedb.studies.reproduce.reproduce`.
        """
        from cliquedb.results.reproduction import Reproduction
        from cliquedb.studies.reproduce import reproduce

        return Reproduction(**vars(reproduce(self.store, *folders, **options)))

    def study(
        self,
        *data: object,
        window: object = None,
        seed: int = 0,
        replace: bool = False,
        executor: Any = None,
        scheduler: str | None = None,
        announce: Callable[[str], object] = lambda text: None,
        **reading: Any,
    ) -> Study:
        """Study each network in full, doing whatever is not stored yet.

        The steps are analyze, describe, mechanisms, windows, fit and compare. Counts are estimated
        if exact ones are out of reach, and a step that is out of reach is left out with its reason.

        Parameters
        ----------
        *data
            Stored networks or their names, and anything that `load` takes, each a network of its
            own. Or one list of those, or one dict of them by the names to give them.
        window : str, timedelta or number, optional
            By default, a closed population gets windows of about a twentieth of its span.
        seed : int
        replace : bool
            Overwrite a different network that has a file's name.
        executor, scheduler : optional
            A `concurrent.futures.Executor` or Dask client, or a Dask scheduler's address.
        announce : function, optional
            Is told of each step as it starts.
        **reading
            Options for reading every file, as for `load`.

        Returns
        -------
        Study
            A source that cannot be loaded does not stop the others, and is in its `failed`.
        """
        from cliquedb.models.parameters import SEED
        from cliquedb.results.study import Study
        from cliquedb.studies import whole

        options, seed = reading_options(reading), int(SEED.check(seed))
        with if_asked(executor, scheduler) as pool:
            steps = whole.Steps(self.store, seed, pool, announce, window)
            return Study(self.store, **vars(whole.study(steps, data, options, replace)))

    def sql(self, query: str, parameters: Sequence[object] = ()) -> pd.DataFrame:
        """Run one read-only query, with `parameters` for its ``?`` marks.

        Integer columns wider than 64 bits stay exact, as Python integers.
        """
        return queries.run_for_user(self.store, queries.fetch_frame, query, parameters)

    def rows(self, query: str, parameters: Sequence[object] = ()) -> Rows:
        """Do as `sql` does, but return plain Python values."""
        return queries.run_for_user(self.store, queries.fetch_rows, query, parameters)

    def list(self) -> pd.DataFrame:
        """Return a row for each network, as in `network_summary`, and then for each sweep."""
        return self.sql(listing.EVERYTHING)

    def drop(self, *names: str) -> None:
        """Remove networks, ensembles or sweeps with all their results: every one named, or none."""
        listing.drop(self.store, names)

    def export(
        self, view: str, path: PathLike, *, network: str | None = None, overwrite: bool = False
    ) -> None:
        """Write a view, or one network's rows of it, as CSV, TSV or Parquet by the suffix."""
        from cliquedb.store import export

        export.write_view(self.store, view, path, network, overwrite)

    def close(self) -> None:
        """End its use. A database in memory is lost."""
        self.store.close()

    def __getitem__(self, name: str) -> Network:
        return Network(self.store, networks.lookup(self.store, name).name)

    def __contains__(self, name: object) -> bool:
        return name in tuple(self)

    def __iter__(self) -> Iterator[str]:
        if self.store.path is not None and not self.store.exists():
            return iter(())
        with self.store.reading() as connection:
            return iter(networks.names(connection))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<Database {'in memory' if self.store.path is None else repr(self.store.label)}>"
