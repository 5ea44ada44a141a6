"""The attachment ratio and the link distance, against a literal replay and against theory."""

from collections import Counter
from statistics import mean

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import cliquedb
from cliquedb.analysis import mechanisms
from cliquedb.analysis.measure import Settings
from cliquedb.models import LPAM, Copying


def replay(pairs):
    """Return each ratio by first edge, each link's distance, and the null's mean at each link."""
    final, graph = nx.Graph(pairs), nx.Graph()
    ratios, distances, nulls = {}, [], []
    for at, (u, v) in enumerate(pairs):
        for node, target in ((u, v), (v, u)):
            if node not in graph and target in graph:
                degrees = dict(graph.degree(graph[target]))
                if chosen := [d for other, d in degrees.items() if final.has_edge(node, other)]:
                    ratios[at] = mean(chosen) / mean(degrees.values())
        if u in graph and v in graph and nx.has_path(graph, u, v):
            lengths = dict(nx.all_pairs_shortest_path_length(graph))
            distances.append(lengths[u][v])
            nulls.append(np.mean([d for row in lengths.values() for d in row.values() if d]))
        graph.add_edge(u, v)
    return ratios, distances, nulls


def simple(pairs):
    return list({frozenset(pair): pair for pair in pairs if pair[0] != pair[1]}.values())


def scattered():
    """Edges among components of very different sizes, in random order."""
    parts = [nx.gnm_random_graph(n, 2 * n, seed=n) for n in (30, 12, 6, 4, 3, 3, 2, 2)]
    return np.random.default_rng(1).permutation(list(nx.disjoint_union_all(parts).edges))


@given(st.lists(st.tuples(st.integers(0, 5), st.integers(0, 19)), min_size=25).map(simple))
@settings(max_examples=60)
def test_both_measures_match_a_replay(pairs):
    ratios, distances, _ = replay(pairs)
    edges, half = np.array(pairs, np.uint32).reshape(-1, 2), len(pairs) // 2
    found = mechanisms.attachment(20, edges, ends=np.array([half, len(pairs)]))
    assert found.values["attachment_nodes"] == len(ratios)
    overall = mean(ratios.values()) if ratios else None
    assert found.values["attachment_ratio"] == pytest.approx(overall)
    parts = ([r for at, r in ratios.items() if (at >= half) == late] for late in (False, True))
    means = [mean(part) if part else np.nan for part in parts]
    by_interval = found.tables["snapshot_mechanisms"]["attachment_ratio"]
    assert by_interval == pytest.approx(means, nan_ok=True)

    table = mechanisms.link_distances(20, edges).tables["link_distances"]
    histogram = Counter(dict(zip(table["distance"], table["count"], strict=True)))
    assert histogram == Counter(distances)


@pytest.mark.slow
def test_the_intervals_of_the_null_cover_its_exact_mean():
    pairs = scattered()
    exact, edges = mean(replay(pairs.tolist())[2]), pairs.astype(np.uint32)
    ends, covered = np.array([70, 90, len(edges)]), 0
    for seed in range(200):
        found = mechanisms.link_distances(62, edges, Settings(seed=seed), ends).values
        covered += found["random_distance_low"] <= exact <= found["random_distance_high"]
    assert 180 <= covered <= 198


def test_sampled_links_are_marked_and_covered(monkeypatch):
    monkeypatch.setattr(mechanisms, "SAMPLED_LINKS", 500)
    monkeypatch.setattr(mechanisms, "RANDOM_PAIRS", 10)
    pairs = np.random.default_rng(1).permutation(list(nx.gnm_random_graph(500, 4000, 1).edges))
    edges, ends = pairs.astype(np.uint32), np.array([400, 1500, 4000])
    exact, covered = mechanisms.link_distances(500, edges).values, 0
    for seed in range(200):
        found = mechanisms.link_distances(500, edges, Settings(False, seed), ends).values
        assert exact["exact"] and not found["exact"]
        covered += (
            found["link_distance_low"] <= exact["link_distance"] <= found["link_distance_high"]
        )
    assert 180 <= covered <= 198


def test_threads_do_not_change_the_result():
    edges = LPAM(p=0.4, r=0.8).edges(3000, seed=1)
    for measure in (mechanisms.attachment, mechanisms.link_distances):
        one, three = (measure(3000, edges, Settings(threads=n)).values for n in (1, 3))
        assert one == three


@pytest.mark.slow
def test_copying_has_no_preference_and_links_at_distance_two(db):
    found = db.generate(Copying(p=0.4), nodes=50_000, seed=1, name="grown").mechanisms().values
    assert found["attachment_ratio"] == pytest.approx(1, abs=0.015)
    assert found["link_distance"] == 2 < found["random_distance_low"]
    assert (found["new_node_edges"], found["joining_edges"]) == (49_999, 0)


def test_the_ratio_of_lpam_rises_with_r():
    grown = (LPAM(p=0.3, r=r).edges(20_000, seed=1) for r in (0, 0.25, 0.5, 1))
    ratios = [mechanisms.attachment(20_000, edges).values["attachment_ratio"] for edges in grown]
    assert ratios[0] == pytest.approx(1, abs=0.02)
    assert min(np.diff(ratios)) > 0.05


def test_two_shared_hubs():
    leaves = np.arange(2, 200_002, dtype=np.uint32).repeat(2)
    edges = np.vstack([[0, 1], np.column_stack([leaves, np.resize([0, 1], len(leaves))])])
    earlier = np.arange(200_000)
    expected = ((earlier + 1) ** 2 / (3 * earlier + 1)).mean()
    found = mechanisms.attachment(200_002, edges.astype(np.uint32)).values
    assert found["attachment_ratio"] == pytest.approx(expected)


def test_links_beside_two_hubs_are_sampled_and_their_mean_is_still_right():
    nodes = 30_000
    rows = [(hub, node, 2 * node + hub) for node in range(2, nodes) for hub in (0, 1)]
    db = cliquedb.connect()
    db.load(rows, "hubs", columns="1,2,3").mechanisms()
    [found] = db.sql("from growth_mechanisms").itertuples()
    assert (found.exact, found.closing_edges) == (False, nodes - 3)
    assert found.link_distance == pytest.approx(3)


def test_a_long_path_is_sampled_and_the_interval_holds_its_mean_distance():
    nodes, db = 40_000, cliquedb.connect()
    db.load([(node, node + 1) for node in range(nodes - 1)], "path").describe()
    [found] = db.sql("from network_properties").itertuples()
    assert (found.exact, found.diameter) == (False, nodes - 1)
    assert found.mean_distance_low < (nodes + 1) / 3 < found.mean_distance_high
