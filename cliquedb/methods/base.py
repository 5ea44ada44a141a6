"""What every method of a network or a snapshot can rely on."""

from __future__ import annotations

from dataclasses import dataclass, field

from cliquedb.store import networks
from cliquedb.store.connection import Store
from cliquedb.store.loading import Loaded
from cliquedb.store.networks import Record


class StoredNetwork:
    """A network's name in a store."""

    def __init__(self, store: Store, name: str, loaded: Loaded | None = None) -> None:
        self.store = store
        self.name = name
        self.loaded = loaded

    @property
    def record(self) -> Record:
        """Its row in the `networks` table."""
        with self.store.reading() as connection:
            return networks.get(connection, self.name)


@dataclass(frozen=True, repr=False)
class StoredSnapshot:
    """The first so many nodes and edges of a stored network."""

    store: Store = field(compare=False)
    record: Record
    nodes: int
    edges: int
    ticks: int | None
