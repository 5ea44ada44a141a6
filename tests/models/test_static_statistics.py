"""The static models against theory and igraph, over fixed seeds.

Each comparison must hold within `BAND` standard errors, and must fail with a parameter 3% off.
"""

import random
from collections import Counter
from functools import reduce

import igraph
import numpy as np
import pytest
from models.agreement import BAND, OFF, gap, to_igraph
from scipy import stats

from cliquedb import theory
from cliquedb.models import GNM, GNP, Kronecker, WattsStrogatz


def profile(graph):
    degrees = graph.degree()
    return [
        graph.ecount(),
        np.var(degrees),
        degrees[0],
        degrees[-1],
        len(graph.list_triangles()),
        max(graph.connected_components().sizes()),
    ]


def assert_matches(peer, model, model_off, nodes, runs):
    random.seed(1)
    expected = [profile(peer()) for _ in range(runs)]

    def worst(model):
        return gap([profile(to_igraph(model, nodes, seed)) for seed in range(runs)], expected).max()

    assert worst(model) < BAND
    assert worst(model_off) > BAND


@pytest.mark.parametrize(("nodes", "p"), [(300, 0.007), (60, 0.12), (30, 0.6)])
def test_gnp_matches_igraph(nodes, p):
    assert_matches(lambda: igraph.Graph.Erdos_Renyi(nodes, p), GNP(p), GNP(p * OFF), nodes, 400)


def test_gnm_matches_igraph():
    assert_matches(lambda: igraph.Graph.Erdos_Renyi(80, m=200), GNM(200), GNM(206), 80, 400)


@pytest.mark.parametrize(
    ("nodes", "neighbours", "p"), [(300, 3, 0.2), (200, 5, 0.4), (1000, 2, 0.05)]
)
def test_watts_strogatz_matches_igraph(nodes, neighbours, p):
    def peer():
        return igraph.Graph.Watts_Strogatz(1, nodes, neighbours, p)

    model, off = WattsStrogatz(neighbours, p), WattsStrogatz(neighbours, p * OFF)
    assert_matches(peer, model, off, nodes, 600)


def test_the_ends_of_a_nearly_complete_ring_find_the_free_nodes():
    nodes = 130
    gaps = set()
    for seed in range(20):
        graph = to_igraph(WattsStrogatz(64, 1), nodes, seed)
        assert graph.is_simple() and graph.ecount() == 64 * nodes
        gaps.add(frozenset(graph.complementer(loops=False).get_edgelist()))
    assert len(gaps) == 20


def test_gnm_is_uniform_over_graphs():
    seen = Counter(frozenset(map(tuple, GNM(2).edges(6, seed).tolist())) for seed in range(3000))
    assert len(seen) == 105
    assert stats.chisquare(list(seen.values())).pvalue > 0.001


def test_gnp_follows_its_theory():
    nodes, p = 200, 0.02

    def measures(graph):
        degrees = np.array(graph.degree())
        return [
            degrees.mean(),
            ((degrees - theory.gnp_mean_degree(nodes, p)) ** 2).mean(),
            (degrees == 2).mean(),
            graph.transitivity_avglocal_undirected(),
            graph.transitivity_avglocal_undirected(mode="zero"),
            len(graph.list_triangles()),
        ]

    expected = [
        theory.gnp_mean_degree(nodes, p),
        theory.gnp_degree_spread(nodes, p) ** 2,
        theory.gnp_degree_distribution(nodes, p)[2],
        theory.gnp_clustering(nodes, p),
        theory.gnp_clustering(nodes, p, all_nodes=True),
        theory.gnp_cliques(nodes, p, 3)[3],
    ]
    samples = [measures(to_igraph(GNP(p), nodes, seed)) for seed in range(1000)]
    assert gap(samples, expected).max() < BAND


def test_a_large_gnp_has_the_predicted_giant_and_distance():
    nodes, p = 20_000, 1e-4
    giant = max(to_igraph(GNP(p), nodes, 1).connected_components().sizes())
    assert giant / nodes == pytest.approx(theory.gnp_giant_share(nodes, p), abs=0.015)
    distance = to_igraph(GNP(0.005), 1000, 1).average_path_length()
    assert distance == pytest.approx(theory.gnp_distance(1000, 0.005), rel=0.06)


EPINIONS = [[0.99, 0.54], [0.49, 0.13]]
THREE = [[0.9, 0.6, 0.0], [0.2, 1.0, 0.7], [0.5, 0.35, 0.8]]


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize(
    "levels", [[EPINIONS] * 4, [THREE] * 2, [EPINIONS, THREE, [[0.3, 1.0], [0.95, 0.6]]], [THREE]]
)
def test_each_kronecker_cell_is_its_own_coin(levels, directed):
    matrix = reduce(np.kron, map(np.array, levels))
    matrix = matrix if directed else np.triu(matrix, 1)
    nodes, runs = len(matrix), 2500
    uncertain = (matrix > 0) & (matrix < 1)

    def draw(levels):
        model, cells = Kronecker(levels, directed), np.zeros((runs, nodes, nodes))
        for seed in range(runs):
            np.add.at(cells[seed], tuple(model.edges(nodes, seed).T), 1)
        return cells

    def worst_cell(cells):
        hits, p = cells.sum(axis=0)[uncertain], matrix[uncertain]
        tail = np.minimum(stats.binom.cdf(hits, runs, p), stats.binom.sf(hits - 1, runs, p))
        return stats.norm.isf(tail.min())

    cells, sizes = draw(levels), matrix.sum()
    assert cells.max() == 1
    assert (cells[:, ~uncertain] == matrix[~uncertain]).all()
    assert worst_cell(cells) < BAND
    assert Kronecker(levels, directed).expected_edges(nodes) == pytest.approx(sizes)
    # Independent cells add their variances; a fixed number of edges would have none.
    squares = (cells.sum(axis=(1, 2)) - sizes) ** 2
    assert gap(squares, (matrix * (1 - matrix)).sum()) < BAND

    if len(levels) > 1:
        assert worst_cell(draw([np.divide(level, OFF) for level in levels])) > BAND


def test_a_large_kronecker_graph_has_the_expected_quadrants():
    edges = Kronecker(EPINIONS, directed=True).edges(2**16, 1)
    assert len(np.unique(edges, axis=0)) == len(edges)
    expected = np.ravel(EPINIONS) * np.sum(EPINIONS) ** 15
    for bit in range(16):
        found = np.bincount((edges >> bit & 1) @ [2, 1])
        assert (abs(found - expected) < BAND * np.sqrt(expected)).all()


def test_a_deterministic_kronecker_graph_is_the_matrix_power():
    path = [[1, 1, 0], [1, 1, 1], [0, 1, 1]]
    matrix = reduce(np.kron, [np.array(path)] * 4)
    for directed, cells in [(True, matrix), (False, np.triu(matrix, 1))]:
        edges = Kronecker(path, directed).edges(81, 5)
        assert sorted(edges.tolist()) == np.argwhere(cells).tolist()
