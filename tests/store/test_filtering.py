"""Conditions on a source's rows, stored attributes, and networks filtered from others."""

import pandas as pd
import pytest
from helpers import run, run_csv

import cliquedb
from cliquedb.errors import InputError, ParameterError

MAIL = pd.DataFrame(
    [
        ("ann", "bob", "2020-01-05", 2, "work"),
        ("bob", "ann", "2020-01-01", -1, "home"),
        ("bob", "cy", "2020-02-01", 5, "work"),
        ("cy", "ann", "2020-03-01", None, "home"),
        ("cy", "dee", "2020-04-01", 0.5, "work"),
    ],
    columns=["from", "to", "date", "rating", "layer"],
)
PEOPLE = pd.DataFrame(
    {"who": ["ann", "bob", "cy", "zed"], "team": list("rrbb"), "age": [30, 41, 25, 9]}
)


@pytest.fixture(scope="module")
def db():
    with cliquedb.connect() as database:
        database.load(MAIL, "mail", keep="rating,layer", node_attributes=PEOPLE)
        yield database


def events(db, name):
    query = "select source[1] || target[1] from network_events where network = ? order by event"
    return " ".join(pair for (pair,) in db.rows(query, [name]).rows)


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"where": "rating > 0"}, "ab bc cd"),
        ({"where": "layer = 'home' or rating is null"}, "ba ca"),
        ({"where": "time < '2020-02-01'"}, "ab ba"),
        ({"where": "source = 'cy' and month(time) > 3"}, "cd"),
        ({"min_events": 2}, "ab"),
    ],
)
def test_filtering_on_the_way_in_and_later_agree(db, tmp_path, options, expected):
    MAIL.to_csv(tmp_path / "mail.csv", index=False, sep=";", decimal=",")
    for source in (MAIL, tmp_path / "mail.csv"):
        db.load(source, "loaded", replace=True, **options)
        assert events(db, "loaded") == expected
    db["mail"].filter(name="filtered", replace=True, **options)
    assert events(db, "filtered") == expected


@pytest.mark.parametrize(
    ("where", "expected"),
    [
        ("team = 'r'", "ab ba"),
        ("source_team <> target_team", "bc ca"),
        ("age < 40 and time > 1580000000", "ca"),
    ],
)
def test_filtering_by_the_nodes(db, where, expected):
    network = db["mail"].filter(where, name="filtered", replace=True)
    assert events(db, "filtered") == expected
    assert {name[0] for name in network.to_igraph().vs["name"]} == set(expected) - {" "}


def test_attributes_reach_views_graphs_and_exports(db, tmp_path):
    ratings = "from {0}_attributes where network = 'mail' and attribute = 'rating' order by {0}"
    assert db.sql(ratings.format("event")).number.tolist() == [2, -1, 5, 0.5]
    assert db.sql(ratings.format("edge")).number.tolist() == [-1, 5, 0.5]
    teams = "select node, value from node_attributes where network = 'mail' and attribute = 'team'"
    assert dict(db.rows(teams).rows) == {"ann": "r", "bob": "r", "cy": "b"}
    for suffix in ("csv", "parquet", "graphml"):
        db["mail"].export(tmp_path / f"mail.{suffix}")
        for network in (db["mail"], db.load(tmp_path / f"mail.{suffix}", "again", replace=True)):
            graph = network.to_igraph()
            assert graph.es["rating"] == [-1, 5, None, 0.5]
            assert graph.vs.find("bob")["age"] == 41 and graph.vs.find("dee")["team"] is None
    assert db["mail"].at(edges=1).to_networkx().edges["ann", "bob"]["layer"] == "home"


def test_spells_and_attributes_survive_appending_and_the_views(db):
    first = pd.DataFrame(
        {"u": ["a", "b"], "v": ["b", "c"], "start": [1, 2], "end": [3, None], "w": [1, 2]}
    )
    db.load(first, "spells", keep="w", time_unit="unix-days")
    more = pd.DataFrame({"u": ["c"], "v": ["d"], "t": [0.5], "w": ["x"]})
    db.load(more, "spells", keep="w", time_unit="unix-days", append=True)
    query = "select time, end_time, time_unit from network_events where network = ? order by event"
    expected = [(1, 3, "unix-days"), (2, float("inf"), "unix-days"), (0.5, None, "unix-days")]
    assert db.rows(query, ["spells"]).rows == expected
    assert db["spells"].to_igraph().es["w"] == ["x", "1", "2"]
    everything = db.sql("from network_events order by event desc")
    db.load(everything, "copy", where="network = 'spells'")
    assert db.rows(query, ["copy"]).rows == expected
    with pytest.raises(InputError, match="'network' has several values"):
        db.load(everything, "mixed")


def test_appended_names_are_matched_as_loaded_ones_are(db):
    db.load([("Zoë", "bob")], "names")
    with pytest.raises(InputError, match="ignore_case=True"):
        db.load([("Bob", "cy")], "names", append=True)
    db.load([("Bob", "cy"), ("Zoe\u0308", "cy")], "names", append=True, ignore_case=True)
    assert db["names"].count_cliques() == {1: 3, 2: 3, 3: 1}


@pytest.mark.parametrize(
    "where",
    [
        "exists (from read_text('{file}'))",
        "exists (from enable_logging(storage = 'file', storage_path = '{file}'))",
        "true; copy (select 1) to '{file}'",
        "exists (from networks)",
        "exists (from MAIL)",
    ],
)
def test_a_condition_reaches_only_its_rows(db, tmp_path, where):
    (file := tmp_path / "other.csv").write_text("kept")
    with pytest.raises(ParameterError, match="where="):
        db["mail"].filter(where.format(file=file), name="never")
    assert file.read_text() == "kept" and "never" not in db


def test_the_commands(folder):
    MAIL.to_csv("mail.csv", index=False)
    (folder / "people.tsv").write_text("name\tteam\nann\tr\nbob\tr\ncy\tb\n")
    said = run("load", "mail.csv", "--keep", "rating", "--node-attributes", "people.tsv").stderr
    assert "1 negative" in said and '--where "weight > 0"' in said
    [made] = run_csv("filter", "mail", "--where", "team = 'r' and rating > 0", "--name", "red")
    assert (made["edges"], made["filtered"]) == ("1", "4")
    assert (
        "The columns are"
        in run("filter", "mail", "--where", "layer = 1", "--name", "x", ok=False).stderr
    )
    assert "no row meets" in run("count", "mail.csv", "--where", "rating > 9", ok=False).stderr
    (folder / "papers.csv").write_text("Authors,Year\na;b;c,2001\nc;d,2002\n")
    summary = run("analyze", "papers.csv", "--member", "Authors", "--split", ";").stdout
    assert "largest group has 3" in summary


def test_worked_values(reference):
    ratings = reference / "temporal" / "soc-sign-bitcoinalpha.csv.gz"
    trust = cliquedb.count_cliques(ratings, where="column3 > 0")
    assert [trust[k] for k in (1, 2, 3, 10)] == [3683, 12972, 18219, 7]
    often = cliquedb.count_cliques(reference / "temporal" / "CollegeMsg.txt.gz", 3, min_events=3)
    assert list(often.values()) == [1203, 5839, 2220]
