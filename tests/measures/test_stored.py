"""The methods, views and commands, on stored networks."""

import json

import duckdb
import networkx as nx
import numpy as np
import pandas as pd
import pytest
from helpers import run, run_csv

import cliquedb
from cliquedb import _core
from cliquedb.analysis.measure import Settings
from cliquedb.errors import LimitError, ParameterError, StoreError
from cliquedb.studies import describe

ROWS = "a b 1\nb c 2\nc a 3\nc d 3\ne f 4\nd e 5\ng g 5\nb a 9\n"
VIEWS = [
    "network_properties",
    "degree_distribution",
    "degree_fits",
    "distance_histogram",
    "clustering_by_degree",
    "node_clustering",
    "component_sizes",
    "growth_mechanisms",
    "snapshot_mechanisms",
    "link_distances",
]


@pytest.fixture
def small(folder):
    (folder / "small.txt").write_text(ROWS)
    run("load", "small.txt")
    return folder / "small.txt"


def close(values, **expected):
    assert {name: values[name] for name in expected} == pytest.approx(expected, rel=2e-5)


def test_college_messages(db, reference):
    network = db.load(reference / "temporal/CollegeMsg.txt.gz")
    found = network.describe()
    close(found.values, mean_distance=3.05516, diameter=8, mean_clustering=0.109399)
    close(found.values, mean_defined_clustering=0.138039, transitivity=0.056830)
    assert round(found.values["effective_diameter"], 3) == 3.652
    assert found.component_sizes()[["size", "count"]].values.tolist() == [[2, 3], [1893, 1]]
    formed = network.mechanisms()
    close(formed.values, attachment_nodes=516, attachment_ratio=1.48525, link_distance=2.58109)
    close(formed.values, new_node_edges=1826, joining_edges=69)
    assert formed.link_distances()["count"].tolist()[:7] == [0, 5611, 5809, 449, 64, 9, 1]


@pytest.mark.slow
def test_the_other_worked_values(db, reference):
    found = db.load(reference / "static/protein.edgelist.txt", keep_isolated=True).describe().values
    close(found, nodes=2018, components=185, giant_nodes=1647, mean_distance=5.61093, diameter=14)
    close(found, mean_clustering=0.046194, mean_defined_clustering=0.097003, transitivity=0.023614)
    found = db.load(reference / "static/soc-Epinions1.txt.gz").describe(directed=True).values
    close(found, nodes=75879, edges=508837, giant_nodes=75877, strong_giant_nodes=32223)
    close(found, max_in_degree=3035, max_out_degree=1801)
    found = db.load(reference / "temporal/soc-sign-bitcoinalpha.csv.gz").mechanisms().values
    close(found, attachment_nodes=814, attachment_ratio=2.26846, link_distance=2.54408)
    close(found, new_node_edges=3706, joining_edges=72)
    found = db.load(reference / "temporal/sx-mathoverflow.txt.gz").mechanisms().values
    close(found, attachment_nodes=11578, attachment_ratio=2.88336)


@pytest.mark.parametrize("offset", [0, 10**25])
def test_a_directed_snapshot_is_the_arcs_so_far(db, folder, offset):
    rows = np.random.default_rng(1).integers(0, [25, 25, 60], (300, 3)).tolist()
    (folder / "rows.txt").write_text("".join(f"{u} {v} {t + offset}\n" for u, v, t in rows))
    found = db.load("rows.txt", time=3).describe(directed=True, every=7).properties()
    assert int(found["time_exact"].iloc[-1]) == offset + 59
    for row in found.itertuples():
        graph = nx.DiGraph(
            (u, v) for u, v, t in rows if u != v and t + offset <= int(row.time_exact)
        )
        assert (row.nodes, row.edges) == (len(graph), len(graph.edges))
        assert row.strong_components == nx.number_strongly_connected_components(graph)
        assert row.max_in_degree == max(dict(graph.in_degree).values())


def test_paths_follow_direction_and_time(db, small):
    network = db.load(small)
    assert network.path("a", "f") == ["a", "c", "d", "e", "f"]
    assert network.path("f", "a", directed=True) is None
    assert network.distance("b", "a", directed=True) == 1
    assert network.at(5).distance("b", "a", directed=True) == 2
    assert network.at(4).distance("a", "f") is None
    assert network.distance("a", "a") == 0
    for name, reason in (("z", "no node named"), ("g", "only loops"), ("f", "arrives after")):
        with pytest.raises(ParameterError, match=reason):
            network.at(2).path("a", name)


def test_each_snapshot_keeps_its_latest_description(db, small):
    network = db.load(small)
    network.describe()
    early = network.at(3).describe()
    network.describe(every_edge=True)
    network.describe(directed=True)
    shown = db.sql("select directed, edges from network_properties").values.tolist()
    assert shown == [[False, edges] for edges in range(1, 7)] + [[True, 7]]
    query = "select node, clustering from node_clustering where edges = 4 order by node"
    expected = pd.DataFrame({"node": list("abcd"), "clustering": [1, 1, 1 / 3, None]})
    pd.testing.assert_frame_equal(db.sql(query), expected)
    pd.testing.assert_frame_equal(early.node_clustering()[["node", "clustering"]], expected)
    db.drop("small")
    assert all(db.sql(f"from {view}").empty for view in VIEWS)
    with pytest.raises(StoreError, match="has changed"):
        early.properties()


def test_estimates_are_marked_and_never_displace_exact_values(db, monkeypatch):
    network = db.load(cliquedb.sample_path())
    with monkeypatch.context() as patch:
        patch.setattr("cliquedb.network.settings", lambda *_: Settings(exact=False))
        sampled = network.describe()
        assert "mean ~" in repr(sampled) and "±" in repr(network.describe(growth=4))
        assert not db.sql("from distance_histogram where nodes = 3000")["exact"].any()
        patch.undo()
        assert "~" not in repr(network.describe())
        patch.setattr("cliquedb.network.settings", lambda *_: Settings(exact=False))
        assert not network.describe().values["exact"]
    assert db.sql("from network_properties where nodes = 3000")["exact"].tolist() == [True]


def test_an_expansion_without_a_lower_bound_says_so(db, small, monkeypatch):
    monkeypatch.setattr(_core, "expansion_bounds", lambda *_: (100, None, 0.5))
    found = db.load(small).describe()
    close(found.values, distance_scale_low=9.21034)
    assert found.values["expansion"] is found.values["distance_scale_high"] is None
    assert "at most 0.5" in repr(found) and "no lower bound" in repr(found)


def test_mechanisms_cover_the_whole_network_whatever_the_schedule(db, small):
    found = db.load(small).mechanisms(at_times=[0, 3])
    columns = ["edges", "new_node_edges", "joining_edges", "closing_edges"]
    assert found.by_snapshot()[columns].values.tolist() == [[0] * 4, [4, 3, 0, 1], [6, 1, 1, 0]]
    close(found.values, attachment_nodes=1, attachment_ratio=1, link_distance=2, tied_share=0)


def test_a_node_listed_before_its_first_edge_is_not_new(db, folder):
    (folder / "edges.txt").write_text("a b 5\nc a 7\nc b 7\n")
    (folder / "nodes.txt").write_text("a 1\nb 2\nc 7\n")
    found = db.load("edges.txt", node_times="nodes.txt").mechanisms().values
    close(found, new_node_edges=1, joining_edges=1, closing_edges=1, tied_share=1 / 3)


def test_snapshots_follow_the_shown_analysis(db):
    network = db.load(cliquedb.sample_path())
    network.analyze(at_edges=[10, 200])
    assert network.describe(all_snapshots=True).properties()["edges"].tolist() == [10, 200]
    assert network.mechanisms().by_snapshot()["edges"].tolist() == [10, 200, network.edges]
    with pytest.raises(LimitError, match=f"{describe.MAX_SNAPSHOTS:,} snapshots"):
        network.describe(every_edge=True)


@pytest.mark.parametrize("rows", ["a a 1\n", "a b 1\n", "[red] <b> 1\n=1 $x$ 2\n"])
def test_tiny_networks_print_within_a_screen(folder, rows):
    (folder / "tiny.txt").write_text(rows)
    run("load", "tiny.txt", "--columns", "1,2,3")
    described = (
        ["describe", *flag.split()] for flag in ("", "--directed", "--every-edge", "--at 0")
    )
    for command in (*described, ["mechanisms"]):
        lines = run(*command, "tiny").stdout.splitlines()
        assert len(lines) <= 24 and max(map(len, lines)) <= 80
        assert "nan" not in "".join(lines) and "None" not in "".join(lines)
        assert json.loads(run(*command, "tiny", "--format", "json").stdout)
    with duckdb.connect("cliquedb.duckdb", read_only=True) as plain:
        assert all(len(plain.sql(f"from {view}").df().columns) > 3 for view in VIEWS)


def test_the_commands(small):
    [row] = run_csv("describe", "small", "--at", 3)
    assert (row["edges"], row["transitivity"], row["strong_components"]) == ("4", "0.6", "")
    assert [row["edges"] for row in run_csv("mechanisms", "small", "--every", 2)] == ["4", "6"]
    assert run("path", "small", "a", "d").stdout == "Distance 2: a → c → d\n"
    assert run("path", "small", "a", "f", "--at", 4).stdout == "No path leads from a to f.\n"
    assert run_csv("path", "small", "a", "b")[-1] == {"distance": "1", "node": "b"}
    document = run("path", "small", "f", "a", "--directed", "--format", "json").stdout
    assert json.loads(document) == {"distance": None, "path": None}
    assert "no other" in run("describe", "small", "--at", 3, "--all-snapshots", ok=False).stderr
    assert "seed" in run("describe", "small", "--seed", -1, ok=False).stderr


def test_networks_without_times_or_edges(folder):
    (folder / "still.txt").write_text("a b\nb c\n")
    (folder / "counted.csv").write_text("#nodes,#clique-2,#clique-3\n3,3,1\n4,5,2\n")
    run("load", "still.txt")
    run("load", "counted.csv")
    assert run_csv("describe", "still", "--all-snapshots")[0]["diameter"] == "2"
    assert "no times" in run("mechanisms", "still", ok=False).stderr
    for command in ("describe", "describe --all-snapshots", "mechanisms", "path a b"):
        name, *rest = command.split()
        assert "only clique counts" in run(name, "counted", *rest, ok=False).stderr
