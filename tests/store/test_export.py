import math
from dataclasses import replace
from fractions import Fraction
from itertools import combinations

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from helpers import run
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

import cliquedb
from cliquedb.errors import ParameterError
from cliquedb.events import Events, Origin
from cliquedb.readers import read
from cliquedb.store import export
from cliquedb.times import DAY, SECOND, Clock

NAMES = ["007", "7", "NA", "#tag", 'say "hi", ok', "=1+1", "'=2", "@ann", "-1", "[red]", "<b>é"]


@pytest.fixture
def stored(folder):
    rows = [(u, v, 2.5 - (at % 3)) for at, (u, v) in enumerate(combinations(NAMES, 2))]
    with cliquedb.connect("cliquedb.duckdb") as db:
        db.load([*rows, ("7", "007", 9), ("NA", "NA", 0)], "net", columns="1,2,3")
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


AWKWARD = [
    *("% x", "# y", "#", "//", "a\rb", "a\nb", "a\r\nb", "a,\nb", " a", "a ", "a", "A", "\ufeffa"),
    *(
        "é",
        "e\u0301",
        "source",
        "target",
        "1",
        "2",
        "3",
        "4",
        "5",
        "1.0",
        "1e+05",
        "1.2E+11",
        "-1\n",
    ),
    *("-1", "NA", "#N/A", "a;A", "a\tb", "'a", "'", '"', "2020-01-01", "a\0", "\x1b", "&<", " "),
]
NODES = st.sampled_from(AWKWARD + NAMES) | st.text(min_size=1, max_size=3)
TICKS = [
    st.integers(-9, 9),
    st.integers(1_600_000_000, 1_600_000_009),
    st.integers(-(10**9), 10**9),
    st.integers(10**17, 10**17 + 9),
    st.integers(-(10**37), 10**37) | st.integers(0, 9),
]
UNITS = st.sampled_from([(None, False), (SECOND, True), (SECOND, False), (1, True), (DAY, False)])
VALUES = [st.integers(-(2**63) + 2**60, 2**59), st.floats(-1e9, 1e9), NODES.map("x{}".format)]


def integers(values):
    return np.array(values, np.int64 if all(abs(v) < 2**63 for v in values) else object)


def some(draw, values, count):
    """A column with gaps, whose first value is there."""
    column = draw(st.lists(values, min_size=count, max_size=count))
    gaps = [False] + [draw(st.booleans()) for _ in column[1:]]
    return np.ma.masked_array(
        np.array(column, object if isinstance(column[0], str) else None), gaps
    )


@st.composite
def networks(draw):
    names = draw(st.lists(NODES, min_size=2, max_size=6, unique=True))
    node = st.integers(0, len(names) - 1)
    pairs = np.array([(0, 1), *draw(st.lists(st.tuples(node, node), max_size=5))], np.uint32)
    clock = draw(st.none() | st.builds(lambda d, u: Clock(d, *u), st.integers(0, 18), UNITS))
    tick = draw(st.sampled_from(TICKS)) if clock else st.just(0)
    ticks = integers([draw(tick) for _ in pairs])
    alone = np.setdiff1d(np.arange(len(names), dtype=np.uint32), pairs[pairs[:, 0] != pairs[:, 1]])
    more = {"listed_nodes": alone, "listed_ticks": integers([draw(tick) for _ in alone])}
    if clock and draw(st.booleans()):
        ends = integers([max(start, draw(tick)) for start in ticks.tolist()])
        more["ends"] = np.ma.masked_array(ends, [draw(st.booleans()) for _ in ends])
    for owner, count in (("attributes", len(pairs)), ("node_attributes", len(names))):
        if draw(st.integers(0, 2)) == 0:
            name = draw(st.sampled_from(["date", "weight", 'a "b"']))
            more[owner] = {name: some(draw, draw(st.sampled_from(VALUES)), count)}
    return Events(np.array(names, object), pairs, ticks, clock, Origin("drawn"), **more)


def meaning(events, graph):
    """What a file must keep. GraphML has no direction, and no spells."""
    clock, names = events.clock, events.names

    def exact(ticks):
        scale = 10 ** (clock.decimals if clock else 0)
        return [tick and Fraction(tick, scale) for tick in ticks.tolist()]

    return {
        "unit": clock and (clock.unit_nanoseconds, clock.dated),
        "pairs": list(map(set if graph else list, names[events.pairs].tolist())),
        "times": exact(events.ticks),
        "ends": graph or exact(events.ticks if events.ends is None else events.ends),
        "alone": dict(zip(names[events.listed_nodes], exact(events.listed_ticks), strict=True)),
        "of events": {name: column.tolist() for name, column in events.attributes.items()},
        "of nodes": {
            name: dict(zip(names, column.tolist(), strict=True))
            for name, column in events.node_attributes.items()
        },
    }


def one_edge(names, tick, clock):
    pair = np.array([[0, 1]], np.uint32)
    return Events(np.array(names, object), pair, integers([tick]), clock, Origin("given"))


@pytest.mark.parametrize("suffix", ["csv", "tsv.gz", "parquet", "graphml"])
@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
@example(events=one_edge(["% x", "a\rb"], 86_400, Clock(0, SECOND, True)))
@example(events=one_edge(["1", "2"], 1_600_000_000, Clock()))
@example(events=one_edge(["1", "2"], 16_000_000_000_000_001, Clock(7, SECOND, True)))
@example(events=replace(one_edge(["1", "2"], 0, None), attributes={"w": np.array(["a\0"], object)}))
@example(events=replace(one_edge(["1", "2"], 0, None), attributes={"w": np.array(["a "], object)}))
@example(
    events=replace(
        one_edge(["1", "2"], 0, None),
        node_attributes={"w": np.ma.masked_array([0.0, 0.0], [False, True])},
    )
)
@given(events=networks())
def test_what_is_written_reads_back_or_is_refused(tmp_path, empty, suffix, events):
    path, graph = tmp_path / f"network.{suffix}", suffix == "graphml"
    texts = [
        *events.names,
        *map(str, [*events.attributes.values(), *events.node_attributes.values()]),
    ]
    try:
        export.write(empty.store, events, path, False)
    except ParameterError:
        assert suffix != "parquet" and ("\\x" in repr(texts) or "\\uff" in repr(texts))
        return
    assert meaning(read(path), graph) == meaning(events, graph)
    if graph and events.clock:
        found = [Fraction(str(time)) for *_, time in nx.read_graphml(path).edges(data="time")]
        assert sorted(found) == sorted(meaning(events, graph)["times"])


@pytest.fixture(scope="module")
def empty():
    with cliquedb.connect() as db:
        yield db


def test_a_plain_network_has_three_columns(empty, tmp_path):
    empty.load([(1, 2, 1_600_000_000), (2, 3, 1_600_000_001)], "plain").export(tmp_path / "e.csv")
    assert (
        tmp_path / "e.csv"
    ).read_text() == "source,target,time\n1,2,1600000000\n2,3,1600000001\n"


def test_a_repeat_past_64_bits_goes_to_parquet(empty, tmp_path):
    network = empty.load([("a", "b", 1), ("a", "b", 10**30)], "wide")
    network.export(tmp_path / "e.parquet", events=True)
    assert read(tmp_path / "e.parquet").ticks.tolist() == [1, 10**30]


@pytest.mark.parametrize("model", [["copying", "--set", "p=0.5"], ["gnp", "--set", "p=0.01"]])
def test_generated_networks_and_their_files_agree(folder, model):
    options = [*model, "--nodes", "40", "--seed", "1", "--keep-isolated"]
    run("generate", *options, "--name", "made", "-o", "made.csv")
    run("export", "made", "-o", "exported.parquet")
    with cliquedb.connect("cliquedb.duckdb") as db:
        for file in ("made.csv", "exported.parquet"):
            network = db.load(file, "again", replace=True)
            assert (network.nodes, network.kind) == (40, db["made"].kind)
            assert listed(db, "edge", "again") == listed(db, "edge", "made")
