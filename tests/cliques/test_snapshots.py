from datetime import UTC, datetime, timedelta
from itertools import combinations

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from oracles import enumerate_cliques, first_contacts

import cliquedb
from cliquedb.errors import ParameterError, StoreError

ROWS = st.lists(
    st.tuples(st.integers(0, 15), st.integers(0, 15), st.integers(-5, 25)), min_size=1, max_size=200
).filter(first_contacts)


def node_count(edges):
    return len({end for edge in edges for end in edge[:2]})


def until(edges, time):
    return [edge for edge in edges if edge[2] <= time]


def reaching(edges, nodes):
    return next(until(edges, e[2]) for e in edges if node_count(until(edges, e[2])) >= nodes)


def without_repeats(snapshots):
    return list({len(snapshot): snapshot for snapshot in snapshots}.values())


@st.composite
def schedules(draw, edges):
    """A schedule, and the edges of each snapshot that it should give."""
    nodes, first, last = node_count(edges), edges[0][2], edges[-1][2]
    rule = draw(st.sampled_from(["growth", "every", "every_edge", "nodes", "edges", "times"]))
    if rule == "growth":
        targets = [n for n in (10, 11, 13, 15) if n <= nodes]
        return {}, without_repeats([*(reaching(edges, n) for n in targets), edges])
    if rule == "every":
        step = draw(st.integers(1, 9))
        ends = range(first + step, last, step)
        return {"every": step}, without_repeats([*(until(edges, end) for end in ends), edges])
    if rule == "every_edge":
        return {"every_edge": True}, [edges[: m + 1] for m in range(len(edges))]
    if rule == "times":
        times = draw(st.lists(st.integers(-7, 27), min_size=1))
        return {"at_times": times}, [until(edges, time) for time in sorted(set(times))]
    sizes = draw(st.lists(st.integers(1, nodes if rule == "nodes" else len(edges)), min_size=1))
    if rule == "nodes":
        return {"at_nodes": sizes}, without_repeats(reaching(edges, n) for n in sorted(sizes))
    return {"at_edges": sizes}, [edges[:m] for m in sorted(set(sizes))]


def counts_by_snapshot(frame):
    return {at: dict(zip(g["k"], g["count"], strict=True)) for at, g in frame.groupby("snapshot")}


@settings(max_examples=60)
@given(ROWS, st.data(), st.sampled_from([None, None, 2, 3, 4]))
def test_one_pass_equals_brute_force_on_each_snapshot(db, rows, data, max_k):
    schedule, expected = data.draw(schedules(first_contacts(rows)))
    network = db.load(rows, columns="1,2,3", replace=True)
    found = counts_by_snapshot(network.analyze(max_k=max_k, **schedule).clique_counts())
    sizes = [(snapshot.nodes, snapshot.edges) for snapshot in network.snapshots()]
    assert sizes == [(node_count(edges), len(edges)) for edges in expected]
    for position, edges in enumerate(expected):
        counts = enumerate_cliques([edge[:2] for edge in edges])
        wanted = {k: count for k, count in counts.items() if 2 <= k <= (max_k or k)}
        assert found.get(position, {}) == wanted


@pytest.mark.parametrize("size", [31, 32, 33, 63, 64, 65, 127, 128, 129, 192, 193])
def test_a_root_with_as_many_neighbours_as_a_word_holds(db, size):
    """Padding makes every member outrank node 0, so that all are its later neighbours."""
    rng = np.random.default_rng(size)
    members = range(1, size + 1)
    pairs = [pair for pair in combinations(members, 2) if rng.random() < 14 / size]
    pairs += [(0, member) for member in members]
    pairs += [(member, -1 - member * size - leaf) for member in members for leaf in range(size)]
    rows = [(u, v, int(rng.integers(6))) for u, v in pairs]
    found = counts_by_snapshot(
        db.load(rows, columns="1,2,3").analyze(at_times=range(6)).clique_counts()
    )
    for time in range(6):
        edges = [(u, v) for u, v, at in rows if at <= time]
        expected = enumerate_cliques([(u, v) for u, v in edges if v >= 0])
        del expected[1]
        assert found[time] == expected | {2: len(edges)}


def test_results_do_not_depend_on_threads():
    results = []
    for threads in (1, 2, 7):
        with cliquedb.connect(threads=threads) as db:
            analysis = db.analyze(cliquedb.sample_path(), every_edge=True)
            results.append((analysis.clique_counts(), analysis.exponents()))
    for counts, exponents in results[1:]:
        pd.testing.assert_frame_equal(counts, results[0][0], check_exact=True)
        pd.testing.assert_frame_equal(exponents, results[0][1], rtol=1e-9)


@pytest.fixture
def mail(db):
    sent = ["2020-01-31", "2020-02-10", "2020-02-10", "2020-02-29", "2020-03-01", "2020-07-04"]
    ends = {"from": ["007", "7", "ann", "7", "007", "=x"], "to": ["7", "ann", "007", "b", "b", "b"]}
    return db.load(pd.DataFrame({**ends, "sent": pd.to_datetime(sent)}), "mail", time="sent")


def test_a_snapshot_by_time_nodes_or_edges(mail):
    moments = [
        "2020-02-10",
        datetime(2020, 2, 10),
        pd.Timestamp("2020-02-10 01:00+01:00"),
        1581292800,
    ]
    assert {(mail.at(time).nodes, mail.at(time).edges) for time in moments} == {(3, 3)}
    assert mail.at(nodes=3).edges == 3  # the timestamp is not split
    assert mail.at(edges=2).count_cliques() == {1: 3, 2: 2}
    assert mail.at("2019-01-01").to_igraph().vcount() == 0
    assert (mail.at().nodes, mail.at().time) == (5, datetime(2020, 7, 4, tzinfo=UTC).timestamp())


def test_to_igraph_keeps_names_and_times(mail):
    graph = mail.at("2020-02-10").to_igraph()
    assert graph.vs["name"] == ["007", "7", "ann"]
    assert graph.es["time"] == [1580428800, 1581292800, 1581292800]
    assert nx.is_isomorphic(graph.to_networkx(), nx.complete_graph(3))
    assert mail.at(edges=2).to_frame()[["source", "target"]].values.tolist() == [
        ["007", "7"],
        ["7", "ann"],
    ]


def test_periods_in_days_and_in_calendar_months(mail):
    def ends(every):
        return [f"{datetime.fromtimestamp(s.time, UTC):%m-%d}" for s in mail.snapshots(every=every)]

    assert ends("1 month") == ["02-29", "03-31", "07-04"]
    assert ends("30 days") == ends(timedelta(30)) == ["03-01", "07-04"]
    assert ends("1 ns") == ["01-31", "02-10", "02-29", "03-01", "07-04"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"growth": 1}, "above 1"),
        ({"growth": float("nan")}, "above 1"),
        ({"growth": 2, "every_edge": True}, "one snapshot schedule"),
        ({"at_nodes": [6]}, "never reaches 6"),
        ({"at_edges": [0]}, "at least 1"),
        ({"at_edges": []}, "empty"),
        ({"at_times": ["soon"]}, "not a time"),
        ({"every": "0 days"}, "positive"),
        ({"fit_nodes": (9, 3)}, "at least 9"),
        ({"fit_nodes": (100, None)}, "no snapshot"),
        ({"max_k": 1}, "at least 2"),
        ({"evry": 3}, "no option"),
    ],
)
def test_a_bad_plan_is_refused_and_stores_nothing(db, mail, options, message):
    with pytest.raises(ParameterError, match=message):
        mail.analyze(**options)
    assert mail.runs().kind.tolist() == ["load"]


def test_times_wider_than_64_bits_stay_exact(db, folder):
    times = ["0.00012345678901234567", "0.00012345678901234568", "987.6543210987654"]
    (folder / "g.txt").write_text("a b {}\nb c {}\nc a {}\n".format(*times))
    network = db.load("g.txt")
    assert network.analyze(every_edge=True).clique_counts().time_exact.unique().tolist() == times
    assert [network.at(time).edges for time in times] == [1, 2, 3]


def test_results_of_a_changed_network_refuse_to_answer(db, mail):
    snapshot, analysis = mail.at(edges=2), mail.analyze()
    db.load([(1, 2, 3)], "mail", replace=True, time=3).analyze()
    for use in (snapshot.to_igraph, snapshot.count_cliques, analysis.exponents):
        with pytest.raises(StoreError, match="has changed"):
            use()
