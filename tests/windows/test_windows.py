"""Sliding windows against brute force, the worked values and the calendar."""

import json
from collections import Counter
from datetime import timedelta
from fractions import Fraction

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from helpers import run, run_csv
from hypothesis import given, settings
from hypothesis import strategies as st
from matplotlib import pyplot

import cliquedb
from cliquedb.errors import LimitError, ParameterError, StoreError

ROWS = "a b 1\nb c 2\nc a 3\nb a 3\nc d 9\nd d 9\nd a 10\na c 11\n"
halves = st.integers(1, 24).map(lambda number: Fraction(number, 2))
events = st.lists(
    st.tuples(
        st.integers(0, 5), st.integers(0, 5), st.integers(-3, 25), st.sampled_from([0, 0, 1, 7])
    ),
    min_size=1,
    max_size=40,
)


@pytest.fixture(scope="module")
def shared():
    with cliquedb.connect() as db:
        yield db


@pytest.fixture
def small(folder):
    (folder / "small.txt").write_text(ROWS)
    run("load", "small.txt")
    return cliquedb.connect("cliquedb.duckdb")["small"]


def sizes(pairs):
    graph = nx.Graph((u, v) for u, v in pairs if u != v)
    return dict(Counter(map(len, nx.enumerate_all_cliques(graph))))


def check(net, width, step, expected):
    """The stored counts and the snapshots both give these pairs' cliques."""
    found = net.analyze(window=width, every=step)
    summary, counts = found.clique_summary(), found.clique_counts()
    assert len(summary) == len(expected)
    for row, pairs in zip(summary.itertuples(), expected, strict=True):
        own = counts[counts.snapshot == row.snapshot]
        stored = dict(zip(own.k, own["count"], strict=True)) | ({1: row.nodes} if row.nodes else {})
        assert stored == sizes(pairs)
        assert row.empty == (not stored)
    windows = list(net.windows(width, step))
    for at in {0, len(windows) // 2, len(windows) - 1}:
        assert windows[at].count_cliques() == sizes(expected[at])
    return summary


@given(events, halves, halves, st.booleans(), st.sampled_from([0, 10**25]))
@settings(max_examples=15)
def test_each_window_equals_brute_force(shared, rows, width, step, spells, offset):
    rows = [(u, v, time + offset, time + offset + length * spells) for u, v, time, length in rows]
    frame = pd.DataFrame(rows, columns=["source", "target", "start", "end"]).astype(str)
    table = frame if spells else frame.drop(columns="end").rename(columns={"start": "time"})
    net = shared.load(table, name="net", replace=True, time_unit="none")
    start, last = min(row[2] for row in rows), max(max(row[2], row[3] - 1) for row in rows)
    starts = [start + at * step for at in range((last - start) // step + 1)]
    expected = [
        [(u, v) for u, v, since, until in rows if since < s + width and (since >= s or until > s)]
        for s in starts
    ]
    summary = check(net, float(width), float(step), expected)
    assert list(map(Fraction, summary.start_time_exact)) == starts
    assert summary.partial.tolist() == [s + width > last for s in starts]


@given(events, st.integers(1, 15), st.integers(2, 15))
@settings(max_examples=10)
def test_windows_of_so_many_events(shared, rows, width, step):
    net = shared.load([row[:3] for row in rows], name="net", replace=True, columns="1,2,3")
    ordered = [row[:2] for row in sorted(rows, key=lambda row: row[2])]
    expected = [ordered[at : at + width] for at in range(0, len(rows), step)]
    summary = check(net, f"{width} events", f"{step} events", expected)
    assert summary.partial.tolist() == [len(pairs) < width for pairs in expected]


@pytest.mark.parametrize(
    ("file", "width", "step", "expected"),
    [
        ("CollegeMsg", "28 days", "7 days", (28, "2004-04-15", 59_300, 29_134, 501, 7)),
        (
            "sx-mathoverflow",
            "365 days",
            "30 days",
            (79, "2009-09-29", 2_394_610, 5_759_777, 43_862_139, 22),
        ),
    ],
)
def test_the_worked_values(db, reference, file, width, step, expected):
    net = db.analyze(reference / "temporal" / f"{file}.txt.gz", window=width, every=step).network
    query = """
        select (select count(*) from window_summary), min(start_timestamp)::date::varchar,
            sum(count) filter (k = 2), sum(count) filter (k = 3), sum(count) filter (k = 5), max(k)
        from window_cliques
    """
    assert db.rows(query).rows == [expected]
    if file == "CollegeMsg":
        counts = net.window("2004-04-29", "2004-05-27").count_cliques(4)
        assert counts == {1: 1345, 2: 8391, 3: 7049, 4: 1885}


@pytest.mark.parametrize(
    ("width", "step", "starts", "first_end"),
    [
        ("1 month", None, ["01-01 00:00", "02-01 00:00", "03-01 00:00"], "02-01 00:00"),
        ("1 month", "3 weeks", ["01-31 00:00", "02-21 00:00"], "02-29 00:00"),
        ("1 year", None, ["01-01 00:00"], "01-01 00:00"),
        ("500 hours", None, ["01-31 10:00", "02-21 06:00"], "02-21 06:00"),
        (timedelta(days=20), None, ["01-31 00:00", "02-20 00:00"], "02-20 00:00"),
    ],
)
def test_windows_follow_the_calendar(shared, width, step, starts, first_end):
    rows = [("a", "b", "2020-01-31 10:20"), ("b", "c", "2020-03-01 00:00")]
    found = shared.load(rows, name="dated").analyze(window=width, every=step).clique_summary()
    assert found.start_timestamp.dt.strftime("%m-%d %H:%M").tolist() == starts
    assert f"{found.end_timestamp[0]:%m-%d %H:%M}" == first_end


def test_a_window_is_a_snapshot(small):
    window = small.window(3, 11)
    assert (window.nodes, window.edges, window.start, window.time) == (4, 4, 3, 11)
    edges = [("c", "a", 3), ("b", "a", 3), ("c", "d", 9), ("d", "a", 10)]
    assert list(window.to_frame()[["source", "target", "time"]].itertuples(False)) == edges
    graph = window.to_igraph()
    assert (graph.vs["name"], graph.es["time"]) == (list("cabd"), [3, 3, 9, 10])
    assert sorted(window.largest_clique()) == list("acd")
    assert cliquedb.estimate_cliques(window)["count"].tolist() == [4, 4, 1]
    assert window.path("b", "c") == list("bac") and window.path("b", "c", directed=True) is None
    assert small.window(3).path("b", "c", directed=True) == list("bac")
    assert window.describe().node_clustering().set_index("node").triangles.to_dict() == dict(
        zip("cabd", [1, 1, 0, 1], strict=True)
    )
    window.export("window.csv")
    assert cliquedb.count_cliques("window.csv") == window.count_cliques()
    with pytest.raises(ParameterError, match="no edge in this window"):
        small.window(9).path("a", "b")
    empty = small.window(4, 9)
    assert (empty.count_cliques(), empty.to_igraph().vcount(), len(empty.to_frame())) == ({}, 0, 0)
    assert "from 4 to 9" in repr(empty.describe()) and "from 4 to 9" in empty._repr_html_()
    run("drop", "small")
    with pytest.raises(StoreError, match="changed"):
        window.count_cliques()


def test_windows_never_displace_the_cumulative_results(small):
    def cumulative():
        views = ("clique_growth", "scaling_exponents", "network_properties", "node_clustering")
        return [run_csv("sql", f"from {view} order by all") for view in views]

    small.analyze(), small.describe()
    before = cumulative()
    small.analyze(window=[3, "4 events"]), small.describe(window=20), small.window().describe()
    assert "still show the earlier windows" in repr(small.analyze(window=3, max_k=2))
    assert cumulative() == before
    query = "select width, max(k) as k from window_cliques group by all order by all"
    assert [list(row.values()) for row in run_csv("sql", query)] == [["3", "3"], ["4 events", "3"]]
    assert len(run_csv("sql", "from window_properties")) == 2
    run("load", "small.txt", "--append", "--columns", "2,1,3")
    assert run_csv("sql", "from window_summary") == []


def test_the_commands(small):
    said = run("analyze", "small", "--window", 3).stdout
    assert "4 windows of 3" in said and "peak is the window from 1: 1 triangle" in said
    assert "empty" in said and "partial" in said and "N^" not in said
    rows = run_csv("analyze", "small", "--window", 3, "--estimate")
    assert [row["count"] for row in rows] == ["3", "1", "1", "2"]
    document = json.loads(run("analyze", "small", "--window", 9, "--format", "json").stdout)
    assert document["counts"][0]["end_time"] == "10"
    described = run_csv("describe", "small", "--window", 6, "--every", 4)
    assert [(row["start_time"], row["edges"]) for row in described] == [
        ("1.0", "3"),
        ("5.0", "2"),
        ("9.0", "3"),
    ]
    assert "3 windows" in run("describe", "small", "--window", 6, "--every", 4).stdout
    assert run_csv("describe", "small", "--from", 9)[0]["triangles"] == "1"
    assert run_csv("count", "small", "--to", 3)[-1] == {"k": "2", "count": "2"}
    assert "Distance 2" in run("path", "small", "a", "c", "--from", 9, "--to", 11).stdout
    run("export", "small", "--from", 10, "-o", "late.csv")
    assert len(pd.read_csv("late.csv")) == 2


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("analyze small --window 0", "positive"),
        ("analyze small --window soon", "not a length of time"),
        ("analyze small --window 7days", "have no unit"),
        ("analyze small --window 5events --every 2", "both in events"),
        ("analyze small --window 3 --growth 2", "does not go with --window"),
        ("analyze small.txt --name new --window 1 --every 1e-9", "limit is 500,000"),
        ("describe small --window 1 --every 0.0005", "10,000"),
        ("describe small --from 5 --to 5", "must end after"),
        ("count small.txt --from 2", "stored network"),
        ("compare small --every 3", "step of --window"),
        ("compare small --window 3 --against gnm", "shuffled times alone"),
    ],
)
def test_mistakes_are_explained_and_store_nothing(small, arguments, message):
    assert message in run(*arguments.split(), ok=False).stderr
    assert small.runs().kind.tolist() == ["load"] and len(run_csv("list")) == 1


def test_a_static_network_has_no_windows(shared):
    with pytest.raises(ParameterError, match="no times"):
        shared.load([("a", "b")], name="still").window(1, 2)


def test_cliques_against_edges(db):
    net = db.load(cliquedb.sample_path())
    for found in (net.analyze(), net.analyze(window="60 days", every="10 days")):
        counts = found.clique_counts().query("k == 3")
        counts = counts[~counts.partial] if "partial" in counts else counts
        slope = np.polyfit(np.log(counts.edges), np.log(counts["count"]), 1)[0]
        assert found.edge_exponents().exponent[0] == pytest.approx(slope)
    assert db.sql("from edge_exponents where k = 3").width.fillna("").tolist() == ["", "60 days"]


def test_meetings_are_simultaneous_and_random_contacts_are_not(db):
    rng = np.random.default_rng(1)
    groups = [rng.choice(60, 4, replace=False) for _ in range(100)]
    rows = np.array([(u, v, at) for at, g in enumerate(groups) for u in g for v in g if u < v])
    met = db.load(rows, name="meetings").compare(window=5, seed=1)
    assert "more often than by chance" in repr(met)
    table = met.table()
    counted = db["meetings"].analyze(window=5).clique_counts().set_index(["snapshot", "k"])["count"]
    assert table[table.observed > 0].set_index(["snapshot", "k"]).observed.equals(counted * 1.0)
    rows[:, :2] = rng.permutation(rows[:, :2])
    assert "no more simultaneous" in repr(db.load(rows, name="random").compare(window=20, seed=1))
    assert "too few" in repr(db["meetings"].compare(window=5, replicates=3))
    with pytest.raises(LimitError, match="counts"):
        db["meetings"].compare(window=1, every=0.001, replicates=1000)


def test_figures_run_along_dates(db):
    net = db.load(cliquedb.sample_path())
    net.mechanisms()
    assert net.plot("sizes-in-time").get_title("left") == net.name
    counts = net.analyze(window="90 days").clique_counts().query("k == 3")
    net.compare(window="90 days", replicates=3, seed=1)
    [line] = [each for each in net.plot("window-cliques").lines if each.get_gid() == "k=3"]
    days = (counts.start_timestamp - pd.Timestamp(0)).dt.days
    assert line.get_xydata() == pytest.approx(np.column_stack([days, counts.log10_count]))
    for figure in ("clique-growth", "mean-clique-size", "attachment-growth", "link-distance"):
        assert net.plot(figure, x="time").get_xlabel() == "Date (UTC)"
    assert net.plot("clique-growth", x="edges").lines[0].get_xdata()[-1] == net.edges
    assert "windows of 90 days" in net.plot("sizes-in-time").get_title("left")
    pyplot.close("all")


def test_shuffling_claims_nothing_where_it_changes_the_edges_or_no_window(db):
    rng = np.random.default_rng(2)
    bursts = [
        (u, v, at) for at in range(400) for u, v in [rng.choice(30, 2, False)] for _ in range(5)
    ]
    net = db.load(np.array(bursts), name="bursts")
    said = " ".join(repr(net.compare(window=40, seed=1)).split())
    assert "cannot say" in said and "times the edges" in said
    assert "changes no window" in repr(net.compare(window=1000, seed=1))


def test_a_year_is_never_taken_for_seconds(db):
    net = db.load(cliquedb.sample_path())
    for cut in (net.at, net.window, lambda end: net.window(None, end)):
        with pytest.raises(ParameterError, match="write 2021-01-01"):
            cut(2021)
    with pytest.raises(ParameterError, match="write 2020-06-15"):
        net.analyze(at_times=["20200615"])
    assert db.load([("a", "b", 1999), ("b", "c", 2005)], "years").at(2000).edges == 1


def test_a_width_is_one_however_it_is_spelled(db):
    net = db.load(cliquedb.sample_path())
    net.analyze(window=["90d", "90 Days", timedelta(90)])
    assert db.sql("select distinct width from window_cliques").width.tolist() == ["90 days"]
    late = db.load([("a", "b", "2020-09-01"), ("b", "c", "2021-02-01")], "late")
    assert "opens before the first event" in repr(late.analyze(window="1 year"))
    assert "opens before" not in repr(late.analyze(window="1 month"))


def test_the_nodes_of_a_window_are_ranked_in_a_file(small):
    assert {row["node"] for row in run_csv("nodes", "small", "--from", 9)} == set("acd")
    query = "select node from node_cliques where k = 3 order by node"
    assert [row["node"] for row in run_csv("sql", query)] == list("acd")
    assert "no edge then" in run("count", "small", "--from", 4, "--to", 9).stderr
