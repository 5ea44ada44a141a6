"""Networks and snapshots answer alike, and go wherever a graph goes."""

import networkx as nx
import pytest
from helpers import run, run_csv

import cliquedb
from cliquedb.errors import ParameterError

ROWS = [("a", "b", 1), ("b", "c", 2), ("c", "a", 3), ("c", "d", 4), ("b", "a", 5)]


@pytest.fixture
def net(db):
    return db.load(ROWS, name="net")


def test_a_network_answers_as_its_last_snapshot_does(net):
    for graph in (net, net.at()):
        assert graph.count_cliques() == {1: 4, 2: 4, 3: 1}
        assert sorted(graph.largest_clique()) == ["a", "b", "c"]
        assert graph.to_frame().time.tolist() == [1, 2, 3, 4]
        expected = nx.Graph((u, v, {"time": time}) for u, v, time in ROWS[:4])
        assert nx.utils.graphs_equal(graph.to_networkx(), expected)


def test_isolated_nodes_reach_networkx(db):
    graph = db.generate("gnp", 3, p=0, seed=1).to_networkx()
    assert (list(graph), list(graph.edges)) == (["0", "1", "2"], [])


def test_a_snapshot_goes_wherever_a_graph_goes(db, net):
    early = net.at(3)
    assert cliquedb.count_cliques(early) == {1: 3, 2: 3, 3: 1}
    assert cliquedb.count_cliques(net, per="node").loc["d"].tolist() == [1, 1, 0]
    assert cliquedb.estimate_cliques(early)["count"].tolist() == [3, 3, 1]
    assert sorted(cliquedb.largest_clique(early)) == ["a", "b", "c"]
    assert db.load(early, name="early").to_frame().equals(early.to_frame())
    assert db.analyze(early, name="again").clique_counts()["count"].tolist() == [3, 1]
    with pytest.raises(ParameterError, match="stored"):
        cliquedb.count_cliques(early, keep_isolated=True)


def test_count_takes_a_stored_name_unless_a_file_has_it(folder):
    cliquedb.connect("cliquedb.duckdb").load(ROWS, name="net")
    assert [row["count"] for row in run_csv("count", "net")] == ["4", "4", "1"]
    assert run_csv("count", "net", "--per", "node")[0]["node"] == "a"
    (folder / "net").write_text("x y\n")
    assert [row["count"] for row in run_csv("count", "net")] == ["2", "1"]
    assert "nothing" in run("count", "nothing", ok=False).stderr


def test_list_and_drop_see_sweeps(folder):
    run("sweep", "gnp", "--nodes", 5, "--vary", "p=1", "--measure", "edges", "--name", "both")
    run("generate", "gnp", "--nodes", 5, "--set", "p=1", "--name", "both")
    assert "sweep of gnp" in run("list").stdout
    for kinds in (["static", "sweep"], ["sweep"]):
        assert [row["kind"] for row in run_csv("list")] == kinds
        run("drop", "both", "nothing", ok=False)
        run("drop", "both")
    assert run_csv("list") == []


def test_only_what_the_manual_names_is_listed(db, request):
    manual = " ".join(p.read_text("utf-8") for p in request.config.rootpath.glob("docs/*.md"))
    assert [name for (name,) in db.rows("show tables").rows if f"`{name}`" not in manual] == []


def test_a_network_is_copied_with_its_repeats(db):
    net = db.load([("a", "b", 1), ("b", "c", 2), ("a", "b", 5)], name="net")
    copy = db.load(net, name="copy")
    assert copy.record.content_hash == net.record.content_hash
    assert copy.window(4, 6).edges == 1
