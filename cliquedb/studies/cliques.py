"""Lists the maximal cliques of a stored network, a snapshot or a window."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cliquedb import defaults
from cliquedb.analysis import members
from cliquedb.checks import whole_number
from cliquedb.errors import LimitError, ParameterError
from cliquedb.events import Edges
from cliquedb.store import networks
from cliquedb.store.connection import Store
from cliquedb.store.snapshots import Extent, Prefix
from cliquedb.times import Clock, Ticks

if TYPE_CHECKING:
    import pandas as pd

MAX_CLIQUES = 5_000_000

# Each search of a listing starts afresh, so it must be far longer than the one before.
_FIRST_SEARCH, _SEARCH_GROWTH = 5000, 32
_DRAWN_CLIQUES = 5
_DRAWING_STEPS = 100_000_000
"""A few seconds, as a report must not wait on a hard search."""


class Clique(NamedTuple):
    """A maximal clique."""

    born: int
    """The time of its last edge, in ticks."""
    members: list[str]
    """In order of arrival."""


@dataclass(frozen=True)
class Listing:
    """A graph that has been read, so that its cliques can be listed without the database."""

    names: NDArray[np.object_]
    pairs: Edges
    ticks: Ticks
    clock: Clock | None

    @classmethod
    def read(cls, graph: Extent, containing: Sequence[str] = ()) -> Listing:
        """Read as much of a graph as holds its cliques with all these nodes."""
        with graph.reading():
            held = [graph.find_node(name) for name in containing]
            names, pairs, ticks = graph.names(), graph.pairs(), graph.edge_ticks()
        kept = members.around(len(names), pairs, held) if held else slice(None)
        return cls(names, pairs[kept], ticks[kept], graph.record.clock)

    def first(self, top: int | None, min_k: int, steps: int | None = None) -> list[Clique]:
        """Return the first so many, or all."""
        found = self._search(top or MAX_CLIQUES + 1, min_k, steps)
        _check_length(len(found))
        return list(self._named(found))

    def stream(self, top: int | None, min_k: int) -> Iterator[Clique]:
        """Yield the same, the first of them at once."""
        wanted, asked, given = top or MAX_CLIQUES + 1, _FIRST_SEARCH, 0
        while True:
            found = self._search(min(asked, wanted), min_k)
            yield from self._named(found.part(given, MAX_CLIQUES))
            _check_length(given := len(found))
            if given < asked or given == wanted:
                return
            asked *= _SEARCH_GROWTH

    def _search(self, top: int, min_k: int, steps: int | None = None) -> members.Cliques:
        # Edges of one time share the moment of the first, so ties need no search.
        is_first = np.concatenate([[True], self.ticks[1:] != self.ticks[:-1]])
        moments = np.maximum.accumulate(np.arange(len(self.ticks), dtype=np.uint32) * is_first)
        return members.maximal_cliques(len(self.names), self.pairs, moments, top, min_k, steps)

    def _named(self, found: members.Cliques) -> Iterator[Clique]:
        return map(Clique, map(int, self.ticks[found.births]), found.named(self.names), strict=True)


def limits(top: object, min_k: object) -> tuple[int | None, int]:
    """Check how many cliques are wanted, and their least size. With only a size, all are."""
    least = 2 if min_k is None else whole_number("min_k", min_k, 2)
    if top is None:
        return defaults.TOP if min_k is None else None, least
    return whole_number("top", top, 1, MAX_CLIQUES), least


def _check_length(cliques: int) -> None:
    if cliques > MAX_CLIQUES:
        raise LimitError(
            f"there are more than {MAX_CLIQUES:,} such cliques, the most that are listed. Raise "
            "--min-k, or give --top."
        )


def to_draw(store: Store, name: str) -> dict[str, pd.DataFrame]:
    """Return a network's largest cliques, with their births as text."""
    import pandas as pd

    listing = Listing.read(Prefix.whole(store, networks.lookup(store, name)))
    try:
        found = listing.first(_DRAWN_CLIQUES, 2, _DRAWING_STEPS)
    except LimitError:
        raise ParameterError(
            f"the largest cliques of {name} take too long to find for a drawing. "
            "`cliquedb cliques` lists them."
        ) from None
    clock = listing.clock
    rows = [(clock.format(born) if clock else "", names) for born, names in found]
    return {"cliques": pd.DataFrame(rows, columns=["born", "members"])}
