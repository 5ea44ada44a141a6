"""The whole study of each of several networks: whichever steps are not stored yet."""

import os
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from cliquedb import defaults, sources, windows
from cliquedb.analysis import jobs
from cliquedb.analysis.estimates import Sampling
from cliquedb.analysis.measure import Settings
from cliquedb.errors import InputError, LimitError, ParameterError, UnknownNetworkError
from cliquedb.readers import ReadOptions
from cliquedb.readers.benson import benson_files
from cliquedb.store import analyses, networks, studies
from cliquedb.store import windows as stored_windows
from cliquedb.store.connection import Store
from cliquedb.store.networks import Record
from cliquedb.store.snapshots import Prefix
from cliquedb.studies import analyze, describe, load
from cliquedb.studies import windows as sliding
from cliquedb.studies.compare import compare
from cliquedb.studies.fit import study as fitting

MOST_SIMULATED_EDGES = 3_000_000
"""A fit and a comparison each grow or rewire the network many times over."""
WINDOWS = 20

_KINDS = {
    "analyze": ("temporal", "static", "counts"),
    "describe": ("temporal", "static"),
    "mechanisms": ("temporal",),
    "windows": ("temporal",),
    "fit": ("temporal", "counts"),
    "compare": ("temporal", "static"),
}
STEPS = tuple(_KINDS)

Announce = Callable[[str], object]


@dataclass(frozen=True)
class Steps:
    """Runs the steps of a study on one network after another."""

    store: Store
    seed: int = 0
    pool: Executor | None = None
    announce: Announce = lambda text: None
    window: object = None
    """The width of the windows. By default, only a closed population gets any."""

    def complete(self, record: Record, steps: Sequence[str] = STEPS) -> None:
        """Do those steps that apply and are not stored, and record why any was out of reach."""
        left_out = {}
        for step in steps:
            if record.kind in _KINDS[step] and self._is_due(step, record):
                self.announce(f"{record.name}: {step}")
                try:
                    getattr(self, step)(record)
                except (LimitError, ParameterError) as error:
                    left_out[step] = error.args[0].rstrip(".")
        if left_out or steps == STEPS:
            studies.save_left_out(self.store, record, left_out)

    def analyze(self, record: Record) -> None:
        """Count exactly, unless that is out of reach."""
        sampling = None
        if record.kind != "counts":
            with networks.reading(self.store, record) as connection:
                pairs = networks.read_pairs(connection, record)
            if not jobs.is_within_reach(record.nodes, pairs):
                self.announce(f"{record.name}: exact counts are out of reach, so it estimates them")
                sampling = Sampling(defaults.SAMPLES, self.seed)
        analyze.analyze(self.store, record.name, analyze.Plan(sampling=sampling), self._where)

    def describe(self, record: Record) -> None:
        describe.describe(Prefix.whole(self.store, record), None, False, self._settings, True)

    def mechanisms(self, record: Record) -> None:
        cuts = analyze.choose_cuts(self.store, record, None)
        describe.measure_mechanisms(Prefix.whole(self.store, record), cuts, self._settings)

    def windows(self, record: Record) -> None:
        assert record.clock is not None
        with networks.reading(self.store, record) as connection:
            first, last = stored_windows.first_and_last(connection, record)
        width = self.window or windows.round_width(record.clock, last - first, WINDOWS)
        sampling = Sampling(defaults.SAMPLES, self.seed) if self._is_sampled(record) else None
        sliding.analyze(self.store, record, width, analyze.Plan(sampling=sampling), self._where)

    def fit(self, record: Record, models: Any = None, **options: Any) -> fitting.Study:
        """Fit models, by default as `Network.fit` does."""
        if self._is_sampled(record):
            raise LimitError("a fit needs exact counts, and these are estimated")
        if "max_nodes" not in options:
            _require_small(record, "fit with --max-nodes")
        how: dict[str, Any] = {"seed": self.seed, "executor": self.pool}
        return fitting.fit(self.store, record.name, models, **how, **options)

    def compare(self, record: Record) -> None:
        _require_small(record, "compare")
        nulls = "gnm", "rewired" if record.kind == "static" else "rewired-growth"
        measures = ["cliques_3"] if self._is_sampled(record) else None
        how = defaults.COMPARED_REPLICATES, self.seed, None, self.pool, None
        compare(self.store, record.name, nulls, measures, None, *how)

    def _is_due(self, step: str, record: Record) -> bool:
        with networks.reading(self.store, record) as connection:
            if step == "analyze":
                return not analyses.is_whole(connection, record)
            if step == "windows" and self.window is not None:
                return not stored_windows.has_width(connection, record, windows.label(self.window))
            if step == "windows" and not studies.is_closed(connection, record.name):
                return False
            return not studies.has_results(connection, step, record.name)

    def _is_sampled(self, record: Record) -> bool:
        with networks.reading(self.store, record) as connection:
            return analyses.is_sampled(connection, record)

    @property
    def _where(self) -> jobs.Where:
        return jobs.Where(self.store.threads, self.pool)

    @property
    def _settings(self) -> Settings:
        return Settings(None, self.seed, self.store.threads)


@dataclass(frozen=True)
class Studied:
    """The names of the networks that were studied, and why any source could not be read."""

    networks: list[str] = field(default_factory=list)
    failed: dict[str, str] = field(default_factory=dict)


def study(
    steps: Steps,
    given: Sequence[object] | Mapping[str, object],
    reading: ReadOptions,
    replace: bool,
) -> Studied:
    """Read every source first, so that a bad one is named at once, and then study each."""
    if not given:
        raise ParameterError("name at least one file or stored network to study")
    records, done = {}, Studied()
    for name, source in given.items() if isinstance(given, Mapping) else _named(given):
        try:
            record = _obtain(steps, source, name, reading, replace)
            records[record.name] = record
        except (InputError, LimitError, ParameterError, UnknownNetworkError) as error:
            label = (
                os.fspath(source) if isinstance(source, str | os.PathLike) else name or "network"
            )
            done.failed[label] = str(error)
            steps.announce(f"{label} is left out, as it could not be loaded.")
    for record in records.values():
        steps.complete(record)
        done.networks.append(record.name)
    return done


def _obtain(
    steps: Steps, source: object, name: str | None, reading: ReadOptions, replace: bool
) -> Record:
    store = steps.store
    if isinstance(source, load.Stored) and name is None:
        graph = source._prefix()
        if graph.store is store and getattr(source, "name", None) == graph.record.name:
            return graph.record
    if stored := load.find_stored(store, source):
        return stored
    loaded = load.load(store, source, name, reading, replace)
    if loaded.outcome != "unchanged":
        for note in loaded.origin.notes:
            steps.announce(f"{loaded.record.name}: {note}")
    return loaded.record


def _named(given: Sequence[object]) -> list[tuple[str | None, object]]:
    """Name files as `load` does, but by their paths where several would get one name."""
    files: dict[object, object] = {}
    for at, source in enumerate(given):
        files.setdefault(_identity(source) if sources.is_file(source) else at, source)
    uses = Counter(_usual_name(source) for source in files.values() if sources.is_file(source))
    return [
        (str(source) if sources.is_file(source) and uses[_usual_name(source)] > 1 else None, source)
        for source in files.values()
    ]


def _identity(file: Any) -> object:
    """The three files of one set of groups are one source."""
    try:
        return Path((benson_files(os.fspath(file)) or [file])[0]).resolve()
    except InputError:
        return file


def _usual_name(file: object) -> object:
    try:
        return sources.default_name(file)
    except InputError:
        return file


def _require_small(record: Record, command: str) -> None:
    if record.edges > MOST_SIMULATED_EDGES:
        raise LimitError(f"it has over {MOST_SIMULATED_EDGES:,} edges; run {command} by itself")
