import json
import math
import os
import re
import select
import signal
from itertools import combinations

import igraph
import networkx as nx
import numpy as np
import pivoterpy
import pytest
import scipy.sparse
from helpers import run, run_csv, start
from hypothesis import given
from hypothesis import strategies as st
from oracles import enumerate_cliques, expected_counts

from cliquedb import _core, count_cliques
from cliquedb.errors import ParameterError

STATIC = {
    "ca-HepPh": "ca-HepPh.txt.gz",
    "com-dblp": "com-dblp.csv.gz",
    "email-Enron": "email-Enron.txt.gz",
    "facebook_combined": "facebook_combined.txt.gz",
    "keller4": "keller4.clq",
    "soc-Epinions1": "soc-Epinions1.txt.gz",
}


@pytest.fixture(params=_core.instruction_sets())
def instructions(request, monkeypatch):
    monkeypatch.setenv("CLIQUEDB_INSTRUCTIONS", request.param)


@given(st.lists(st.tuples(st.integers(0, 13), st.integers(0, 13)), max_size=150), st.integers(1, 9))
def test_counts_match_enumeration(pairs, max_k):
    expected = enumerate_cliques([(u, v) for u, v in pairs if u != v])
    assert count_cliques(pairs) == expected
    assert count_cliques(np.array(pairs, dtype=int).reshape(-1, 2)) == expected
    assert count_cliques(pairs, max_k) == {k: c for k, c in expected.items() if k <= max_k}


@pytest.mark.parametrize(("nodes", "density"), [(60, 0.85), (110, 0.7), (260, 0.45), (2000, 0.03)])
def test_counts_match_pivoterpy(instructions, nodes, density):
    edges = list(nx.fast_gnp_random_graph(nodes, density, seed=nodes).edges)
    theirs = pivoterpy.pivoter(pivoterpy.from_edge_list(edges)).global_counts
    expected = {k: count for k, count in enumerate(theirs) if k and count}
    for threads in (1, 2, 5):
        assert count_cliques(edges, threads=threads) == expected


def test_every_kind_of_graph_gives_the_same_counts():
    graph = nx.gnp_random_graph(30, 0.5, seed=1)
    pairs = np.array(graph.edges)
    forms = [
        graph,
        nx.MultiDiGraph(graph),
        igraph.Graph.from_networkx(graph),
        scipy.sparse.csr_array(nx.to_scipy_sparse_array(graph)),
        pairs,
        np.asfortranarray(pairs),
        pairs.astype(np.uint8),
        pairs - 10,
        pairs * 10**12,
        [(f"n{u}", f"n{v}") for u, v in pairs],
    ]
    assert [count_cliques(form) for form in forms] == [enumerate_cliques(graph)] * len(forms)


def test_a_graphs_isolated_nodes_are_cliques_of_one():
    assert count_cliques(igraph.Graph(n=5, edges=[(0, 1)])) == {1: 5, 2: 1}
    assert count_cliques(nx.empty_graph(3)) == {1: 3}
    assert count_cliques([]) == {}


@pytest.mark.parametrize(
    "arguments", [{"max_k": 0}, {"max_k": 2.5}, {"max_k": True}, {"threads": 0}, {"colums": "1,2"}]
)
def test_bad_arguments_are_named(arguments):
    with pytest.raises(ParameterError, match=next(iter(arguments))):
        count_cliques([(0, 1)], **arguments)


@pytest.mark.parametrize("name", STATIC)
def test_public_graphs_match_their_expected_counts(reference, folder, db, name):
    path = reference / "static" / STATIC[name]
    check_every_interface(path, expected_counts(reference / "expected" / f"{name}.csv"), db)


def test_a_complete_graph_gives_the_binomials(folder, db):
    np.savetxt("complete.txt", list(combinations(range(1100), 2)), fmt="%d")
    expected = {k: math.comb(1100, k) for k in range(1, 1101)}
    check_every_interface(folder / "complete.txt", expected, db)
    [(middle, logarithm)] = db.rows(
        "select count, log10_count from clique_growth where k = 550"
    ).rows
    assert (middle, logarithm) == (math.inf, pytest.approx(math.log10(expected[550]), rel=1e-14))
    assert db.sql("from clique_summary").mean_clique_size.item() == pytest.approx(550)
    total = db.sql("select sum(count_exact) from clique_counts").iloc[0, 0]
    assert total == 2**1100 - 1 - 1100


def check_every_interface(path, expected, db):
    assert count_cliques(path) == expected
    assert {int(row["k"]): int(row["count"]) for row in run_csv("count", path)} == expected
    rows = json.loads(run("count", path, "--format", "json").stdout)
    assert {row["k"]: row["count"] for row in rows} == expected

    larger = {k: count for k, count in expected.items() if k > 1}
    frame = db.load(path, static=True).clique_counts()
    assert dict(zip(frame["k"], frame["count"], strict=True)) == larger
    view = db.sql("select k, count_exact, count from clique_growth")
    assert dict(zip(view["k"], map(int, view["count_exact"]), strict=True)) == larger
    assert view["count"].tolist() == [float(str(count)) for count in larger.values()]


def test_count_touches_no_database(folder):
    (folder / "g.txt").write_text("a b\nb c\nc a\n")
    assert run("count", "g.txt", "--format", "csv").stdout == "k,count\n1,3\n2,3\n3,1\n"
    assert [path.name for path in folder.iterdir()] == ["g.txt"]


@pytest.mark.parametrize(
    "command",
    [
        ("count", "hard.txt"),
        ("analyze", "hard.txt"),
        ("sql", "select max(hash(range)) from range(10_000_000_000_000)"),
    ],
    ids=lambda command: command[0],
)
def test_ctrl_c_stops_long_work_and_stores_no_result(folder, command):
    edges = nx.gnp_random_graph(250, 0.9, seed=1).edges
    np.savetxt("hard.txt", [(u, v, 10**9 + max(u, v)) for u, v in edges], fmt="%d")
    run("load", "hard.txt")
    screen, terminal = os.openpty()
    process, shown = start(*command, stderr=terminal, env=os.environ | {"TERM": "xterm"}), b""
    try:
        while not re.search(b"Counting|Running", shown):  # a progress bar: the work has begun
            assert select.select([screen], [], [], 60)[0], shown
            shown += os.read(screen, 1 << 16)
        process.send_signal(signal.SIGINT)
        while b"Interrupted" not in shown:  # the work itself would take hours
            assert select.select([screen], [], [], 20)[0], shown
            shown += os.read(screen, 1 << 16)
        output, _ = process.communicate(timeout=20)
    finally:
        process.kill()
        os.close(screen), os.close(terminal)
    assert (process.returncode, output) == (130, "")
    assert b"Traceback" not in shown
    assert run_csv("sql", "select count(*) as n from snapshots") == [{"n": "0"}]
