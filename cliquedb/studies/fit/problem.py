"""What a model is fitted to: the snapshots of a network, and their clique counts."""

from bisect import bisect
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from hashlib import sha256

import numpy as np

from cliquedb import _core
from cliquedb.errors import ParameterError
from cliquedb.events import Edges
from cliquedb.models import Start
from cliquedb.store import fits, networks
from cliquedb.store.connection import Store
from cliquedb.store.fits import Profile
from cliquedb.store.networks import Record
from cliquedb.studies import analyze
from cliquedb.studies.fit.summaries import Summaries
from cliquedb.timeline import Timeline

MOST_SNAPSHOTS = 500

# A model that could not have made so many nodes could not have made more, and that is cheap to see.
_FIRST_NODES = 1500
_STAGE_GROWTH = 4

_STEPS_PER_NODE_OR_EDGE = 20


@dataclass(frozen=True)
class Problem:
    """All that a worker needs to score a realization."""

    nodes: list[int]
    """The size of each snapshot."""
    edges: list[int]
    profile: Profile
    largest: int
    """The clique size that every distribution is padded to."""
    score: str
    start: tuple[int, Edges] | None = field(default=None, compare=False)
    """The nodes and edges that models grow from, if not from one node."""
    batches: Edges | None = field(default=None, compare=False)
    """The nodes and edges before each timestamp that brings nodes, and at the end."""
    links: Mapping[int, list[float]] = field(default_factory=dict)
    """How the links formed, up to so many snapshots."""
    unscored: Sequence[tuple[int, int]] = ()
    """The nodes and edges of the snapshots that models grow through before the first scored one."""

    @property
    def schedule(self) -> tuple[list[int], list[int]]:
        """The nodes and edges of every snapshot, for a model that takes them."""
        nodes, edges = ([size[at] for size in self.unscored] for at in (0, 1))
        return nodes + self.nodes, edges + self.edges

    @property
    def distance(self) -> str:
        """The score that says how near a realization comes."""
        return "kl" if self.score == "kl" else "counts"

    @property
    def graph(self) -> Start | None:
        """The start, as models take it."""
        return None if self.start is None else Start(*self.start)

    @property
    def stages(self) -> list[int]:
        """How many snapshots a model is tried on first, and next, and so on to them all."""
        sizes = [_FIRST_NODES]
        while sizes[-1] * _STAGE_GROWTH**2 < 2 * self.nodes[-1]:
            sizes.append(sizes[-1] * _STAGE_GROWTH)
        return sorted({max(bisect(self.nodes, size), 1) for size in [*sizes, self.nodes[-1]]})

    def size(self, snapshots: int) -> int:
        """Return the nodes and edges together, after so many snapshots."""
        return self.nodes[snapshots - 1] + self.edges[snapshots - 1]

    def ample_steps(self, snapshots: int) -> int:
        """Return steps enough for so many snapshots like the data's, unless they are very dense."""
        return _STEPS_PER_NODE_OR_EDGE * self.size(snapshots)

    def summaries(self, snapshots: int) -> Summaries:
        """Return what is compared of the history up to so many snapshots."""
        return Summaries(self.nodes[:snapshots], self.batches is not None)

    def observed(self, snapshots: int) -> list[float]:
        """Return the data's own summaries, for one of the `stages`."""
        return self.summaries(snapshots).of(self.profile, self.links.get(snapshots))

    def with_links(self, timeline: Timeline, since: int) -> Problem:
        """Add how the links formed after the first `since` nodes."""
        _, before = np.unique(timeline.node_ticks, return_index=True)
        edges = np.searchsorted(timeline.edge_ticks, timeline.node_ticks[before])
        cuts = np.column_stack([[*before, len(timeline.node_ticks)], [*edges, len(timeline.pairs)]])
        # What comes after the last snapshot stays unseen, since it may be held out.
        sizes = cuts[:, 0]
        seen = (sizes >= since) & (sizes <= self.nodes[-1])
        cuts = cuts[seen]
        end = np.searchsorted(timeline.edge_ticks, timeline.edge_ticks[self.edges[-1] - 1], "right")
        batches = np.ascontiguousarray(cuts.clip(max=[self.nodes[-1], end]), np.uint32)
        links = {}
        for snapshots in self.stages:
            reached = batches[batches[:, 0] <= self.nodes[snapshots - 1]]
            # The last digits depend on the order of the sums, and so on that of tied rows.
            links[snapshots] = np.round(_core.summarise_links(timeline.pairs, reached), 9).tolist()
        return replace(self, batches=batches, links=links)

    def digest(self) -> str:
        """Return a key that two problems share just if their scores can be compared."""
        digest = sha256(repr((self.nodes, self.profile, self.largest, self.score)).encode())
        if self.start is not None:
            digest.update(self.start[1].tobytes() + str(self.start[0]).encode())
        if self.batches is not None:
            digest.update(self.batches.tobytes() + repr(self.observed(len(self.nodes))).encode())
        return digest.hexdigest()[:16]


def read_problem(
    store: Store,
    name: str,
    score: str,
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
            size, given = max((cut[1:] for cut in cuts if cut[1] <= start_nodes), default=(0, 0))
            if not size:
                raise ParameterError(f"--start-nodes must be at least {cuts[0][1]:,} for {name}")
            start = size, networks.read_pairs(connection, record, given)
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
        has_links = score == "history" and record.kind != "counts"
        timeline = networks.read_timeline(connection, record) if has_links else None
    _, nodes, edges = map(list, zip(*chosen, strict=True))
    unscored = [(n, m) for _, n, m in cuts if (start[0] if start else 1) < n < nodes[0]]
    problem = Problem(nodes, edges, profile, len(profile[-1]) + 1, score, start, unscored=unscored)
    since = max(min_nodes or 1, start[0] if start else 1)
    return record, problem.with_links(timeline, since) if timeline else problem
