"""LPAM with links between old nodes."""

import random

import igraph
import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cliquedb.errors import LimitError, ParameterError
from cliquedb.models import LPAM, LPAMLinks
from tests.models.agreement import BAND, gap, to_igraph

chance = st.sampled_from([0, 1]) | st.floats(0, 1)


def plain(nodes, p, q, rng):
    """The rule at r = 0, with an introduction as a walk of three steps from the end of an edge."""
    neighbours, edges = [[] for _ in range(nodes)], []

    def link(u, v):
        neighbours[u].append(v)
        neighbours[v].append(u)
        edges.append((u, v))

    for new in range(1, nodes):
        whole, part = divmod(q * 2 * len(edges) / new, 1)
        target = rng.randrange(new)
        for old in [target, *(node for node in neighbours[target] if rng.random() < p)]:
            link(new, old)
        for _ in range(int(whole) + (rng.random() < part) if new < nodes - 1 else 0):
            first = last = rng.choice(rng.choice(edges))
            for _ in range(3):
                last = rng.choice(neighbours[last])
            if last != first and last not in neighbours[first]:
                link(first, last)
    return igraph.Graph(nodes, edges)


def test_it_matches_a_plain_simulation():
    def measures(graph):
        return [graph.ecount(), len(graph.list_triangles()), graph.maxdegree(), graph.diameter()]

    def sample(q):
        return [measures(to_igraph(LPAMLinks(0.2, 0, q), 80, seed)) for seed in range(800)]

    rng = random.Random(1)
    expected = [measures(plain(80, 0.2, 0.6, rng)) for _ in range(800)]
    assert gap(sample(0.6), expected).max() < BAND < gap(sample(0.66), expected).max()


@given(chance, chance, chance, st.integers(1, 40), st.integers(0, 2**63 - 1))
def test_every_link_is_new_and_spans_two_or_three(p, r, q, nodes, seed):
    graph = nx.empty_graph(1)
    for u, v in LPAMLinks(p, r, q).edges(nodes, seed).tolist():
        assert u == len(graph) or nx.shortest_path_length(graph, u, v) in (2, 3)
        graph.add_edge(u, v)
    assert len(graph) == nodes


def test_without_introductions_it_is_lpam():
    links, lpam = LPAMLinks(0.4, 0.5, 0, "proportional"), LPAM(0.4, 0.5, "proportional")
    assert np.array_equal(links.edges(500, 1), lpam.edges(500, 1))


def test_mistakes_are_refused():
    with pytest.raises(ParameterError, match="q must be"):
        LPAMLinks(0.2, 0.5, 2)
    with pytest.raises(ParameterError, match="spread"):
        LPAMLinks(0.2, 0.5, 0.5, "even")
    with pytest.raises(LimitError, match="on course"):
        LPAMLinks(0.8, 0.5, 1).edges(10**6, 1)
