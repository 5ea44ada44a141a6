"""One measure serves every command, and users' own functions are measures too."""

from itertools import combinations

import igraph
import networkx as nx
import numpy as np
import pytest
from helpers import run, run_csv
from hypothesis import given, settings
from hypothesis import strategies as st

from cliquedb.analysis import clustering, properties
from cliquedb.errors import InputError, ParameterError
from cliquedb.models import GNP, LPAM

NEW = ["assortativity", "clustering_3", "clustering_4"]


def closed_share(graph, size):
    """Of the cliques of this size with one more edge at a member, the share that close."""
    closed = [
        all(graph.has_edge(other, each) for each in clique)
        for clique in nx.enumerate_all_cliques(graph)
        if len(clique) == size
        for centre in clique
        for other in set(graph[centre]) - set(clique)
    ]
    return np.mean(closed) if closed else None


@given(st.sets(st.sampled_from(list(combinations(range(9), 2)))), st.booleans())
@settings(max_examples=60)
def test_small_graphs_agree_with_brute_force(pairs, dense):
    graph = nx.empty_graph(9)
    graph.add_edges_from(pairs)
    graph = nx.complement(graph) if dense else graph
    edges = np.array(graph.edges, np.uint32).reshape(-1, 2)
    found = properties.measure(9, edges, NEW).values
    assert found["clustering_3"] == pytest.approx(closed_share(graph, 3))
    assert found["clustering_4"] == pytest.approx(closed_share(graph, 4))
    expected = igraph.Graph(9, edges.tolist()).assortativity_degree()
    assert found["assortativity"] == pytest.approx(
        None if np.isnan(expected) else expected, abs=1e-9
    )


def test_the_worked_values(db, reference):
    found = db.load(reference / "temporal/CollegeMsg.txt.gz").describe().values
    expected = [-0.187776, 0.0181923, 0.00871965]
    assert [found[name] for name in NEW] == pytest.approx(expected, rel=1e-5)


def test_a_dense_graph_is_sampled_and_says_so(db, monkeypatch):
    net = db.generate(GNP(0.8), 120, seed=1)
    monkeypatch.setattr(clustering, "MOST_VISITED", 10**6)
    sampled, exact = net.describe(), net.describe(exact=True).values
    assert (sampled.values["clustering_4_exact"], exact["clustering_4_exact"]) == (False, True)
    assert "4-clique clustering ~" in repr(sampled)
    assert sampled.values["clustering_4"] == pytest.approx(exact["clustering_4"], rel=0.05)


def test_a_measure_appears_everywhere(db):
    net = db.generate(LPAM(0.5, 0.8), 100, seed=1)
    described, compared = net.describe(), net.compare("rewired", replicates=2, seed=1)
    observed = compared.table().set_index("measure").observed
    swept = db.sweep("lpam", 100, {"p": [0.5]}, NEW, r=0.8, replicates=2, seed=1).table()
    assert swept["mean"].notna().all() and swept.measure.tolist() == NEW
    for name in NEW:
        assert (
            observed[name] == described.values[name] == db.sql("from network_properties")[name][0]
        )
        assert properties.label(name) in repr(described)


def test_any_described_measure_can_be_swept(db):
    names = [each.name for each in properties.DESCRIBED]
    found = db.sweep("gnp", 6, {"p": [0, 1]}, names, replicates=1).table().set_index("measure")
    assert found.loc["diameter", "mean"].tolist() == pytest.approx([np.nan, 1], nan_ok=True)


def girth(graph):
    return graph.girth()


def test_a_function_is_a_measure(db):
    net = db.load(nx.petersen_graph(), name="petersen")
    table = net.compare("rewired", measures=[girth, "edges"], replicates=9, seed=1).table()
    assert table.observed.tolist() == [5, 15] and 3 <= table["mean"][0] < 5
    named = {"leaves": lambda graph: graph.degree().count(1), "girth": girth}
    swept = db.sweep("copying", 2, {"p": [0]}, named, replicates=2).table()
    assert swept["mean"].tolist() == pytest.approx([2, np.nan], nan_ok=True)


def test_a_function_in_a_file(folder):
    (folder / "mine.py").write_text("def cores(graph):\n    return max(graph.coreness())\n")
    [row] = run_csv("sweep", "gnp", "--nodes", 5, "--vary", "p=1", "--measure", "mine.py:cores")
    assert (row["measure"], float(row["mean"])) == ("cores", 4)
    refused = run("sweep", "gnp", "--nodes", 5, "--vary", "p=1", "--measure", "mine.py:x", ok=False)
    assert "no function named 'x'" in refused.stderr


@pytest.mark.parametrize(
    ("measures", "error", "message"),
    [
        (lambda graph: graph.degree(), InputError, "a number or None, not list"),
        (lambda graph: 1 / 0, InputError, "ZeroDivisionError"),
        ([lambda graph: 1, lambda graph: 2], ParameterError, "already named"),
        ({"edges": girth}, ParameterError, "already named"),
    ],
)
def test_mistakes_in_functions_are_named(db, measures, error, message):
    with pytest.raises(error, match=message):
        db.sweep("gnp", 5, {"p": [1]}, measures)
    assert db.list().empty
