"""The models that a network is compared with, each made to resemble it in some way."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from math import comb

import numpy as np

from cliquedb import _core
from cliquedb.events import Edges, Events
from cliquedb.models import GNM, GNP, BarabasiAlbert, Model, Start, WattsStrogatz
from cliquedb.store.timeline import Timeline, arrange
from cliquedb.studies.executor import checkpoint
from cliquedb.studies.measures.replicates import model_events, model_timeline

REWIRING_ROUNDS = 10
"""Each edge tries about twice this many swaps. On skewed networks, counts settle within 5."""

_SIZE = frozenset({"nodes", "edges", "mean_degree", "cliques_2"})
_DEGREES = _SIZE | {"degree_spread", "max_degree"}
_CALIBRATIONS = 6

Draw = Callable[[int], Timeline]
"""Makes the replicate of a seed."""


@dataclass(frozen=True)
class Null:
    """A source of replicates."""

    description: str
    draw: Draw
    grows: bool = False
    matched: frozenset[str] = frozenset()
    """The measures that it was built to share with the network, exactly or nearly."""
    model: Model | None = None
    """The model whose theory applies."""
    same_graph: bool = False
    """Whether every replicate ends as the network does, so that only its growth differs."""


def generated(
    model: Model,
    nodes: int,
    max_edges: int,
    matched: frozenset[str] = frozenset({"nodes"}),
    start: Start | None = None,
) -> Null:
    """Return the replicates of a model, each as `generate` would store it."""

    def draw(seed: int) -> Timeline:
        return model_timeline(model, nodes, seed, max_edges, start)

    if start is not None:
        return Null(f"{model}, from the network's first {start.nodes:,} nodes", draw, True, matched)
    return Null(str(model), draw, model.family.grows, matched, model)


def gnm(nodes: int, edges: int, max_edges: int) -> Null:
    """G(n,m) with the network's nodes and edges."""
    return generated(GNM(edges), nodes, max_edges, _SIZE)


def gnp(nodes: int, edges: int, max_edges: int) -> Null:
    """G(n,p) with the network's nodes and density."""
    return generated(GNP(edges / comb(nodes, 2)), nodes, max_edges, _SIZE)


def barabasi_albert(nodes: int, edges: int, max_edges: int) -> Null:
    """Barabási-Albert with the nearest mean degree."""
    return generated(BarabasiAlbert(_half_degree(nodes, edges)), nodes, max_edges, _SIZE)


def watts_strogatz(
    nodes: int,
    edges: int,
    max_edges: int,
    target: float,
    clustering: Callable[[Timeline], float],
) -> Null:
    """Watts-Strogatz with the nearest mean degree, rewired until its `clustering` is the `target`.

    If no amount of rewiring gives that, it is the ring or the random graph, whichever is nearer.
    """

    def ring(lasting: float, matched: frozenset[str] = _SIZE) -> Null:
        model = WattsStrogatz(_half_degree(nodes, edges), round(1 - lasting ** (1 / 6), 5))
        return generated(model, nodes, max_edges, matched)

    def measured(lasting: float, seed: int) -> float:
        return clustering(ring(lasting).draw(seed))

    # Clustering is nearly linear in the share of the ring's triangles that last, (1 - p)^6.
    least, most = measured(0, 0), measured(1, 0)
    if not least < target <= most:
        return ring(float(most > least and target > most))
    lasting = (target - least) / (most - least)
    for seed in range(_CALIBRATIONS):
        # Steps shrink, so that the draws' noise averages out.
        step = (target - measured(lasting, seed)) / (most - least) / max(seed, 1)
        lasting = min(max(lasting + step, 0), 1)
    return ring(lasting, _SIZE | {"mean_clustering"})


def kronecker(description: str, model: Model, size: int, network: Timeline, max_edges: int) -> Null:
    """A Kronecker graph, with no more isolated nodes than the network, which its fit padded."""
    isolated = len(_isolated(len(network.node_ticks), network.pairs))

    def draw(seed: int) -> Timeline:
        events = model_events(model, size, seed, max_edges)
        return arrange(_listing(events, _isolated(size, events.pairs)[:isolated]), 1).timeline

    return Null(f"{description}, less its isolated nodes", draw)


def rewired(network: Timeline) -> Null:
    """Random graphs in which every node keeps its degree."""
    nodes, pairs = len(network.node_ticks), network.pairs

    def draw(seed: int) -> Timeline:
        mixed = _core.rewire(nodes, pairs, REWIRING_ROUNDS, seed, checkpoint)
        return Timeline(mixed, np.zeros(len(pairs), np.int64), np.zeros(nodes, np.int64), None)

    return Null("the same degrees, with the edges rewired at random", draw, matched=_DEGREES)


def shuffled(events: Events) -> Null:
    """The same rows, dealt to the same times at random. A node arrives with its first edge."""
    lone = _isolated(len(events.names), events.pairs[events.pairs[:, 0] != events.pairs[:, 1]])
    events = _listing(events, lone)

    def draw(seed: int) -> Timeline:
        # The rows move and the times stay, so that rows of equal time are shuffled too.
        order = np.random.default_rng(seed).permutation(len(events.pairs))
        return arrange(replace(events, pairs=events.pairs.take(order, axis=0)), 1).timeline

    return Null("the same events, with their times shuffled", draw, grows=True, same_graph=True)


def _half_degree(nodes: int, edges: int) -> int:
    return max((2 * edges + nodes) // (2 * nodes), 1)


def _isolated(nodes: int, pairs: Edges) -> Edges:
    return np.flatnonzero(np.bincount(pairs.ravel(), minlength=nodes) == 0).astype(np.uint32)


def _listing(events: Events, nodes: Edges) -> Events:
    """Let only these nodes keep a time of their own."""
    kept = np.isin(events.listed_nodes, nodes)
    return replace(
        events, listed_nodes=events.listed_nodes[kept], listed_ticks=events.listed_ticks[kept]
    )
