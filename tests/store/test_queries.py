"""A user's query changes nothing, and what goes wrong in it gets a message."""

import signal
import subprocess
import sys

import duckdb
import pytest
from helpers import run

import cliquedb
from cliquedb.errors import QueryError

TRIANGLE = [("a", "b", 1), ("b", "c", 2), ("c", "a", 3)]
COPY = "with a as (copy (select 1) to ''{}'' (format csv, use_tmp_file false)) from a"
WRITERS = [
    "from enable_logging(storage='file', storage_path='keep.csv')",
    "from enable_logging(storage='stdout')",
    "from enable_profiling(save_location='keep.csv', format='no_output')",
    f"from json_execute_serialized_sql(json_serialize_sql('{COPY.format('keep.csv')}'))",
    "explain analyze " + COPY.format("keep.csv").replace("''", "'"),
    *(
        COPY.format(name).replace("''", "'")
        for name in ["keep.csv", "new.csv", "net.duckdb"]
        + [f"net.duckdb.wal{more}" for more in ("", ".checkpoint", ".recovery")]
    ),
]


@pytest.mark.parametrize("kind", ["file", "memory", "no file yet", "held by the user"])
def test_a_query_writes_no_file_and_spoils_nothing(folder, capfd, kind):
    db = cliquedb.connect(None if kind == "memory" else "net.duckdb")
    if kind != "no file yet":
        db.load(TRIANGLE, "first")
    (folder / "keep.csv").write_text("mine\n")
    before = {path: path.read_bytes() for path in folder.iterdir()}
    with duckdb.connect("net.duckdb" if kind == "held by the user" else ":memory:"):
        for query in WRITERS:
            with pytest.raises(QueryError):
                db.rows(query)
        assert db.rows("select count(*) from edges").rows == [(0 if kind == "no file yet" else 3,)]
    assert {path: path.read_bytes() for path in folder.iterdir()} == before
    assert capfd.readouterr() == ("", "")

    db.analyze(TRIANGLE, "net")
    db["net"].export("edges.csv")
    assert (folder / "edges.csv").read_text().splitlines()[1] == "a,b,1"
    assert db.rows("select count from clique_growth where k = ?", [3]).rows == [(1,)]


def test_reading_a_file_is_refused_with_the_way_to_do_it(folder):
    (folder / "other.csv").write_text("a\n1\n")
    assert "client of your own" in run("sql", "from 'other.csv'", ok=False).stderr


@pytest.mark.parametrize("value", ["interval '999999999 months'", "[interval '9999999 years']"])
def test_a_value_that_python_cannot_hold(db, folder, value):
    assert "::varchar" in run("sql", f"select {value}", ok=False).stderr
    with pytest.raises(QueryError):
        db.sql(f"select {value}")


@pytest.mark.parametrize("output", ["table", "csv", "json"])
def test_every_type_can_be_printed(folder, output):
    assert "goo" in run("sql", "from test_all_types()", "--format", output).stdout


@pytest.mark.skipif(sys.platform == "win32", reason="sends a signal")
@pytest.mark.parametrize(("number", "status"), [(signal.SIGINT, 130), (signal.SIGTERM, -15)])
def test_a_signal_stops_a_query(folder, number, status):
    script = f"""
import os, cliquedb.cli
from cliquedb.store import queries
def wait(futures, timeout, waiting=queries.wait):
    found = waiting(futures, timeout)
    os.kill(os.getpid(), {number:d})
    return found
queries.wait = wait
cliquedb.cli.main()
"""
    command = [
        sys.executable,
        "-c",
        script,
        "sql",
        "select max(hash(range)) from range(1::bigint << 50)",
    ]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stderr.split(".")[0]) == (status, "Interrupted")
