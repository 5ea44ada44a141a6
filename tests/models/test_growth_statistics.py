"""The growth models against theory and igraph, over fixed seeds.

Each comparison must hold within `BAND` standard errors, and must fail with a parameter 3% off.
"""

import random

import igraph
import numpy as np
import pytest
from models.agreement import BAND, OFF, gap, to_igraph

from cliquedb import theory
from cliquedb.models import LPAM, BarabasiAlbert, Copying, ForestFire


def edge_counts(model, nodes, runs):
    return [len(model.edges(nodes, seed)) for seed in range(runs)]


def small_cliques(model, nodes, runs):
    graphs = (to_igraph(model, nodes, seed) for seed in range(runs))
    return [np.bincount([*map(len, g.cliques(2, 5))], minlength=6)[2:] for g in graphs]


def test_copying_cliques_follow_the_recurrence():
    expected = list(theory.copying_cliques(30, 0.5, max_k=5).values())[1:]
    assert (gap(small_cliques(Copying(0.5), 30, 4000), expected) < BAND).all()
    assert (gap(small_cliques(Copying(0.5 * OFF), 30, 4000), expected) > BAND).all()


@pytest.mark.parametrize("spread", ["equal", "proportional"])
@pytest.mark.parametrize("r", [0, 0.25, 0.5, 0.75, 1])
def test_lpam_edges_follow_equation_2(r, spread):
    expected = theory.expected_edges(300, 0.45)
    assert gap(edge_counts(LPAM(0.45, r, spread), 300, 400), expected) < BAND
    assert gap(edge_counts(LPAM(0.45 * OFF, r, spread), 300, 400), expected) > BAND


def test_lpam_without_preference_is_copying():
    assert np.array_equal(LPAM(0.4, 0).edges(500, 1), Copying(0.4).edges(500, 1))


def test_lpam_hubs_grow_with_the_preference():
    def top_degree(model):
        return np.mean([np.bincount(model.edges(2000, seed).ravel()).max() for seed in range(30)])

    assert top_degree(LPAM(0.4, 0)) < top_degree(LPAM(0.4, 0.3)) < top_degree(LPAM(0.4, 0.9))
    assert top_degree(LPAM(0.4, 0.5)) != top_degree(LPAM(0.4, 0.5, "proportional"))


def shape(graph):
    """Logarithms tame the heavy tails."""
    return np.log([graph.ecount(), graph.maxdegree(), graph.transitivity_undirected()])


@pytest.mark.parametrize(("forward", "backward"), [(0.37, 0.32), (0.3, 0.45)])
def test_forest_fire_matches_igraph(forward, backward):
    random.seed(1)
    runs = range(1500)
    peer = [shape(igraph.Graph.Forest_Fire(200, forward, backward / forward)) for _ in runs]

    def worst(*values):
        return gap([shape(to_igraph(ForestFire(*values), 200, seed)) for seed in runs], peer).max()

    assert worst(forward, backward) < BAND
    assert worst(forward * OFF, backward) > BAND
    assert worst(forward, backward * OFF) > BAND


def test_forest_fire_gives_the_worked_edge_count():
    assert np.mean(edge_counts(ForestFire(0.37, 0.32), 3000, 300)) == pytest.approx(15_800, 0.04)


def degree_profile(graph):
    degrees = np.array(graph.degree())
    return [graph.ecount(), degrees[0], (degrees**2).sum(), (degrees == degrees.min()).sum()]


@pytest.mark.parametrize("m", [1, 3, 30])
def test_barabasi_albert_matches_igraph(m):
    random.seed(1)
    runs = range(600)
    peer = [degree_profile(igraph.Graph.Barabasi(100, m)) for _ in runs]

    def gaps(m):
        return gap([degree_profile(to_igraph(BarabasiAlbert(m), 100, seed)) for seed in runs], peer)

    assert gaps(m).max() < BAND
    assert gaps(m + 1)[1:].max() > BAND
