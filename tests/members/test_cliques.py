"""Maximal cliques and their births."""

import csv
import json
from itertools import combinations, islice

import igraph
import numpy as np
import pandas as pd
import pytest
from helpers import run, run_csv
from matplotlib.figure import Figure

from cliquedb.analysis import members
from cliquedb.errors import LimitError, ParameterError
from cliquedb.studies import cliques


def events(rng, nodes, rows, times):
    ends = rng.integers(0, nodes, (2, rows))
    return pd.DataFrame(
        {"source": ends[0], "target": ends[1], "time": rng.integers(0, times, rows)}
    )


def by_igraph(rows, min_k=2):
    """Each maximal clique's size, birth and members."""
    first = {}
    for source, target, time in rows.sort_values("time").to_numpy().tolist():
        if source != target:
            first.setdefault(frozenset([source, target]), time)
    graph = igraph.Graph([tuple(pair) for pair in first])
    return {
        (len(c), max(first[frozenset(p)] for p in combinations(c, 2)), frozenset(map(str, c)))
        for c in graph.maximal_cliques(min_k)
    }


def listed(frame):
    return [(size, born, frozenset(names)) for size, born, names in frame.to_numpy().tolist()]


def agree(frame, expected):
    found = listed(frame)
    assert [row[:2] for row in found] == sorted(
        (r[:2] for r in expected), key=lambda r: (-r[0], r[1])
    )
    assert set(found) == expected


@pytest.mark.parametrize("seed", range(6))
def test_networks_snapshots_and_windows_agree_with_igraph(db, seed):
    rng = np.random.default_rng(seed)
    rows = events(rng, 8 + 3 * seed, 60 + 50 * seed, [4, 1000][seed % 2])
    net, (early, late) = db.load(rows, name="net"), np.quantile(rows.time, [0.3, 0.8]).astype(int)
    agree(net.cliques(min_k=2), expected := by_igraph(rows))
    agree(net.at(int(late)).cliques(min_k=3), by_igraph(rows[rows.time <= late], 3))
    inside = rows[(rows.time >= early) & (rows.time < late)]
    agree(net.window(int(early), int(late)).cliques(min_k=2), by_igraph(inside))
    for held in (1, [2, 3], [0, 4, 5]):
        names = set(map(str, np.atleast_1d(held)))
        agree(net.cliques(min_k=2, containing=held), {c for c in expected if names <= c[2]})


@pytest.mark.parametrize(
    ("nodes", "density", "times"),
    [(12, 0.7, 1), (30, 0.7, 3), (30, 0.8, 10**6), (60, 0.3, 50), (190, 0.4, 9), (400, 0.33, 99)],
)
def test_a_shorter_list_begins_every_longer_one(nodes, density, times):
    rng = np.random.default_rng(nodes)
    pairs = np.array([p for p in combinations(range(nodes), 2) if rng.random() < density], "u4")
    moments, least = rng.integers(0, times, len(pairs), np.uint32), 2 if nodes < 100 else 8

    def first(top):
        found = members.maximal_cliques(nodes, pairs, moments, top, least)
        return list(zip(found.births.tolist(), found.named(np.arange(nodes)), strict=True))

    whole = first(10**6)
    rows = pd.DataFrame(np.column_stack([pairs, moments]), columns=["source", "target", "time"])
    assert len(whole) == len(expected := by_igraph(rows, least)) > 0
    assert {(len(c), born, frozenset(map(str, c))) for born, c in whole} == expected
    for top in (1, 2, 3, 10, 40, 300):
        assert first(top) == whole[:top]


def moon_moser(parts):
    return np.array([p for p in combinations(range(3 * parts), 2) if p[0] // 3 != p[1] // 3], "u4")


@pytest.mark.parametrize("order", ["static", "rising", "falling", "random"])
def test_the_top_few_of_very_many_take_few_steps(order):
    pairs = moon_moser(30)
    rising = np.arange(len(pairs), dtype=np.uint32)
    shuffled = np.random.default_rng(0).permutation(rising)
    moments = {"static": 0 * rising, "rising": rising, "falling": rising[::-1].copy()}
    found = members.maximal_cliques(90, pairs, moments.get(order, shuffled), 10, steps=10**7)
    assert found.sizes.tolist() == [30] * 10
    if order == "rising":
        assert found.births.tolist() == [pairs.tolist().index([84, 87])] * 10


def test_a_full_listing_streams_and_stops_at_its_limit(db, monkeypatch):
    listing = cliques.Listing.read(db.load(moon_moser(30), name="many")._prefix())
    assert len(list(islice(listing.stream(None, 2), 100))) == 100

    monkeypatch.setattr(cliques, "_FIRST_SEARCH", 2)
    net = db.load(moon_moser(5), name="few")
    listing = cliques.Listing.read(net._prefix())
    assert list(listing.stream(None, 2)) == (whole := listing.first(None, 2))
    assert (len(whole), list(listing.stream(64, 2))) == (3**5, whole[:64])
    monkeypatch.setattr(cliques, "MAX_CLIQUES", 100)
    stream = listing.stream(None, 2)
    assert list(islice(stream, 100)) == whole[:100]
    for rest in (lambda: next(stream), lambda: net.cliques(min_k=2)):
        with pytest.raises(LimitError, match="more than 100"):
            rest()


def test_no_cliques_and_bad_requests(db):
    net = db.load(events(np.random.default_rng(0), 5, 20, 9), name="net")
    for empty in (net.cliques(min_k=9), net.window(50, 60).cliques()):
        assert (len(empty), list(empty)) == (0, ["size", "born", "members"])
    for bad in ({"top": 0}, {"min_k": 1}, {"containing": "nobody"}, {"top": 10**9}):
        with pytest.raises(ParameterError):
            net.cliques(**bad)


def test_the_command_keeps_names_and_times_as_given(folder):
    names = ["=a", "b;c", '[red]"d"']
    rows = [(*pair, f"1.{at}5") for at, pair in enumerate(combinations(names, 2))]
    with (folder / "net.csv").open("w", newline="") as file:
        csv.writer(file).writerows([("source", "target", "time"), *rows, ("=a", "e", "2")])
    run("load", "net.csv")
    assert json.loads(run("cliques", "net", "--format", "json").stdout) == [
        {"size": 3, "born": 1.25, "members": names},
        {"size": 2, "born": 2, "members": ["=a", "e"]},
    ]
    [row] = run_csv("cliques", "net", "--top", 1)
    assert next(csv.reader([row["members"]], delimiter=";")) == ["'=a", *names[1:]]
    assert ", ".join(names) in run("cliques", "net").stdout
    assert [row["size"] for row in run_csv("cliques", "net", "--from", 1.1, "--to", 2)] == ["2"] * 2
    assert "no such clique" in run("cliques", "net", "--min-k", 4).stdout


def test_the_drawing_names_the_members(db):
    rows = [(u, v, 1) for u, v in combinations(["a", "$b$", "c"], 2)] + [("c", "d", 2)]
    net = db.load(pd.DataFrame(rows, columns=["source", "target", "time"]), name="net")
    ax = net.plot("members", Figure().add_subplot())
    assert [text.get_text() for text in ax.texts] == ["a", r"\$b\$", "c", "d"]
    assert [len(lines.get_segments()) for lines in ax.collections] == [3, 1]
    assert [text.get_text() for text in ax.get_legend().texts] == [
        "3 nodes, born 1",
        "2 nodes, born 2",
    ]


def test_college_messages(db, reference):
    net = db.load(reference / "temporal/CollegeMsg.txt.gz")
    found = net.cliques(min_k=6)
    assert (len(found), (found["size"] == 7).sum(), found.born[0]) == (58, 4, 1085091984)
    assert sorted(map(int, found.members[0])) == [6, 212, 479, 481, 639, 642, 687]
    ranked = net.nodes_by_cliques(4, 3)
    assert ranked[["node", "cliques"]].to_numpy().tolist() == [
        ["32", 1090],
        ["105", 871],
        ["3", 708],
    ]
    last = net.milestones().firsts().iloc[-1]
    assert (last.k, last.time, list(last.members)) == (7, 1085091984, found.members[0])
