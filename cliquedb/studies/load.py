"""Reads a source and stores it as a network."""

import dataclasses
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Protocol, runtime_checkable

from cliquedb import progress, sources
from cliquedb.errors import ParameterError, UnknownNetworkError
from cliquedb.events import CountTable, Events
from cliquedb.readers import ReadOptions, read
from cliquedb.store import loading, networks
from cliquedb.store.connection import Store
from cliquedb.store.loading import Loaded
from cliquedb.store.networks import Record
from cliquedb.store.snapshots import Extent
from cliquedb.timeline import Arranged, arrange


@runtime_checkable
class Stored(Protocol):
    """A network or a snapshot, as users hold it."""

    def _events(self) -> Events: ...

    def _prefix(self) -> Extent: ...


def load(
    store: Store,
    data: object,
    name: str | None,
    options: ReadOptions,
    replace: bool = False,
    append: bool = False,
) -> Loaded:
    """Import a network, as `Database.load` does."""
    name = choose_name(data, name)
    if not append:
        return save(store, name, read_content(store, data, options), replace)
    if replace:
        raise ParameterError("give only one of --append and --replace")
    if options.min_events is not None:
        raise ParameterError(
            "--min-events would count the new rows alone. Append them all, and then filter."
        )
    networks.require_edges(record := networks.lookup(store, name))
    added = _read(data, options)
    # That the network has times is evidence that a last column of numbers is the time.
    untimed = isinstance(added, Events) and added.clock is None and not options.static
    if untimed and record.clock and not record.clock.unit_nanoseconds and _can_read_again(data):
        added = _read(data, dataclasses.replace(options, time_unit="none"))
    if not isinstance(added, Events):
        raise ParameterError(f"{added.origin.source} has clique counts, and no rows to append")
    return loading.append(store, name, added)


def find_stored(store: Store, data: object) -> Record | None:
    """Return the stored network that a source names, or None if it is something to load."""
    if not isinstance(data, str) or sources.is_file(data):
        return None
    with store.reading() as connection:
        if data in networks.names(connection):
            return networks.get(connection, data)
        if sources.find_dataset(data) is None:
            hint = networks.suggest(connection, data)
            if os.path.isdir(data):  # noqa: PTH112
                hint = "That is a folder: name the files in it."
            raise UnknownNetworkError(f"no file, network or dataset is named {data!r}. {hint}")
    return None


def choose_name(data: object, name: str | None) -> str:
    """Check a name, or take the source's own."""
    name = sources.default_name(data) if name is None else name
    networks.check_name(name)
    return name


def read_content(store: Store, data: object, options: ReadOptions) -> Arranged | CountTable:
    """Read a source, ready to be stored."""
    content = _read(data, options)
    return arrange(content, store.threads) if isinstance(content, Events) else content


def save(
    store: Store, name: str, content: Arranged | CountTable, replace: bool, **run: Any
) -> Loaded:
    """Store a network, whole or not at all."""
    with store.writing() as connection, progress.task(f"Storing {name}"):
        return loading.save(connection, name, content, replace=replace, **run)


def _can_read_again(data: object) -> bool:
    if isinstance(data, str | os.PathLike):
        return Path(data).is_file()
    return not isinstance(data, Iterator | Stored)


def _read(data: object, options: ReadOptions) -> Events | CountTable:
    if not isinstance(data, Stored):
        return read(*sources.locate(data, options))
    if options.given():
        raise ParameterError("options for reading do not apply to a stored network or a snapshot")
    return data._events()
