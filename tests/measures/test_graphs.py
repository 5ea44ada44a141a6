"""The measures of plain graphs, against worked values, igraph, NetworkX and brute force."""

import itertools
import math
from collections import Counter

import igraph
import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import optimize, special, stats

from cliquedb import _core
from cliquedb.analysis import properties
from cliquedb.analysis.measure import DEFAULTS, Settings
from cliquedb.errors import ParameterError

SAMPLED = Settings(exact=False)


def array(pairs):
    return np.array(list(pairs), dtype=np.uint32).reshape(-1, 2)


def of(graph):
    graph = nx.convert_node_labels_to_integers(graph)
    return len(graph), array(graph.edges)


def counts(table, key, value="count", **where):
    rows = (dict(zip(table, row, strict=True)) for row in zip(*table.values(), strict=True))
    return {row[key]: row[value] for row in rows if where.items() <= row.items()}


def peer_histogram(nodes, edges, directed):
    found = igraph.Graph(nodes, edges.tolist(), directed).path_length_hist(directed)
    return {int(start): count for start, _, count in found.bins()}


def distances(nodes, edges, how=DEFAULTS, directed=False):
    return properties.measure(nodes, edges, ["diameter"], how, arcs=edges if directed else None)


def split_arcs(pairs):
    """The distinct undirected edges and the distinct arcs, without loops."""
    arcs = np.unique(pairs[pairs[:, 0] != pairs[:, 1]], axis=0)
    return np.unique(np.sort(arcs, axis=1), axis=0), arcs


def test_the_three_clusterings_of_a_triangle_with_a_pendant():
    found = properties.measure(4, array([(0, 1), (1, 2), (0, 2), (2, 3)])).values
    names = ["mean_clustering", "mean_defined_clustering", "transitivity"]
    assert [found[name] for name in names] == pytest.approx([7 / 12, 7 / 9, 3 / 5])


def test_distances_are_over_connected_pairs():
    found = distances(5, array([(0, 1), (1, 2), (3, 4)])).values
    assert (found["mean_distance"], found["connected_share"]) == (1.25, 0.4)
    assert found["effective_diameter"] == pytest.approx(1.6)


@pytest.mark.parametrize("nodes", [0, 1, 3])
def test_a_graph_without_edges_has_nulls(nodes):
    found = properties.measure(nodes, array([])).values
    undefined = ["mean_distance", "diameter", "effective_diameter", "transitivity", "expansion"]
    assert [found[name] for name in undefined] == [None] * len(undefined)
    assert found["components"] == nodes
    assert found["mean_degree"] == (0 if nodes else None)
    assert found["connected_share"] == (0 if nodes > 1 else None)


@given(st.lists(st.tuples(st.integers(0, 29), st.integers(0, 29)), min_size=1), st.booleans())
@settings(max_examples=150)
def test_small_graphs_agree_with_networkx(pairs, directed):
    edges, arcs = split_arcs(array(pairs))
    found = properties.measure(30, edges, arcs=arcs if directed else None)
    graph = nx.empty_graph(30, nx.DiGraph if directed else nx.Graph)
    graph.add_edges_from((u, v) for u, v in pairs if u != v)
    plain, tables = graph.to_undirected(), found.tables

    degrees = {"all": plain.degree}
    components = {"weak": nx.connected_components(plain)}
    if directed:
        degrees |= {"in": graph.in_degree, "out": graph.out_degree}
        components["strong"] = nx.strongly_connected_components(graph)
    for direction, degree in degrees.items():
        expected = Counter(dict(degree).values())
        assert counts(tables["degree_distribution"], "degree", direction=direction) == expected
    for kind, members in components.items():
        assert counts(tables["component_sizes"], "size", kind=kind) == Counter(map(len, members))
    assert counts(tables["node_clustering"], "node", "triangles") == nx.triangles(plain)
    assert found.values["mean_clustering"] == pytest.approx(nx.average_clustering(plain))

    lengths = dict(nx.all_pairs_shortest_path_length(graph))
    apart = [d for u in graph for v, d in lengths[u].items() if d and (directed or u < v)]
    assert counts(tables["distance_histogram"], "distance", "pairs") == Counter(apart)
    assert found.values["diameter"] == max(apart, default=None)
    for (source, _), (_, target) in zip(pairs, reversed(pairs), strict=True):
        path = _core.shortest_path(30, arcs if directed else edges, directed, (source, target))
        assert (path and len(path) - 1) == lengths[source].get(target)
        assert not path or (nx.is_path(graph, path) and (path[0], path[-1]) == (source, target))


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize("degree", [0.7, 1.3, 3, 20])
def test_many_waves_agree_with_igraph(degree, directed):
    arcs = degree if directed else degree / 2
    nodes, edges = of(nx.gnm_random_graph(2500, int(2500 * arcs), seed=1, directed=directed))
    table = distances(nodes, edges, directed=directed).tables["distance_histogram"]
    assert counts(table, "distance", "pairs") == peer_histogram(nodes, edges, directed)


def test_a_wave_that_threads_share_is_exact():
    nodes, edges = of(nx.barabasi_albert_graph(3000, 2, seed=1))
    table = distances(200_000, edges + 1000).tables["distance_histogram"]
    assert counts(table, "distance", "pairs") == peer_histogram(nodes, edges, False)


def test_clustering_by_degree_and_its_slope():
    graph = nx.powerlaw_cluster_graph(600, 3, 0.6, seed=2)
    local = nx.clustering(graph)
    means = {
        k: np.mean([local[node] for node in graph if graph.degree[node] == k])
        for k in {degree for _, degree in graph.degree if degree > 1}
    }
    found = properties.measure(*of(graph), ["mean_clustering"])
    table = found.tables["clustering_by_degree"]
    assert counts(table, "degree", "clustering") == pytest.approx(means)
    slope = stats.linregress(np.log(list(means)), np.log(list(means.values()))).slope
    assert found.values["clustering_exponent"] == pytest.approx(slope)


@pytest.mark.parametrize("directed", [False, True])
def test_sampled_intervals_cover_the_exact_values(directed):
    graph = nx.scale_free_graph(4000, 0.3, 0.5, 0.2, seed=3)
    edges = split_arcs(array(graph.edges()))[directed]
    exact = distances(4000, edges, directed=directed)
    names = ["mean_distance", "effective_diameter"] + ["connected_share"] * directed
    covered = Counter()
    for seed in range(200):
        found = distances(4000, edges, Settings(False, seed), directed=directed)
        values, table = found.values, found.tables["distance_histogram"]
        assert not values["exact"]
        assert values["diameter"] <= exact.values["diameter"] <= values["diameter_high"]
        for name in names:
            covered[name] += values[f"{name}_low"] <= exact.values[name] <= values[f"{name}_high"]
        share = exact.tables["distance_histogram"]["share"][3]
        covered["share"] += bool(table["share_low"][3] <= share <= table["share_high"][3])
    assert all(180 <= hits <= 198 for hits in covered.values()), covered


@pytest.mark.parametrize(
    ("graph", "meets"),
    [
        (nx.barabasi_albert_graph(6000, 1, seed=1), True),
        (nx.grid_2d_graph(50, 60), True),
        (nx.gn_graph(6000, seed=1), True),
        (nx.cycle_graph(3500), False),
        (nx.gnm_random_graph(6000, 9000, seed=1), False),
        (nx.gnm_random_graph(6000, 12000, seed=1, directed=True), False),
    ],
)
def test_the_bounds_hold_the_diameter(graph, meets):
    (nodes, edges), directed = of(graph), graph.is_directed()
    found = distances(nodes, edges, SAMPLED, directed=directed).values
    diameter = igraph.Graph(nodes, edges.tolist(), directed).diameter()
    assert found["diameter"] <= diameter <= found["diameter_high"]
    assert not meets or found["diameter"] == found["diameter_high"]


def test_threads_do_not_change_the_result():
    nodes, edges = of(nx.powerlaw_cluster_graph(10_000, 2, 0.3, seed=1))
    one, three = (properties.measure(nodes, edges, None, Settings(False, 5, n)) for n in (1, 3))
    assert one.values == three.values
    assert one.values != properties.measure(nodes, edges, None, Settings(False, 6)).values


@pytest.mark.parametrize("seed", range(12))
def test_small_expansion_matches_every_set(seed):
    graph = nx.gnm_random_graph(12, 8 + 3 * seed, seed=seed)
    giant = max(nx.connected_components(graph), key=len)
    sizes = range(1, len(giant) // 2 + 1)
    sets = itertools.chain.from_iterable(itertools.combinations(giant, size) for size in sizes)
    least = min(nx.cut_size(graph, inside) / len(inside) for inside in sets)
    found = properties.measure(*of(graph), ["expansion"]).values
    assert found["expansion"] == pytest.approx(least)
    assert found["distance_scale"] == pytest.approx(math.log(len(giant)) / least)


@pytest.mark.parametrize(
    ("graph", "known"),
    [
        (nx.complete_graph(40), 20),
        (nx.star_graph(50), 1),
        (nx.path_graph(600), 1 / 300),
        (nx.cycle_graph(500), 2 / 250),
        (nx.barbell_graph(30, 0), 1 / 30),
        (nx.hypercube_graph(7), None),
        (nx.complete_bipartite_graph(20, 30), None),
        (nx.watts_strogatz_graph(600, 6, 0.01, seed=1), None),
        *((nx.gnm_random_graph(400, 300 * d, seed=d), None) for d in range(1, 8)),
        *((nx.powerlaw_cluster_graph(500, m, 0.5, seed=m), None) for m in range(1, 5)),
    ],
)
def test_the_lower_bound_is_half_the_algebraic_connectivity(graph, known):
    giant = graph.subgraph(max(nx.connected_components(graph), key=len))
    half = np.linalg.eigvalsh(nx.laplacian_matrix(giant).toarray())[1] / 2
    found = properties.measure(*of(graph), ["expansion"]).values
    assert half * (1 - 1e-5) <= found["expansion_low"] <= half <= found["expansion_high"] + 1e-9
    assert known is None or found["expansion_high"] == pytest.approx(known)


@pytest.mark.parametrize("exponent", [1.6, 2.5, 3.5])
def test_the_power_law_is_the_likeliest_for_its_tail(exponent):
    rng = np.random.default_rng(1)
    sample = np.concatenate([rng.zipf(exponent, 100_000), rng.integers(1, 4, 100_000)])
    values, tallies = np.unique(sample, return_counts=True)
    bins = list(zip(values.tolist(), tallies.tolist(), strict=True))
    found, start, size, distance = _core.fit_power_law(bins)
    tail = np.sort(sample[sample >= start])
    best = optimize.minimize_scalar(
        lambda a: a * np.log(tail).mean() + np.log(special.zeta(a, start)), bounds=(1.1, 9)
    )
    assert (found, size) == (pytest.approx(best.x, abs=1e-4), len(tail))
    assert start >= 4 and found == pytest.approx(exponent, abs=0.1)
    points = np.unique(np.concatenate([tail, tail + 1]))
    law = 1 - special.zeta(found, points) / special.zeta(found, start)
    assert distance == pytest.approx(np.abs(np.searchsorted(tail, points) / size - law).max())


def test_measures_are_taken_one_by_one():
    nodes, edges = of(nx.karate_club_graph())
    everything = properties.measure(nodes, edges).values
    assert everything.keys() >= {each.name for each in properties.DESCRIBED}
    some = properties.measure(nodes, edges, ["giant_share", "transitivity"]).values
    assert some.items() <= everything.items() and "mean_distance" not in some
    with pytest.raises(ParameterError, match="no measure is named 'girth'"):
        properties.measure(nodes, edges, ["girth"])
