"""Each node's cliques, the edges that mark a network's growth, and both in an export."""

from collections import Counter
from itertools import combinations
from math import comb

import igraph
import networkx as nx
import numpy as np
import pandas as pd
import pytest
from helpers import run, run_csv

from cliquedb.errors import ParameterError


@pytest.fixture
def rows():
    rng = np.random.default_rng(5)
    ends = rng.integers(0, 24, (2, 330))
    times = np.sort(rng.integers(0, 100, 330))
    return pd.DataFrame({"source": ends[0], "target": ends[1], "time": times}).astype(
        {"source": str, "target": str}
    )


def listed(rows, k=0):
    graph = igraph.Graph.TupleList(rows[["source", "target"]].to_numpy().tolist()).simplify()
    return [set(graph.vs[clique]["name"]) for clique in graph.cliques(k or 2, k)]


def parts(net, rows):
    yield net, rows, "whole"
    yield net.at(60), rows[rows.time <= 60], "start_time is null and time = 60"
    yield net.window(30, 90), rows[rows.time.between(30, 89)], "start_time = 30 and time = 90"


def test_rankings_and_their_view_agree_with_listing(db, rows):
    net = db.load(rows, name="net")
    net.at(500).nodes_by_cliques()
    for graph, own, where in parts(net, rows):
        graph.nodes_by_cliques(top=1, max_k=3)
        found, cliques = graph.nodes_by_cliques(3), listed(own)
        counts = Counter((node, len(clique)) for clique in cliques for node in clique)
        triangles, linked = listed(own, 3), own[own.source != own.target]
        assert found.cliques.is_monotonic_decreasing
        for row in found.itertuples():
            assert (row.cliques, row.degree) == (counts[row.node, 3], counts[row.node, 2])
            assert row.share == row.cliques / len(triangles)
            assert row.largest_clique == max(k for node, k in counts if node == row.node)
            assert row.arrived == linked.time[linked.isin([row.node]).any(axis=1)].min()
        gone = [clique for clique in triangles if clique & set(found.node[:10])]
        assert found.attrs["top_share"] == len(gone) / len(triangles) < 1
        stored = db.rows(f"select node, k, count, count_exact from node_cliques where {where}").rows
        assert sorted(stored) == sorted((*key, n, str(n)) for key, n in counts.items())


@pytest.mark.parametrize("k", [2, 3, 4, 9])
def test_histories_agree_with_listing(db, rows, k):
    found = db.load(rows, name="net").node_history([3, "7"], k, every=25)
    assert len(found) == 8
    for row in found.itertuples():
        assert row.cliques == sum(row.node in c for c in listed(rows[rows.time <= row.time], k))
    stored = db.rows("select node, count, time from node_cliques").rows
    assert sorted(stored) == sorted(map(tuple, found[found.cliques > 0].iloc[:, :3].to_numpy()))


def test_milestones_agree_with_listing(db, rows):
    net = db.load(rows, name="net")
    place = {frozenset(pair): at for at, pair in enumerate(net.to_frame().to_numpy()[:, :2])}
    births = [(max(place[frozenset(p)] for p in combinations(c, 2)), c) for c in listed(rows)]
    found = net.milestones(top=4)
    assert found.firsts().k.tolist() == list(range(2, max(len(c) for _, c in births) + 1))
    for row in found.firsts().itertuples():
        assert row.edge == min(edge for edge, clique in births if len(clique) == row.k)
        assert (row.edge, set(row.members)) in births
        assert len(row.members) == row.k
        assert place[frozenset([row.source, row.target])] == row.edge
    for k, jumps in found.jumps().groupby("k"):
        gains = Counter(sorted(edge for edge, clique in births if len(clique) == k))
        assert list(zip(jumps.edge, jumps["count"], strict=True)) == gains.most_common(4)
    net.milestones(top=1, max_k=3)
    assert len(db.rows("from clique_firsts").rows) == len(found.firsts())
    assert len(db.rows("from clique_jumps").rows) == len(found.jumps()) - 3


def test_counts_past_64_bits_stay_exact(db):
    rows = [(u, v, v) for u, v in combinations(range(72), 2)]
    net = db.load(pd.DataFrame(rows, columns=["source", "target", "time"]), name="net")
    found = net.nodes_by_cliques(36, 1)
    assert found.cliques[0] == comb(71, 35) > 2**64
    assert found.attrs["top_share"] == (comb(72, 36) - comb(62, 36)) / comb(72, 36)
    assert net.node_history(0, 36).cliques.iloc[-1] == comb(71, 35)
    assert net.milestones(top=1).jumps().set_index("k")["count"][37] == comb(70, 35)
    query = "select distinct count_exact from node_cliques where whole and k = 36"
    assert db.rows(query).rows == [(str(comb(71, 35)),)]


def test_static_and_empty_graphs(db, rows):
    still = db.load([("a", "b"), ("b", "c")], name="still")
    found = still.nodes_by_cliques()
    assert (found.cliques.tolist(), found.attrs["top_share"]) == ([0, 0, 0], None)
    assert found.arrived.isna().all()
    for timed in (still.milestones, lambda: still.node_history("a")):
        with pytest.raises(ParameterError, match="no times"):
            timed()
    assert db.load(rows, name="net").window(200, 300).nodes_by_cliques().empty


def test_graphml_has_contacts_and_cliques(db, rows, tmp_path):
    for graph, own, _ in parts(db.load(rows, name="net"), rows):
        graph.export(tmp_path / "net.graphml")
        read, cliques = nx.read_graphml(tmp_path / "net.graphml"), listed(own)
        contacts = Counter(map(frozenset, own.to_numpy()[:, :2]))
        items = [({values["name"]}, values) for values in read.nodes.values()]
        for *ends, values in read.edges(data=True):
            items.append((names := {read.nodes[end]["name"] for end in ends}, values))
            assert values["contacts"] == contacts[frozenset(names)]
        for names, values in items:
            sizes = Counter(len(clique) for clique in cliques if names <= clique)
            assert values["cliques_3"] == sizes[3]
            assert values.get("cliques_4") == (sizes[4] if len(names) == 1 else None)


def test_commands_show_attributes(folder):
    (folder / "net.csv").write_text("source,target,time\na,b,1\nb,c,2\nc,d,3\na,c,4\n")
    (folder / "who.csv").write_text("node,team,degree\na,red,MSc\nb,blue,PhD\nc,red,BA\nd,,BA\n")
    run("load", "net.csv", "--node-attributes", "who.csv")
    assert list(run_csv("nodes", "net", "--k", 2)[0].items()) == [
        *{"node": "c", "cliques": "3", "share": "0.75", "degree": "3"}.items(),
        *{"largest_clique": "3", "arrived": "2", "team": "red", "degree_": "BA"}.items(),
    ]
    assert "100.0% of them would go" in run("nodes", "net").stdout
    assert "no clique of 3" in run("nodes", "net", "--at", 3).stdout
    followed = run_csv("nodes", "net", "--node", "a", "--every", 1)
    assert [row["cliques"] for row in followed] == ["0", "0", "1"]
    assert "hold each node" in run("nodes", "net", "--node", "a").stdout
    run("nodes", "net", "--node", "a", "--at", 2, ok=False)
    assert [row["members"] for row in run_csv("milestones", "net")] == ["a;b", "a;b;c"]
    assert "a, b, c" in run("milestones", "net").stdout
    run("export", "net", "-o", "net.graphml")
    assert nx.read_graphml("net.graphml").nodes["n0"]["team"] == "red"
