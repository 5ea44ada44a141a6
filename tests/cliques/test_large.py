"""Graphs too large for the processor's cache, and tables too large for memory."""

import math
from collections import Counter

import igraph
import numpy as np
import pytest

from cliquedb import _core, count_cliques
from cliquedb.errors import LimitError

NODES = 700_000


def test_a_core_scattered_over_a_large_ring_matches_igraph():
    rng = np.random.default_rng(1)
    # Many of these share their low bits.
    core = rng.choice(NODES >> 14, 300) << 14 | rng.integers(12, size=300)
    ring = np.arange(NODES)
    edges = np.vstack([np.column_stack([ring, np.roll(ring, 1)]), rng.choice(core, (4000, 2))])
    graph = igraph.Graph(edges=edges).simplify()
    edges = rng.permutation(np.array(graph.get_edgelist(), np.uint32))
    corners = np.ravel(graph.list_triangles())
    cliques = graph.induced_subgraph(np.unique(corners).tolist()).cliques(min=3)
    expected = {1: NODES, 2: len(edges), **Counter(map(len, cliques))}
    assert max(expected) >= 5

    assert count_cliques(edges) == expected
    assert count_cliques(edges, 3)[3] == expected[3]
    rows = _core.Job(NODES, edges, [len(edges) // 2, len(edges)], None, (None, None)).finish(
        (None, None)
    )
    assert (
        rows["small"][rows["snapshot"] == 1].tolist() == [expected[k] for k in sorted(expected)][1:]
    )
    found = _core.node_triangles(NODES, edges, (None, None))
    assert np.array_equal(found, np.bincount(corners, minlength=NODES))


def test_a_table_past_the_limit_is_refused_and_max_k_narrows_it():
    edges = np.column_stack(np.triu_indices(600, 1))
    with pytest.raises(LimitError, match=r"179700 edges .*max.k"):
        count_cliques(edges, per="edge")
    assert count_cliques(edges, 3, per="edge")[3].tolist() == [598] * 179_700
    assert count_cliques(edges, per="node")[300].tolist() == [math.comb(599, 299)] * 600


def test_a_table_is_sized_by_its_cliques_and_not_by_the_degrees():
    sides = np.indices((700, 700)).reshape(2, -1).T + np.array([0, 700])
    assert count_cliques(sides, per="edge").shape == (490_000, 1)
