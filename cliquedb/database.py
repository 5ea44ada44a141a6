"""A database of networks and their results."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, cast, overload

from cliquedb import progress, sources
from cliquedb.analysis import scaling, schedules
from cliquedb.analysis.estimates import Sampling
from cliquedb.analysis.graphs import reading_options
from cliquedb.analysis.schedules import ScheduleOptions
from cliquedb.checks import thread_count
from cliquedb.errors import ParameterError, UnknownNetworkError
from cliquedb.events import CountTable, Events
from cliquedb.network import Analysis, Network
from cliquedb.readers import ReadOptions, read
from cliquedb.store import export as files
from cliquedb.store import loading, networks, queries
from cliquedb.store.connection import Connection, Store
from cliquedb.store.queries import Rows
from cliquedb.store.timeline import Arranged, arrange, content_hash

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

    from cliquedb.models import ModelLike
    from cliquedb.studies.generate import Ensemble
    from cliquedb.studies.reproduce import Reproduction
    from cliquedb.studies.sweep import Sweep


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
            a table, an array, rows, or an igraph or NetworkX graph.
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
        options, name = reading_options(reading), _name_for(data, name)
        if not append:
            return self._save(name, self._read(data, options), replace)
        if replace:
            raise ParameterError("give only one of --append and --replace")
        networks.require_edges(self[name].record)
        added = read(*sources.locate(data, options))
        if not isinstance(added, Events):
            raise ParameterError(f"{added.origin.source} has clique counts, and no rows to append")
        return Network(self.store, name, loading.append(self.store, name, added))

    def analyze(
        self,
        data: object,
        /,
        name: str | None = None,
        *,
        replace: bool = False,
        max_k: int | None = None,
        fit_nodes: Sequence[int | None] | None = None,
        estimate: bool = False,
        samples: int | None = None,
        seed: int | None = None,
        **options: Any,
    ) -> Analysis:
        """Analyze a stored network by name, or load a source and analyze that.

        It takes the options of `load` and of `Network.analyze`. If the analysis cannot be made,
        nothing is loaded either.
        """
        rules = options.keys() & ScheduleOptions.__annotations__.keys()
        schedule = cast(ScheduleOptions, {rule: options.pop(rule) for rule in sorted(rules)})
        sampling = Sampling.if_asked(estimate, samples, seed)
        plan = scaling.Plan.checked(max_k, fit_nodes, schedule, sampling)
        reading = reading_options(options)
        if isinstance(data, str) and not sources.is_file(data):
            if data in self:
                if reading.given() or replace or name not in (None, data):
                    raise ParameterError(
                        f"{data} is a stored network, so options for loading do not apply. "
                        "Give its file to read it again."
                    )
                return self[data]._analyze(plan)
            if sources.find_dataset(data) is None:
                with self.store.reading() as connection:
                    hint = networks.suggest(connection, data)
                raise UnknownNetworkError(f"no file, network or dataset is named {data!r}. {hint}")

        name = _name_for(data, name)
        content = self._read(data, reading)
        self._require_one_meaning(data, content, replaced=name if replace else None)
        if isinstance(content, Arranged):
            schedules.require_times(content.timeline.clock)
            plan.cut(content.timeline)
        else:
            plan.check_counts_only(content.nodes)
        network = self._save(name, content, replace)
        return Analysis(network, scaling.analyze(self.store, name, plan))

    @overload
    def generate(
        self, model: ModelLike, nodes: int, *, replicates: None = None, **options: Any
    ) -> Network: ...

    @overload
    def generate(
        self, model: ModelLike, nodes: int, *, replicates: int, **options: Any
    ) -> Ensemble: ...

    def generate(
        self, model: ModelLike, nodes: int, *, replicates: int | None = None, **options: Any
    ) -> Network | Ensemble:
        """Store a network from a model, or an ensemble of them.

        Parameters
        ----------
        model : Model, str or function
            A model such as ``LPAM(p=0.4, r=0.9)``; or a name or a function of
            ``(nodes, rng, **parameters)``, with its parameters among the `options`.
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
            Refuse a network with more edges. The default is 100 million.
        max_k : int, optional
            For an ensemble, the largest clique size to count.
        """
        from cliquedb import models
        from cliquedb.studies import generate

        storing = generate.store_network if replicates is None else generate.store_ensemble
        own = {
            key: options.pop(key) for key in options.keys() & (storing.__kwdefaults__ or {}).keys()
        }
        made = models.create(model, **options)
        if replicates is not None:
            return generate.store_ensemble(self.store, made, nodes, replicates, **own)
        loaded = generate.store_network(self.store, made, nodes, **own)
        return Network(self.store, loaded.record.name, loaded)

    def sweep(
        self,
        model: ModelLike,
        nodes: int | None,
        vary: Mapping[str, Any],
        measures: str | Iterable[str],
        **options: Any,
    ) -> Sweep:
        """Measure replicates of a model at every point of a grid, and store the results.

        `vary` gives each varied parameter's values, as in ``{"p": "0:1:0.05"}``. The options are
        those of `cliquedb.studies.sweep.sweep`.
        """
        from cliquedb.studies.sweep import sweep

        return sweep(self.store, model, nodes, vary, measures, **options)

    def plot(self, figure: str, *names: str, ax: Axes | None = None, **options: Any) -> Axes:
        """Draw a figure of these networks, or of a sweep, as `Network.plot` does of one."""
        from cliquedb.present import figures

        figures.count_if_needed(self.store, figure, names)
        return figures.draw(self.store, figure, names, ax, **options)

    def report(self, *names: str, path: files.PathLike) -> Path:
        """Write one web page on these networks, or on all, and return its full path."""
        from cliquedb.present import report

        return report.write(self.store, names, path)

    def reproduce(self, *folders: files.PathLike, **options: Any) -> Reproduction:
        """Test the clique paper's findings on its networks, as far as they are at hand.

        The options are those of `cliquedb.studies.reproduce.reproduce`.
        """
        from cliquedb.studies.reproduce import reproduce

        return reproduce(self, *folders, **options)

    def sql(self, query: str, parameters: Sequence[object] = ()) -> pd.DataFrame:
        """Run one read-only query, with `parameters` for its ``?`` marks.

        Integer columns wider than 64 bits stay exact, as Python integers.
        """
        return queries.run_for_user(self.store, queries.fetch_frame, query, parameters)

    def rows(self, query: str, parameters: Sequence[object] = ()) -> Rows:
        """Do as `sql` does, but return plain Python values."""
        return queries.run_for_user(self.store, queries.fetch_rows, query, parameters)

    def list(self) -> pd.DataFrame:
        """Return a row for each network, as in `network_summary`."""
        return self.sql("from network_summary")

    def drop(self, *names: str) -> None:
        """Remove networks or ensembles with all their results: every one named, or none."""
        from cliquedb.studies.generate import expand

        def records(connection: Connection) -> Sequence[networks.Record]:
            return [networks.get(connection, name) for name in expand(connection, names)]

        with self.store.reading() as connection:
            records(connection)  # An unknown name must not create the file.
        with self.store.writing() as connection:
            for record in records(connection):
                networks.remove(connection, record.id)

    def export(self, view: str, path: files.PathLike, *, network: str | None = None) -> None:
        """Write a view, or one network's rows of it, as CSV, TSV or Parquet by the suffix."""
        files.write_view(self.store, view, path, network)

    def close(self) -> None:
        """End its use. A database in memory is lost."""
        self.store.close()

    def _read(self, data: object, options: ReadOptions) -> Arranged | CountTable:
        content = read(*sources.locate(data, options))
        return arrange(content, self.store.threads) if isinstance(content, Events) else content

    def _save(self, name: str, content: Arranged | CountTable, replace: bool) -> Network:
        with self.store.writing() as connection, progress.task(f"Storing {name}"):
            loaded = loading.save(connection, name, content, replace=replace)
        return Network(self.store, name, loaded)

    def _require_one_meaning(
        self, data: object, content: Arranged | CountTable, replaced: str | None
    ) -> None:
        if isinstance(data, str) and data != replaced and data in self:
            source = content.events if isinstance(content, Arranged) else content
            if self[data].record.content_hash != content_hash(source):
                raise ParameterError(
                    f"{data} is both a file and a different stored network. Write ./{data} for "
                    "the file, with another --name; or run this in another folder for the network."
                )

    def __getitem__(self, name: str) -> Network:
        with self.store.reading() as connection:
            return Network(self.store, networks.get(connection, name).name)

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


def _name_for(data: object, name: str | None) -> str:
    name = sources.default_name(data) if name is None else name
    networks.check_name(name)
    return name
