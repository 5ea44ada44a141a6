"""The counts in windows, among which edges come and go."""

from collections import Counter
from itertools import combinations
from math import comb

import igraph
import numpy as np
import pytest

from cliquedb import _core
from cliquedb.errors import LimitError


def count_windows(nodes, rows, windows, max_k=None, threads=1):
    """For each window, its counts by size from 1."""
    rows = np.asarray(rows, np.uint32).reshape(-1, 4)
    pairs, first, last = rows[:, :2].copy(), rows[:, 2].copy(), rows[:, 3].copy()
    table = _core.count_windows(nodes, pairs, first, last, windows, max_k, threads, None)
    found, large = [{1: n} if n else {} for n in table["nodes"].tolist()], iter(table["large"])
    for window, k, small in zip(table["snapshot"], table["k"], table["small"], strict=True):
        found[window][int(k)] = int(small) or int(next(large))
    assert table["edges"].tolist() == [counts.get(2, 0) for counts in found]
    return found


def listed(rows, window, max_k=None):
    edges = [(u, v) for u, v, first, last in rows if first <= window < last and u != v]
    cliques = igraph.Graph.TupleList(edges).simplify().cliques(max=max_k or 0)
    return dict(Counter(map(len, cliques)))


def random_rows(rng, nodes, rows, windows, longest):
    first = rng.integers(0, windows + 1, rows)
    last = np.maximum(first + rng.integers(-1, longest + 1, rows), 0)
    return np.column_stack([rng.integers(0, nodes, (rows, 2)), first, last]).tolist()


@pytest.mark.parametrize("seed", range(60))
def test_random_spells_agree_with_listing(seed):
    rng = np.random.default_rng(seed)
    nodes, windows = int(rng.integers(2, 14)), int(rng.integers(1, 40))
    rows = random_rows(rng, nodes, rng.integers(0, 400), windows, rng.integers(1, 25))
    max_k = [None, None, 2, 3, 4][seed % 5]
    expected = [listed(rows, window, max_k) for window in range(windows)]
    assert count_windows(nodes, rows, windows, max_k, threads=1 + seed % 3) == expected


@pytest.mark.parametrize(("nodes", "rows"), [(45, 3000), (110, 9000), (220, 24000)])
def test_wide_neighbourhoods_that_change_much(nodes, rows):
    rows = random_rows(np.random.default_rng(nodes), nodes, rows, 30, 16)
    found = count_windows(nodes, rows, 30)
    for window in (3, 14, 29):
        assert found[window] == listed(rows, window)


@pytest.mark.parametrize("step", [1, 12])
def test_counts_past_128_bits_are_taken_away_exactly(step):
    sizes = [126, 138, 150, 150 - step, 150 - 2 * step, 150, 130, 3, 0]
    rows = [
        (u, v, window, window + 1)
        for window, size in enumerate(sizes)
        for u, v in combinations(range(size), 2)
    ]
    expected = [{k: comb(size, k) for k in range(1, size + 1)} for size in sizes]
    assert count_windows(150, rows, len(sizes)) == expected


def test_no_windows_and_no_rows():
    assert count_windows(2, [(0, 1, 0, 1)], 0) == []
    assert count_windows(0, [], 2) == [{}, {}]


def test_too_large_a_table_is_refused():
    with pytest.raises(LimitError, match="fewer windows"):
        count_windows(0, [], 2**32)
    rows = [(u, v, 0, 200_000) for u, v in combinations(range(300), 2)]
    with pytest.raises(LimitError, match="200000 windows"):
        count_windows(300, rows, 200_000)
