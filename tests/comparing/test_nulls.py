"""Rewiring and shuffling keep what they must, and randomise the rest evenly."""

from collections import Counter
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import chisquare

from cliquedb import _core
from cliquedb.models import nulls
from cliquedb.store import networks


def as_set(pairs):
    return frozenset(map(frozenset, np.asarray(pairs).tolist()))


def degrees(pairs):
    return Counter(np.ravel(pairs).tolist())


def stored_events(db, rows):
    record = db.load(rows, name="net").record
    with db.store.reading() as connection:
        return networks.read_events(connection, record)


@given(st.sets(st.sampled_from(list(combinations(range(9), 2)))), st.integers(0, 2**63 - 1))
def test_rewiring_keeps_degrees_and_makes_no_loop_or_repeat(edges, seed):
    pairs = np.array(sorted(edges), np.uint32).reshape(-1, 2)
    mixed = _core.rewire(9, pairs, [len(pairs)], 5, seed, None)
    assert degrees(mixed) == degrees(pairs)
    assert len(as_set(mixed)) == len(pairs)
    assert (mixed[:, 0] != mixed[:, 1]).all()


@pytest.mark.parametrize(
    "edges",
    [
        [(0, 1), (0, 2), (0, 3), (1, 2), (1, 4), (3, 5)],
        [(0, 1), (1, 2), (2, 0), (3, 4), (4, 5), (5, 3)],
        [(0, 1), (2, 3), (4, 5)],
        [(0, 1), (2, 3)],
    ],
)
def test_every_graph_with_the_degrees_is_equally_likely(edges):
    pairs = np.array(edges, np.uint32)
    candidates = combinations(combinations(range(6), 2), len(edges))
    possible = {as_set(graph) for graph in candidates if degrees(graph) == degrees(pairs)}
    drawn = Counter(
        as_set(_core.rewire(6, pairs, [len(pairs)], nulls.REWIRING_ROUNDS, seed, None))
        for seed in range(3000)
    )
    assert drawn.keys() == possible
    assert chisquare(list(drawn.values())).pvalue > 0.001


def test_shuffling_moves_events_and_not_edges(db):
    # A pair with 8 of the 10 events comes first 8 times in 10. Only it has a leaf at both ends.
    rows = [("c", "d", 0), ("d", "e", 1)] + [("a", "b", time) for time in range(2, 10)]
    draw = nulls.Shuffled(stored_events(db, rows))
    first = 0
    for seed in range(500):
        timeline = draw(seed)
        assert sorted(degrees(timeline.pairs).values()) == [1, 1, 1, 1, 2]
        assert timeline.edge_ticks[0] == 0
        first += all(degrees(timeline.pairs)[end] == 1 for end in timeline.pairs[0].tolist())
    assert first == pytest.approx(400, abs=30)


def test_shuffling_forgets_the_order_of_tied_rows(db):
    rows = [("a", "b", 1), ("b", "c", 1), ("c", "d", 1), ("d", "e", 1)]
    draw = nulls.Shuffled(stored_events(db, rows))
    assert len({draw(seed).pairs.tobytes() for seed in range(50)}) > 10
