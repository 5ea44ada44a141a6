import math
from itertools import combinations

import networkx as nx
import pandas as pd
import pytest
from helpers import run

import cliquedb

NAMES = ["007", "7", "NA", "#tag", 'say "hi", ok', "=1+1", "'=2", "@ann", "-1", "[red]", "<b>é"]


@pytest.fixture
def stored(folder):
    rows = [(u, v, 2.5 - (at % 3)) for at, (u, v) in enumerate(combinations(NAMES, 2))]
    with cliquedb.connect("cliquedb.duckdb") as db:
        db.load([*rows, ("7", "007", 9), ("NA", "NA", 0)], "net")
        yield db


def listed(db, what, name):
    query = f"select source, target, time_exact from network_{what}s where network = ?"
    return db.rows(f"{query} order by {what}", [name]).rows


@pytest.mark.parametrize("suffix", ["csv", "tsv", "txt", "csv.gz", "parquet"])
def test_exported_edges_and_events_load_as_they_were(stored, suffix):
    run("export", "net", "-o", f"edges.{suffix}")
    run("export", "net", "--events", "-o", f"events.{suffix}")
    run("load", f"edges.{suffix}")
    run("load", f"events.{suffix}")
    assert listed(stored, "event", "edges") == listed(stored, "edge", "net")
    assert listed(stored, "event", "events") == listed(stored, "event", "net")


def test_a_snapshot_as_graphml(stored):
    run("export", "net", "--at", "0.5", "-o", "g.graphml")
    graph = nx.read_graphml("g.graphml")
    name = nx.get_node_attributes(graph, "name")
    found = {(frozenset((name[u], name[v])), time) for u, v, time in graph.edges(data="time")}
    early = [edge for edge in listed(stored, "edge", "net") if edge[2] == "0.5"]
    assert found == {(frozenset((u, v)), 0.5) for u, v, _ in early}


@pytest.mark.parametrize("suffix", ["csv", "parquet"])
def test_a_view_keeps_its_counts_exact(stored, suffix):
    stored.load(list(combinations(range(150), 2)), "complete").clique_counts()
    stored["net"].analyze()
    run("export", "complete", "--view", "clique_growth", "-o", f"counts.{suffix}")
    read = {"csv": lambda path: pd.read_csv(path, dtype=str), "parquet": pd.read_parquet}[suffix]
    assert read(f"counts.{suffix}").count_exact.tolist() == [
        str(math.comb(150, k)) for k in range(2, 151)
    ]


def test_text_stays_text_in_spreadsheets_and_terminals(stored, folder):
    run("export", "net", "-o", "edges.csv")
    query = "select name from nodes union all select chr(27) || '[2J'"
    for text in ((folder / "edges.csv").read_text(), run("sql", query, "--format", "csv").stdout):
        cells = set(text.replace("\n", ",").replace('"', "").split(","))
        assert {"'=1+1", "'@ann", "-1"} <= cells
        assert not {"=1+1", "@ann"} & cells
    shown = run("sql", query).stdout
    assert "[red]" in shown
    assert "\\x1b[2J" in shown


def test_a_failed_export_keeps_the_old_file(stored, folder):
    (folder / "old.csv").write_text("old")
    run("export", "--view", "missing", "-o", "old.csv", ok=False)
    assert "the database itself" in run("export", "net", "-o", "cliquedb.duckdb", ok=False).stderr
    assert (folder / "old.csv").read_text() == "old"
    assert len(list(folder.iterdir())) == 2
