"""Stores the networks of a model, one at a time or as an ensemble, or writes them to files."""

import dataclasses
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Executor
from functools import partial
from itertools import chain, count
from pathlib import Path
from typing import Any

import numpy as np

from cliquedb import progress
from cliquedb.errors import ParameterError
from cliquedb.events import Events
from cliquedb.executor import open_executor
from cliquedb.models import Model, Start
from cliquedb.models.nulls import Generated
from cliquedb.store import ensembles, export, loading, networks
from cliquedb.store.connection import Connection, Store
from cliquedb.store.files import PathLike
from cliquedb.store.loading import Loaded
from cliquedb.store.snapshots import Prefix
from cliquedb.studies import analyze
from cliquedb.studies.load import Stored
from cliquedb.studies.replicates import replicate, replicate_seeds
from cliquedb.timeline import Arranged, arrange, content_hash

_NODES_AT_ONCE = 100_000
"""Replicates are drawn side by side only while they are small enough to hold together."""

StartLike = Stored | Start | str | None
"""A snapshot, a network or its name. None is the usual start, a single node."""


def read_start(store: Store, given: StartLike) -> Start | None:
    """Return the graph for a model to grow on. A name is looked up in `store`."""
    if given is None or isinstance(given, Start):
        return given
    if not isinstance(given, str | Stored):
        raise ParameterError(
            f"start must be a snapshot, a network or a network's name, not {type(given).__name__}"
        )
    graph = (
        Prefix.whole(store, networks.lookup(store, given))
        if isinstance(given, str)
        else given._prefix()
    )
    source = {"network": graph.record.name, "content_hash": graph.record.content_hash}
    return Start(graph.cut.nodes, graph.pairs(), source)


def store_network(
    store: Store, draw: Generated, seed: int, name: str | None, replace: bool
) -> Loaded:
    """Generate a network and store it. By default it is named after the model."""
    content = arrange(draw.events(seed), store.threads)
    with store.writing() as connection:
        name = _name(connection, name, draw.model, content.events, "", replace)
        _make_way(connection, name, ensembles.members(connection, name), replace)
        return loading.save(
            connection, name, content, replace=replace, run_kind="generate", seed=seed
        )


def store_ensemble(
    store: Store,
    draw: Generated,
    replicates: int,
    seed: int,
    name: str | None,
    replace: bool,
    max_k: int | None,
) -> str:
    """Store replicates, all or none, count their cliques, and return the ensemble's name.

    The same call again finishes any counting that was interrupted; with more replicates, it
    enlarges the ensemble.
    """
    plan, seeds = analyze.Plan.checked(max_k, None, {}), replicate_seeds(seed, replicates)
    first = arrange(draw.events(seeds[0]), store.threads)
    with (
        open_executor(threads=store.threads) as pool,
        store.writing() as connection,
        progress.task("Storing replicates") as report,
    ):
        name = _name(connection, name, draw.model, first.events, "/1", replace)
        members = [f"{name}/{number}" for number in range(1, len(seeds) + 1)]
        holders = {name, *ensembles.members(connection, name)} & set(networks.names(connection))
        _make_way(connection, name, holders - set(members), replace)
        for done, content in enumerate(chain([first], _drawn(pool, draw, seeds[1:]))):
            report(done, len(members))
            how: dict[str, Any] = {"replace": replace, "run_kind": "generate", "seed": seeds[done]}
            record = loading.save(connection, members[done], content, **how).record
            ensembles.enrol(connection, record.id, name, done + 1, seed)
    with progress.task("Counting replicates") as report:
        for done, member in enumerate(members):
            report(done, len(members))
            analyze.analyze(store, member, plan)
    return name


def _drawn(pool: Executor, draw: Generated, seeds: Sequence[int]) -> Iterator[Arranged]:
    work, size = (
        (partial(_arranged, draw), draw.nodes),
        max(_NODES_AT_ONCE // max(draw.nodes, 1000), 1),
    )
    for start in range(0, len(seeds), size):
        yield from replicate(pool, [work], seeds[start : start + size], "Generating")[0]


def _arranged(draw: Generated, seed: int) -> Arranged:
    return arrange(draw.events(seed), 1)


def write(
    store: Store, events: Events, path: PathLike, keep_isolated: bool, overwrite: bool
) -> int:
    """Write a generated network as an edge list, and return how many nodes have no edge.

    With `keep_isolated`, each of those is written as a marked loop, which `load` reads as a node.
    """
    if export.is_graphml(path):
        raise ParameterError("generate writes edge lists. For GraphML, store it and use export.")
    linked = np.zeros(len(events.names), bool)
    linked[events.pairs[events.pairs[:, 0] != events.pairs[:, 1]]] = True
    alone = ~linked[events.listed_nodes]
    kept = alone & keep_isolated
    # A generated node's name is its number.
    numbers = np.arange(len(events.names), dtype=np.uint32)
    listed = {"listed_nodes": events.listed_nodes[kept], "listed_ticks": events.listed_ticks[kept]}
    export.write(store, dataclasses.replace(events, names=numbers, **listed), path, overwrite)  # type: ignore[arg-type]
    return int(alone.sum())


def replicate_path(path: PathLike, number: int) -> Path:
    """Return a replicate's file: ``runs/net.csv.gz`` gives ``runs/net-1.csv.gz``."""
    path = Path(path)
    suffix = "".join(path.suffixes[-2 if path.suffix.lower() == ".gz" else -1 :])
    return path.parent / f"{path.name.removesuffix(suffix)}-{number}{suffix}"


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
        return name not in stored and not ensembles.members(connection, name)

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
