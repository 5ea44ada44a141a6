import math
from fractions import Fraction

import pytest

from cliquedb import theory
from cliquedb.errors import ParameterError


def exact_cliques(nodes, p, max_k):
    counts = [0, Fraction(1)] + [Fraction(0)] * (max_k - 1)
    for n in range(1, nodes):
        counts[2:] = [
            counts[k] + ((k - 1) * p ** (k - 2) * counts[k - 1] + k * p ** (k - 1) * counts[k]) / n
            for k in range(2, max_k + 1)
        ]
        counts[1] += 1
    return {k: float(counts[k]) for k in range(1, max_k + 1)}


@pytest.mark.parametrize("p", [0, 0.125, 0.5, 0.75, 1])
@pytest.mark.parametrize("nodes", [1, 2, 3, 70])
def test_copying_formulas_equal_the_recurrence_in_fractions(nodes, p):
    expected = exact_cliques(nodes, Fraction(p), 7)
    assert theory.copying_cliques(nodes, p, 7) == pytest.approx(expected, rel=1e-11)
    assert theory.expected_edges(nodes, p) == pytest.approx(expected[2], rel=1e-11)


@pytest.mark.parametrize("p", [0.2, 0.5 - 1e-12, 0.5, 0.7])
def test_equation_2_stays_exact_on_large_networks(p):
    edges = 0.0
    for n in range(1, 400_000):
        edges += 1 + 2 * p * edges / n
    assert theory.expected_edges(400_000, p) == pytest.approx(edges, rel=1e-9)


@pytest.mark.parametrize(("p", "tolerance"), [(0.2, 1e-6), (0.5, 0.02), (0.8, 1e-6)])
def test_equation_3_is_the_limit_of_equation_2(p, tolerance):
    limit = theory.asymptotic_edges(10**15, p)
    assert theory.expected_edges(10**15, p) == pytest.approx(limit, rel=tolerance)


def test_counts_past_a_float_are_infinite_and_later_ones_recover():
    for counts in theory.copying_cliques(1200, 1, 1201), theory.gnp_cliques(1200, 1, 1201):
        assert counts[600] == math.inf
        assert counts[1199] == pytest.approx(1200)
        assert counts[1201] == 0


def test_gnp_at_the_ends():
    assert theory.gnp_cliques(5, 0, 3) == {1: 5, 2: 0, 3: 0}
    assert theory.gnp_degree_distribution(3, 1).tolist() == [0, 0, 1]
    assert theory.gnp_clustering(1, 0.5, all_nodes=True) == 0
    assert theory.gnp_giant_share(101, 0.01) == 0
    assert theory.gnp_giant_share(101, 0.010001) == pytest.approx(2e-4, rel=1e-3)
    assert theory.gnp_giant_share(10**6, 1) == 1
    assert math.isnan(theory.gnp_distance(1, 1))


def test_bad_arguments_are_named():
    with pytest.raises(ParameterError, match="p must be a number from 0 to 1"):
        theory.gnp_mean_degree(10, 1.5)
    with pytest.raises(ParameterError, match="nodes must be a whole number"):
        theory.expected_edges(0, 0.5)
