"""Stores the networks of a model, one at a time or as an ensemble, or writes them to files."""

from __future__ import annotations

import hashlib
import secrets
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain, count
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol, runtime_checkable

import numpy as np
from numpy.typing import NDArray

from cliquedb import progress
from cliquedb.analysis import scaling
from cliquedb.checks import whole_number
from cliquedb.errors import ParameterError
from cliquedb.events import Events
from cliquedb.models import MAX_EDGES, Model, Start
from cliquedb.models.parameters import SEED
from cliquedb.store import export as files
from cliquedb.store import loading, networks
from cliquedb.store.connection import Connection, Store
from cliquedb.store.loading import Loaded
from cliquedb.store.queries import Rows, fetch_frame, fetch_rows, insert
from cliquedb.store.timeline import arrange, content_hash

if TYPE_CHECKING:
    import pandas as pd

MAX_REPLICATES = 100_000


def choose_seed(seed: int | None) -> int:
    """Check a seed, or draw one that is short enough to type."""
    return secrets.randbelow(10**9) if seed is None else int(SEED.check(seed))


def replicate_seeds(seed: int, replicates: int) -> list[int]:
    """Return each replicate's seed. Ensembles with different seeds share no member."""
    numbers = range(1, whole_number("replicates", replicates, 1, MAX_REPLICATES) + 1)
    digests = (hashlib.sha256(f"{seed}/{number}".encode()).digest() for number in numbers)
    # 53 bits survive JSON and spreadsheets.
    return [int.from_bytes(digest[:8]) >> 11 for digest in digests]


@runtime_checkable
class Stored(Protocol):
    """A network or a snapshot."""

    @property
    def store(self) -> Store: ...
    @property
    def record(self) -> networks.Record: ...
    @property
    def nodes(self) -> int: ...
    @property
    def edges(self) -> int: ...


StartLike = Stored | Start | str | None
"""A snapshot, a network or its name. None is the usual start, a single node."""


def read_start(store: Store, given: StartLike) -> Start | None:
    """Return the graph for a model to grow on. A name is looked up in `store`."""
    if given is None or isinstance(given, Start):
        return given
    if isinstance(given, str):
        with store.reading() as connection:
            record = networks.get(connection, given)
        nodes, edges = record.nodes, record.edges
    elif isinstance(given, Stored):
        store, record, nodes, edges = given.store, given.record, given.nodes, given.edges
    else:
        raise ParameterError(
            f"start must be a snapshot, a network or a network's name, not {type(given).__name__}"
        )
    with store.reading() as connection:
        networks.require_unchanged(connection, record)
        pairs = networks.read_pairs(connection, record, edges)
    return Start(nodes, pairs, {"network": record.name, "content_hash": record.content_hash})


@dataclass(frozen=True, repr=False)
class Ensemble:
    """Replicates of one model, stored as the networks ``NAME/1``, ``NAME/2`` and so on."""

    store: Store
    name: str

    def members(self) -> pd.DataFrame:
        """Return each member's name, size and seed, as in `ensemble_members`."""
        return self._frame("members")

    def clique_counts(self) -> pd.DataFrame:
        """Return the mean and interval of each count, as in `ensemble_growth`."""
        return self._frame("growth")

    def exponents(self) -> pd.DataFrame:
        """Return the mean and interval of each exponent, as in `ensemble_exponents`."""
        return self._frame("exponents")

    def final_rows(self) -> Rows:
        """Return, for each k, the counts at full size and the exponent."""
        query = """
            select
                counts.ensemble, k, counts.members,
                counts.mean as count, counts.low as count_low, counts.high as count_high,
                slopes.mean as exponent, slopes.low as exponent_low, slopes.high as exponent_high,
                slopes.tentative
            from (from ensemble_growth where ensemble = $1) as counts
            left join (from ensemble_exponents where ensemble = $1) as slopes using (k)
            qualify counts.nodes = max(counts.nodes) over ()
            order by k
        """
        with self.store.reading() as connection:
            return fetch_rows(connection, query, [self.name])

    def _frame(self, view: str) -> pd.DataFrame:
        with self.store.reading() as connection:
            return fetch_frame(connection, f"from ensemble_{view} where ensemble = ?", [self.name])

    def __repr__(self) -> str:
        with self.store.reading() as connection:
            return f"<Ensemble {self.name!r}: {len(_members(connection, self.name)):,} networks>"


def store_network(
    store: Store,
    model: Model,
    nodes: int,
    *,
    seed: int | None = None,
    name: str | None = None,
    replace: bool = False,
    max_edges: int = MAX_EDGES,
    start: StartLike = None,
) -> Loaded:
    """Generate a network and store it. By default it is named after the model."""
    seed, start = choose_seed(seed), read_start(store, start)
    content = arrange(model.events(nodes, seed, max_edges=max_edges, start=start), store.threads)
    with store.writing() as connection:
        name = _name(connection, name, model, content.events, "", replace)
        _make_way(connection, name, _members(connection, name), replace)
        return loading.save(
            connection, name, content, replace=replace, run_kind="generate", seed=seed
        )


def store_ensemble(
    store: Store,
    model: Model,
    nodes: int,
    replicates: int,
    *,
    seed: int | None = None,
    name: str | None = None,
    replace: bool = False,
    max_k: int | None = None,
    max_edges: int = MAX_EDGES,
    start: StartLike = None,
) -> Ensemble:
    """Store replicates, all or none, and then count their cliques.

    The same call again finishes any counting that was interrupted; with more replicates, it
    enlarges the ensemble.
    """
    plan, seed = scaling.Plan.checked(max_k, None, {}), choose_seed(seed)
    seeds, start = replicate_seeds(seed, replicates), read_start(store, start)
    events = model.events(nodes, seeds[0], max_edges=max_edges, start=start)
    with store.writing() as connection, progress.task("Storing replicates") as report:
        name = _name(connection, name, model, events, "/1", replace)
        members = [f"{name}/{number}" for number in range(1, len(seeds) + 1)]
        holders = {name, *_members(connection, name)} & set(networks.names(connection))
        _make_way(connection, name, holders - set(members), replace)
        for done, (member, own_seed) in enumerate(zip(members, seeds, strict=True)):
            report(done, len(members))
            if done:
                events = model.events(nodes, own_seed, max_edges=max_edges, start=start)
            content = arrange(events, store.threads)
            record = loading.save(
                connection, member, content, replace=replace, run_kind="generate", seed=own_seed
            ).record
            connection.execute("delete from replicates where network_id = ?", [record.id])
            place = {"ensemble": name, "replicate": done + 1, "ensemble_seed": seed}
            insert(connection, "replicates", network_id=record.id, **place)
    with progress.task("Counting replicates") as report:
        for done, member in enumerate(members):
            report(done, len(members))
            scaling.analyze(store, member, plan)
    return Ensemble(store, name)


def expand(connection: Connection, names: Iterable[str]) -> list[str]:
    """Return the names of networks, with each ensemble's name replaced by its members'."""
    stored = set(networks.names(connection))
    return [
        member
        for name in names
        for member in ([name] if name in stored else _members(connection, name) or [name])
    ]


def write(events: Events, path: files.PathLike, *, keep_isolated: bool = False) -> int:
    """Write a generated network as an edge list, and return how many nodes have no edge.

    With `keep_isolated`, each of those is written as a loop, which is how `load` can be told of it.
    """
    if files.is_graphml(path):
        raise ParameterError("generate writes edge lists. For GraphML, store it and use export.")
    linked = np.zeros(len(events.names), bool)
    linked[events.pairs[events.pairs[:, 0] != events.pairs[:, 1]]] = True
    isolated = events.listed_nodes[~linked]
    pairs, ticks = events.pairs, events.ticks
    if keep_isolated:
        pairs = np.concatenate([pairs, np.column_stack([isolated, isolated])])
        ticks = np.concatenate([ticks, events.listed_ticks[~linked]])
    # A generated node's name is its number.
    columns: dict[str, NDArray[Any]] = {"source": pairs[:, 0], "target": pairs[:, 1]}
    files.write_columns(columns | ({"time": ticks} if events.clock else {}), path)
    return len(isolated)


def replicate_path(path: files.PathLike, number: int) -> Path:
    """Return a replicate's file: ``runs/net.csv.gz`` gives ``runs/net-1.csv.gz``."""
    path = Path(path)
    suffix = "".join(path.suffixes[-2 if path.suffix.lower() == ".gz" else -1 :])
    return path.parent / f"{path.name.removesuffix(suffix)}-{number}{suffix}"


def _members(connection: Connection, ensemble: str) -> list[str]:
    query = "select network from ensemble_members where ensemble = ?"
    return [name for (name,) in connection.execute(query, [ensemble]).fetchall()]


def _name(
    connection: Connection, given: str | None, model: Model, first: Events, tail: str, replace: bool
) -> str:
    """Without a name, take the first of ``lpam``, ``lpam-2``, ... that is free or the same."""
    if given is not None:
        networks.check_name(given)
        return given
    base, stored = model.family.name, set(networks.names(connection))

    def suits(name: str) -> bool:
        if holder := networks.find(connection, name + tail):
            return holder.content_hash == content_hash(first)
        return name not in stored and not _members(connection, name)

    names = chain([base], (f"{base}-{number}" for number in count(2)))
    return base if replace else next(filter(suits, names))


def _make_way(connection: Connection, name: str, holders: Iterable[str], replace: bool) -> None:
    for holder in holders:
        if not replace:
            raise ParameterError(
                f"a different network or ensemble is already named {name!r}, and was left as it "
                "is. Choose another --name, or pass --replace to overwrite it."
            )
        networks.remove(connection, networks.get(connection, holder).id)
