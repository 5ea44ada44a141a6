"""Generating networks, from Python to an edge array, against igraph, NetworKit and NumPy."""

from collections.abc import Callable
from itertools import chain
from typing import Any

import igraph
import networkit
import numpy as np
from networkit import generators

from benchmarks.harness import check, process, report, timed
from cliquedb.models import (
    GNM,
    GNP,
    LPAM,
    BarabasiAlbert,
    ForestFire,
    Kronecker,
    Model,
    WattsStrogatz,
)

Peers = list[Callable[[], Any]]

TEN_MILLION_EDGES = [
    ("Copying(0)", 10_000_001),
    ("Copying(0.43)", 1_750_000),
    ("LPAM(0.43, 0.88)", 1_750_000),
    ("ForestFire(0.3, 0.25)", 4_900_000),
    ("BarabasiAlbert(5)", 2_000_003),
    ("GNP(2.01e-5)", 1_000_000),
    ("GNM(10**7)", 1_000_000),
    ("WattsStrogatz(5, 0.5)", 2_000_000),
    ("Kronecker('0.99 0.55; 0.5 0.13', True)", 2**21),
]


def cases(n: int) -> list[tuple[Model, Peers]]:
    """Return each model that a peer has, with the peers' ways to generate it."""
    graph = igraph.Graph
    return [
        # NetworKit's Forest Fire yields a stream of Python events, and is the slower by far.
        (ForestFire(0.3, 0.25), [lambda: graph.Forest_Fire(n, 0.3, 0.25 / 0.3)]),
        (
            BarabasiAlbert(5),
            [
                lambda: graph.Barabasi(n, 5),
                lambda: generators.BarabasiAlbertGenerator(5, n).generate(),
            ],
        ),
        (
            GNP(10 / n),
            [
                lambda: graph.Erdos_Renyi(n, 10 / n),
                lambda: generators.ErdosRenyiGenerator(n, 10 / n).generate(),
            ],
        ),
        (GNM(5 * n), [lambda: graph.Erdos_Renyi(n, m=5 * n)]),
        (
            WattsStrogatz(5, 0.1),
            [
                lambda: graph.Watts_Strogatz(1, n, 5, 0.1),
                # It moves one end only, so this p moves as many edges.
                lambda: generators.WattsStrogatzGenerator(n, 5, 0.19).generate(),
            ],
        ),
    ]


def as_array(graph: Any) -> Any:
    """Return a peer's edges."""
    pairs = graph.iterEdges() if isinstance(graph, networkit.Graph) else graph.get_edgelist()
    return np.fromiter(chain.from_iterable(pairs), np.uint32).reshape(-1, 2)


def compare(label: str, model: Model, nodes: int, peers: Peers, repeats: int) -> None:
    """Report the lead over the fastest peer, with and without its conversion to an array."""
    seconds, edges = timed(lambda: model.edges(nodes, 1), max(repeats, 3))
    bare, whole = [], []
    for peer in peers:
        generating, graph = timed(peer, repeats)
        converting, theirs = timed(lambda: as_array(graph), repeats)  # noqa: B023
        check(abs(len(theirs) / len(edges) - 1) < 0.1, f"the size of {model}")
        bare.append(generating)
        whole.append(generating + converting)
    detail = f"{seconds * 1000:.1f} ms; {min(bare) / seconds:.1f}x if the peer makes no array"
    report(f"{label}, {nodes:,} nodes", min(whole) / seconds, "x", at_least=2, detail=detail)


def numpy_lpam(nodes: int, p: float, r: float) -> Any:
    """The paper's rule, as a plain loop."""
    rng, cap = np.random.default_rng(1), p + (1 - p) * r
    neighbours: list[list[int]] = [[]]
    degrees, edges = np.zeros(nodes), []
    for new in range(1, nodes):
        target = int(rng.integers(new))
        links = [target]
        if neighbours[target]:
            candidates = np.array(neighbours[target])
            weights = degrees[candidates]
            chances = p * weights / weights.mean()
            while (over := chances > cap).any():
                excess = (chances[over] - cap).sum()
                chances[over] = cap
                free = chances < cap
                chances[free] += excess / free.sum()
            links += candidates[rng.random(len(candidates)) < chances].tolist()
        neighbours.append(links)
        degrees[new] = len(links)
        for old in links:
            neighbours[old].append(new)
            degrees[old] += 1
            edges.append((new, old))
    return np.array(edges)


def run_size(nodes: int, repeats: int) -> None:
    """Time every model at one size."""
    for model, peers in cases(nodes):
        compare(model.family.name, model, nodes, peers, repeats)

    # No peer samples Kronecker graphs exactly. R-MAT drops a fixed number of edges instead.
    cells = np.array([0.99, 0.54, 0.49, 0.13])
    kronecker, levels = Kronecker(cells.reshape(2, 2), directed=True), nodes.bit_length()
    per_node = round(kronecker.expected_edges(2**levels) / 2**levels)
    rmat = generators.RmatGenerator(levels, per_node, *cells / cells.sum())
    compare("kronecker against R-MAT", kronecker, 2**levels, [rmat.generate], repeats)

    lpam = LPAM(0.43, 0.88)
    seconds, edges = timed(lambda: lpam.edges(nodes, 1), max(repeats, 3))
    plain, theirs = timed(lambda: numpy_lpam(nodes, lpam.p, lpam.r), min(repeats, 3))
    check(0.6 < len(theirs) / len(edges) < 1.6, "the size of LPAM")
    label, detail = f"lpam against NumPy, {nodes:,} nodes", f"{seconds * 1000:.1f} ms"
    report(label, plain / seconds, "x", at_least=50, detail=detail)


def run() -> None:
    run_size(10_000, repeats=9)
    run_size(1_000_000, repeats=1)
    for model, nodes in TEN_MILLION_EDGES:
        done = process(
            ["-c", f"from cliquedb.models import *; print(len({model}.edges({nodes}, 1)))"]
        )
        detail = f"{int(done.stdout):,} edges"
        report(f"memory, {model}", done.megabytes, "MB", at_most=500, detail=detail)
