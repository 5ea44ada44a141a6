"""What a model is fitted to: the snapshots of a network, and their clique counts."""

from dataclasses import dataclass, field
from hashlib import sha256

import numpy as np

from cliquedb.errors import ParameterError
from cliquedb.events import Edges
from cliquedb.models import Start
from cliquedb.store import fits, networks
from cliquedb.store.connection import Store
from cliquedb.store.fits import Profile
from cliquedb.store.networks import Record
from cliquedb.studies import analyze

MOST_SNAPSHOTS = 500


@dataclass(frozen=True)
class Problem:
    """All that a worker needs to score a realization."""

    nodes: list[int]
    """The size of each snapshot."""
    profile: Profile
    largest: int
    """The clique size that every distribution is padded to."""
    score: str = "kl"
    start: tuple[int, Edges] | None = field(default=None, compare=False)
    """The nodes and edges that models grow from, if not from one node."""

    @property
    def graph(self) -> Start | None:
        """The start, as models take it."""
        return None if self.start is None else Start(*self.start)

    @property
    def size(self) -> int:
        """The nodes and edges of the last snapshot, together."""
        return self.nodes[-1] + round(sum(10**pairs for pairs in self.profile[-1][:1]))

    def digest(self) -> str:
        """Return a key that two problems share just if their scores can be compared."""
        digest = sha256(repr((self.nodes, self.profile, self.largest, self.score)).encode())
        if self.start is not None:
            digest.update(self.start[1].tobytes() + str(self.start[0]).encode())
        return digest.hexdigest()[:16]


def read_problem(
    store: Store,
    name: str,
    score: str = "kl",
    min_nodes: int | None = None,
    max_nodes: int | None = None,
    start_nodes: int | None = None,
) -> tuple[Record, Problem]:
    """Return the snapshots of a network's shown analysis that have so many nodes.

    With `start_nodes`, models grow from the last snapshot that has no more nodes than that, and
    only larger snapshots are scored.
    """
    with store.reading() as connection:
        record = networks.get(connection, name)
    if record.kind == "static":
        raise ParameterError(f"{name} has no times, and a growth model is fitted to its history.")
    run_id = analyze.ensure_analyzed(store, name).id
    with store.reading() as connection:
        whole = fits.has_all_counts(connection, run_id)
    if not whole and record.kind != "counts":
        run_id = analyze.analyze(store, name, analyze.Plan()).id
    with networks.reading(store, record) as connection:
        cuts = fits.read_sizes(connection, run_id)
        start = None
        if start_nodes is not None:
            size, edges = max((cut[1:] for cut in cuts if cut[1] <= start_nodes), default=(0, 0))
            if not size:
                raise ParameterError(f"--start-nodes must be at least {cuts[0][1]:,} for {name}")
            start = size, networks.read_pairs(connection, record, edges)
        low = max(min_nodes or 2, start[0] + 1 if start else 2)
        chosen = [cut for cut in cuts if low <= cut[1] <= (max_nodes or cut[1]) and cut[2]]
        if not chosen:
            raise ParameterError(
                f"{name} has no snapshot with edges in that range to fit: its snapshots have "
                f"{cuts[0][1]:,} to {cuts[-1][1]:,} nodes"
            )
        if len(chosen) > MOST_SNAPSHOTS:
            spaced = np.linspace(0, len(chosen) - 1, MOST_SNAPSHOTS).round().astype(int)
            chosen = [chosen[position] for position in spaced]
        chosen.sort(key=lambda cut: cut[1])
        profile = fits.read_profile(connection, run_id, [cut[0] for cut in chosen])
    return record, Problem([cut[1] for cut in chosen], profile, len(profile[-1]) + 1, score, start)
