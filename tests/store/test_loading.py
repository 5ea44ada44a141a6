import csv
from pathlib import Path

import pytest
from helpers import run, run_csv
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from oracles import first_contacts

import cliquedb
from cliquedb.errors import InputError, ParameterError, UnknownNetworkError
from cliquedb.store import schema

INPUTS = Path(__file__).parent.parent / "inputs"
CASES = list(csv.DictReader((INPUTS / "expected.csv").read_text().splitlines()))
TRIANGLE = [("a", "b", 1), ("b", "c", 2), ("c", "a", 3)]
ROWS = st.lists(
    st.tuples(st.sampled_from("abcdefg"), st.sampled_from("abcdefg"), st.integers(0, 9)),
    min_size=1,
    max_size=30,
)


def stored_edges(db, name):
    query = "select source, target, time from network_edges where network = ? order by edge"
    return db.rows(query, [name]).rows


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["file"])
def test_awkward_files_through_the_commands(folder, case):
    path = INPUTS / case["file"]
    if case["outcome"] != "read":
        run("analyze", path, ok=False)
        assert list(folder.iterdir()) == []
    if case["outcome"] == "refuse":
        return
    run("load", path)
    [found] = run_csv("list")
    assert (found["nodes"], found["edges"]) == (case["nodes"], case["edges"])
    for end in ("first", "last"):
        shown = found[f"{end}_edge_timestamp"], found[f"{end}_edge_time_exact"]
        assert any(case[f"{end}_edge_time"] in (text, text[:10]) for text in shown)
    counts = {row["k"]: row["count"] for row in run_csv("count", path)}
    assert counts.get("3", "0") == case["triangles"]


def test_every_row_is_accounted_for(folder):
    (folder / "g.txt").write_text("# note\n3 1 40\n1 2 10\n2 1 20\n9 9 5\n2 3\n1 3 35\n")
    summary = run("load", "g.txt", "--skip-bad-rows").stdout
    assert "Read 7 rows: 2 kept, 2 repeats, 1 loop, 1 comment, 1 bad." in summary


@settings(max_examples=15, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(first=ROWS, second=ROWS)
def test_appending_equals_loading_the_rows_together(db, first, second):
    name, given = f"net{len(list(db))}", {"columns": "1,2,3"}
    db.load(first, name, **given)
    assert stored_edges(db, name) == first_contacts(first)
    db.load(second, name, append=True, **given)
    together = first if second == first else first + second
    assert stored_edges(db, name) == first_contacts(together)
    events = "select source, target, time from network_events where network = ? order by event"
    assert db.rows(events, [name]).rows == together


def test_appending_clears_the_results_that_it_outdates(db):
    db.load(TRIANGLE, "other").analyze()
    network = db.load(TRIANGLE, "net")
    network.analyze()
    loaded = db.load([("a", "d", 0.5), ("a", "b", 9)], "net", append=True).loaded
    assert (loaded.kept, loaded.repeats) == (1, 1)
    assert set(db.sql("from clique_growth").network) == {"other"}
    assert stored_edges(db, "net") == [("a", "d", 0.5), *TRIANGLE]
    assert network.clique_counts()["count"].tolist() == [4, 1]
    assert network.runs().kind.tolist() == ["load", "analyze", "append", "analyze"]
    assert (
        db.load([("a", "d", 0.5), ("a", "b", 9)], "net", append=True).loaded.outcome == "unchanged"
    )


def test_appended_row_numbers_go_on_from_the_stored_ones(db):
    db.load([("a", "b"), ("b", "c")], "net", row_order=True)
    db.load([("c", "d"), ("d", "e")], "net", row_order=True, append=True)
    assert [source for source, _, _ in stored_edges(db, "net")] == list("abcd")


def test_rows_that_cannot_be_appended_change_nothing(db):
    db.load(TRIANGLE, "net")
    for rows in ([("a", "z")], [("a", "z", "2020-01-01")]):
        with pytest.raises((ParameterError, InputError), match="cannot be"):
            db.load(rows, "net", append=True)
    with pytest.raises(UnknownNetworkError, match="Did you mean 'net'"):
        db.load(TRIANGLE, "nett", append=True)
    assert stored_edges(db, "net") == TRIANGLE


def test_a_name_is_overwritten_only_on_request(db):
    db.load(TRIANGLE, "net").analyze()
    assert db.load(TRIANGLE, "net").loaded.outcome == "unchanged"
    with pytest.raises(ParameterError, match="replace=True"):
        db.load(TRIANGLE[:2], "net")
    assert len(db.sql("from clique_growth")) == 2
    assert db.load(TRIANGLE[:2], "net", replace=True).edges == 2
    assert len(db.sql("from clique_growth")) == 0


def test_dropping_removes_one_network_from_every_table(db):
    def sizes():
        return [db.rows(f"select count(*) from {table}").rows for table in schema.tables()]

    db.load(TRIANGLE, "kept").analyze()
    before = sizes()
    db.load(TRIANGLE[:2], "x'; drop table edges; --").analyze()
    with pytest.raises(UnknownNetworkError):
        db.drop("kept", "missing")
    db.drop("x'; drop table edges; --")
    assert sizes() == before
    assert list(db) == ["kept"]


def test_an_argument_that_is_a_file_and_another_network_is_refused(folder):
    (folder / "net").write_text("u v t\na b 1\n")
    run("analyze", "net")
    run("analyze", "net")
    (folder / "net").write_text("a b 1\nb c 2\n")
    assert "both a file and a different stored network" in run("analyze", "net", ok=False).stderr
    run("analyze", "./net", "--name", "second")


def test_runs_record_their_provenance(db, folder):
    (folder / "g.csv").write_text("t,a,b\n1,x,y\n")
    runs = db.analyze("g.csv", columns="a,b,t", growth=2).network.runs()
    assert runs.kind.tolist() == ["load", "analyze"]
    assert '"source": "g.csv"' in runs.parameters[0]
    assert '"growth": "2"' in runs.parameters[1]
    assert set(runs.version) == {cliquedb.__version__}
    assert runs.input_hash.nunique() == 1


@pytest.mark.parametrize(
    "arguments",
    [
        ["load", "missing.txt"],
        ["count", "missing.txt"],
        ["analyze", "missing.txt"],
        ["analyze", "g.txt", "--name", "new", "--at-nodes", "99"],
        ["analyze", "g.txt", "--name", "new", "--every", "30 days"],
        ["analyze", "g", "--growth", "fast"],
        ["analyze", "g", "--fit-nodes", "5"],
        ["analyze", "g", "--threads", "0"],
        ["analyze", "g", "--columns", "1,2,3"],
        ["analyze", "g", "--no-such-option"],
        ["load", "g.txt", "--name", ""],
        ["load", "g.txt", "--db", "no/such/folder.duckdb"],
        ["drop", "g", "missing"],
        ["export", "g", "-o", "g.unknown"],
        ["export", "g", "-o", "no/such/folder.csv"],
        ["export", "--view", "missing", "-o", "x.csv"],
        ["sql", "selec 1"],
        ["sql", "select * from missing"],
        ["sql", "select 'x'::integer"],
        ["sql", ""],
        ["no-such-command"],
    ],
    ids=" ".join,
)
def test_a_mistake_gets_a_short_message_and_changes_nothing(folder, arguments):
    def files():
        return {path: path.read_bytes() for path in folder.iterdir()}

    (folder / "g.txt").write_text("a b 1\nb c 2\n")
    for _ in ("without a database", "with one"):
        before = files()
        run(*arguments, ok=False)
        assert files() == before
        run("load", "g.txt")
