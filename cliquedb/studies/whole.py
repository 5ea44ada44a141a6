"""The whole study of each of several networks: whichever steps are not stored yet."""

import os
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeGuard

from cliquedb import defaults, sources, windows
from cliquedb.analysis import jobs
from cliquedb.analysis.estimates import Sampling
from cliquedb.analysis.measure import Settings
from cliquedb.errors import InputError, LimitError, ParameterError, UnknownNetworkError
from cliquedb.readers import ReadOptions
from cliquedb.store import analyses, networks, studies
from cliquedb.store import windows as stored_windows
from cliquedb.store.connection import Store
from cliquedb.store.networks import Record
from cliquedb.store.snapshots import Prefix
from cliquedb.studies import analyze, describe, load
from cliquedb.studies import windows as sliding
from cliquedb.studies.compare import compare
from cliquedb.studies.fit import defaults as fit_defaults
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
                    self.announce(f"{record.name}: {step} is left out: {error}")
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
                return stored_windows.latest_width(connection, record) != windows.label(self.window)
            if step == "fit":
                return not studies.has_fit(connection, record.name, fit_defaults.MODELS)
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


def study(steps: Steps, data: Sequence[object], reading: ReadOptions, replace: bool) -> Studied:
    """Read every source first, so that a bad one is named at once, and then study each."""
    if not (given := _named(data)):
        raise ParameterError("name at least one file or stored network to study")
    if steps.window is not None:
        windows.check(steps.window)
    records, done = {}, Studied()
    for name, source in given:
        try:
            record = _obtain(steps, source, name, reading, replace)
            records[record.name] = record
        except (InputError, LimitError, ParameterError, UnknownNetworkError) as error:
            label = os.fspath(source) if _is_path(source) else name or sources.default_name(source)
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
    if getattr(source, "store", None) is store and hasattr(source, "name"):
        source = source.name
    if record := load.find_stored(store, source):
        if reading.given():
            raise ParameterError(
                f"{record.name} is a stored network, so options for reading do not apply. Load the "
                "files that need them first, and study all by name."
            )
    else:
        record = _load(steps, source, load.choose_name(source, name), reading, replace)
    if not record.edges:
        raise InputError(f"{record.name} has no edges.")
    return record


def _load(steps: Steps, source: object, name: str, reading: ReadOptions, replace: bool) -> Record:
    content = load.read_content(steps.store, source, reading)
    try:
        loaded = load.save(steps.store, name, content, replace)
    except ParameterError:
        raise ParameterError(
            f"it differs from the stored network {name}, which was left as it is. Give that name "
            "to study what is stored, or pass --replace to overwrite it."
        ) from None
    for note in loaded.origin.notes if loaded.outcome != "unchanged" else ():
        steps.announce(f"{name}: {note}")
    return loaded.record


def _named(data: Sequence[object]) -> list[tuple[str | None, object]]:
    """Name sources as `load` does, but by path or place where several would get one name."""
    if len(data) == 1 and isinstance(data[0], dict):
        return list(data[0].items())
    if len(data) == 1 and isinstance(data[0], list | tuple | Iterator):
        items = list(data[0])
        are_rows = any(isinstance(item, list | tuple | dict) for item in items)
        data = [items] if are_rows else items
    distinct: dict[object, Any] = {}
    for at, source in enumerate(data):
        distinct.setdefault(_identity(source) if sources.is_file(source) else at, source)
    uses = Counter(map(_usual_name, distinct.values()))

    def own_name(place: int, source: Any) -> str | None:
        if uses[_usual_name(source)] == 1:
            return None
        return os.fspath(source) if _is_path(source) else f"network-{place}"

    return [(own_name(at, source), source) for at, source in enumerate(distinct.values(), 1)]


def _is_path(source: object) -> TypeGuard[str | os.PathLike[str]]:
    return isinstance(source, str | os.PathLike)


def _identity(file: Any) -> object:
    """The three files of one set of groups are one source."""
    try:
        return Path(sources.first_file(file)).resolve()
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
