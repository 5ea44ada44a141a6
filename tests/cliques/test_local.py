import json
import math
from collections import Counter
from itertools import combinations

import igraph
import networkx as nx
import numpy as np
import pivoterpy
import pytest
from helpers import run, run_csv
from hypothesis import given
from hypothesis import strategies as st

import cliquedb
from cliquedb import count_cliques, largest_clique

PAIRS = st.lists(st.tuples(st.integers(0, 11), st.integers(0, 11)), max_size=120)


def nonzero(frame, key):
    return {(key(name), k): count for (name, k), count in cells(frame) if count}


def cells(frame):
    for name, row in zip(frame.index, frame.to_numpy().tolist(), strict=True):
        yield from (((name, k), count) for k, count in zip(frame.columns, row, strict=True))


@given(PAIRS, st.sampled_from([None, 2, 3, 4]))
def test_counts_per_node_and_edge_match_enumeration(pairs, max_k):
    graph = nx.Graph((str(u), str(v)) for u, v in pairs if u != v)
    found = [c for c in nx.enumerate_all_cliques(graph) if len(c) <= (max_k or len(c))]
    per_node, per_edge = (count_cliques(pairs, max_k, per=per) for per in ("node", "edge"))
    assert nonzero(per_node, str) == Counter((node, len(c)) for c in found for node in c)
    assert nonzero(per_edge, frozenset) == Counter(
        (frozenset(pair), len(c)) for c in found for pair in combinations(c, 2)
    )
    assert (len(per_node), len(per_edge)) == (len(graph), graph.number_of_edges())


@pytest.mark.parametrize(("nodes", "density"), [(45, 0.85), (120, 0.6), (500, 0.25)])
def test_counts_per_node_and_edge_match_pivoterpy(nodes, density):
    graph = nx.fast_gnp_random_graph(nodes, density, seed=nodes)
    edges = list(graph.edges)
    per_node, per_edge = (count_cliques(np.array(edges), per=per) for per in ("node", "edge"))

    def theirs(edges):
        counts = pivoterpy.pivoter(pivoterpy.from_edge_list(list(edges)), "vertex").vertex_counts
        return {(n, k): c for n, row in counts.items() for k, c in enumerate(row) if k and c}

    assert nonzero(per_node, int) == theirs(edges)
    # pivoterpy 2.1.1 overcounts per edge, even triangles. So take the cliques of an edge from a
    # node as those of its other end among that node's neighbours.
    for node in (0, nodes // 2):
        own = {
            (int(u if v == str(node) else v), k - 1): count
            for ((u, v), k), count in nonzero(per_edge, tuple).items()
            if str(node) in (u, v)
        }
        assert own == theirs(graph.subgraph(graph[node]).edges)


def test_counts_past_64_bits_stay_exact():
    pairs = list(combinations(range(140), 2))
    assert count_cliques(pairs, per="node").loc["77"].tolist() == [
        math.comb(139, k) for k in range(140)
    ]
    assert count_cliques(pairs[:-100], per="edge").loc[("0", "1"), 3] == 138


def test_the_command_includes_zeros(folder):
    (folder / "g.csv").write_text('source,target\na,b\nb,"c, d"\n"c, d",a\na,=e\nz,z\n')
    rows = run_csv("count", "g.csv", "--per", "node", "--keep-isolated")
    assert [row["count"] for row in rows] == list("131121121110100")
    assert [row["node"] for row in rows[::3]] == ["a", "b", "c, d", "'=e", "z"]
    rows = json.loads(run("count", "g.csv", "--per", "edge", "--format", "json").stdout)
    assert rows[-1] == {"source": "a", "target": "=e", "k": 3, "count": 0}
    assert "c, d" in run("count", "g.csv", "--per", "edge").stdout
    assert [row["node"] for row in run_csv("count", "g.csv", "--largest")] == ["a", "b", "c, d"]


@pytest.mark.parametrize("density", [0.02, 0.1, 0.3, 0.6, 0.9])
@pytest.mark.parametrize("seed", range(4))
def test_a_largest_clique_is_a_clique_of_igraphs_size(density, seed):
    graph = nx.gnp_random_graph(40, density, seed=seed)
    found = largest_clique(graph)
    assert all(graph.has_edge(int(u), int(v)) for u, v in combinations(found, 2))
    assert len(set(found)) == igraph.Graph.from_networkx(graph).clique_number()
    assert largest_clique(graph, threads=1) == largest_clique(graph, threads=5) == found


def test_a_snapshot_counts_per_node_and_names_a_largest_clique(db):
    snapshot = db.load(cliquedb.sample_path()).at(nodes=300)
    graph = snapshot.to_igraph()
    triangles = dict(zip(graph.vs["name"], nx.triangles(graph.to_networkx()).values(), strict=True))
    assert snapshot.count_cliques(per="node")[3].to_dict() == triangles
    assert graph.is_clique(snapshot.largest_clique())
    assert len(snapshot.largest_clique()) == graph.clique_number()
    assert largest_clique(nx.empty_graph(3)) == ["0"]
    assert largest_clique([]) == []
