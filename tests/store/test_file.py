import json
import os
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import duckdb
import pytest
from helpers import released_database, run, run_csv, start

import cliquedb
from cliquedb.errors import StoreError
from cliquedb.store import empty, schema

TRIANGLE = [("a", "b", 1.5), ("b", "c", 2), ("c", "a", 3)]


@pytest.fixture
def stored(folder):
    with cliquedb.connect("cliquedb.duckdb") as db:
        db.load(TRIANGLE, "net").analyze()
        yield db


@contextmanager
def held_by_another_process(read_only):
    script = f"import duckdb; c = duckdb.connect('cliquedb.duckdb', {read_only}); print(); input()"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-uc", script], **pipes) as holder:
        holder.stdout.readline()
        yield holder
        holder.communicate(b"\n")


def test_views_work_from_a_plain_client_and_have_comments(stored):
    with duckdb.connect() as client:
        client.execute("attach 'cliquedb.duckdb' as other (read_only)")
        views = client.execute(
            "select schema_name || '.' || view_name, comment from duckdb_views() where not internal"
        )
        for name, comment in views.fetchall():
            assert comment
            client.execute(f"from other.{name}").df()
        assert client.execute("select time_exact from other.clique_growth").fetchone() == ("3",)
        query = "select tags['storage_version'] from duckdb_databases() where database_name='other'"
        assert client.execute(query).fetchone() == ("v1.4.0+",)


@pytest.mark.parametrize("path", ["cliquedb.duckdb", "migrated.duckdb"])
def test_views_work_in_the_oldest_supported_client(stored, folder, path):
    client = os.environ.get("CLIQUEDB_OLDEST_DUCKDB")
    if not client:
        pytest.skip("set CLIQUEDB_OLDEST_DUCKDB to a folder that has DuckDB 1.4 installed")
    (folder / "migrated.duckdb").write_bytes(released_database())
    cliquedb.connect(path).analyze(TRIANGLE, "net")
    script = f"""
import duckdb
assert duckdb.__version__.startswith("1.4.")
client = duckdb.connect("{path}", read_only=True)
query = "select schema_name || '.' || view_name from duckdb_views() where not internal"
for (view,) in client.sql(query).fetchall():
    client.sql("from " + view).df()
query = "select time_exact, count_exact from clique_growth where k = 3 and network = 'net'"
print(client.sql(query).fetchall())
"""
    environment = os.environ | {"PYTHONPATH": client}
    read = subprocess.run([sys.executable, "-c", script], env=environment, capture_output=True)
    assert read.stdout.strip() == b"[('3', '1')]", read.stderr


def test_the_file_is_free_between_calls(stored):
    with held_by_another_process(read_only=False):
        pass
    with duckdb.connect("cliquedb.duckdb") as own:
        stored.load(TRIANGLE, "second")
        assert len(stored.list()) == len(own.sql("from network_summary").fetchall()) == 2


def test_one_database_s_threads_and_contents_do_not_reach_the_next(stored):
    query = "select current_setting('threads'), count(*) from networks"
    usual = stored.rows(query).rows
    assert cliquedb.connect("cliquedb.duckdb", threads=7).rows(query).rows == [(7, 1)]
    assert stored.rows(query).rows == usual
    other = cliquedb.connect("other.duckdb")
    other.load(TRIANGLE, "first"), other.load(TRIANGLE, "second")
    assert (list(stored), list(other)) == (["net"], ["first", "second"])


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_forked_worker_can_use_its_parent_s_database(stored):
    script = """
import multiprocessing, cliquedb
db = cliquedb.connect("cliquedb.duckdb", threads=3)
def edges(name):
    return db[name].edges
with multiprocessing.get_context("fork").Pool(2) as pool:
    print(pool.map(edges, ["net"] * 4), edges("net"))
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=60)
    assert done.stdout.strip() == b"[3, 3, 3, 3] 3", done.stderr


def test_a_lock_that_stays_names_its_holder(stored, monkeypatch):
    monkeypatch.setenv("CLIQUEDB_LOCK_WAIT", "0.1")
    with held_by_another_process(read_only=False) as holder:
        assert f"PID {holder.pid}" in run("list", ok=False).stderr
    with held_by_another_process(read_only=True) as holder:
        run("list")
        assert f"PID {holder.pid}" in run("drop", "net", ok=False).stderr
    own = duckdb.connect("cliquedb.duckdb", read_only=True)
    with own, pytest.raises(StoreError, match=f"PID {os.getpid()}"):
        stored.drop("net")


def test_processes_and_threads_can_create_and_share_one_file(folder):
    processes = [start("analyze", cliquedb.sample_path(), "--name", f"p{n}") for n in range(3)]

    def work(name):
        return cliquedb.connect("cliquedb.duckdb").analyze(TRIANGLE, name)

    with ThreadPoolExecutor(3) as pool:
        list(pool.map(work, ["t0", "t1", "t2"]))
    for process in processes:
        assert process.communicate() and process.returncode == 0
    rows = run_csv("sql", "select distinct network from clique_growth order by 1")
    assert [row["network"] for row in rows] == ["p0", "p1", "p2", "t0", "t1", "t2"]


@pytest.mark.parametrize(
    "query",
    [
        "delete from edges",
        "drop view clique_growth",
        "create table mine as select 1",
        "select 1; delete from edges",
        "commit; delete from edges",
        "explain analyze delete from edges",
        "with gone as (delete from edges returning *) from gone",
        "copy (select 1) to 'cliquedb.duckdb'",
        "explain analyze copy (select 1) to 'cliquedb.duckdb'",
        "attach 'new.duckdb'",
        "select nextval('run_ids')",
    ],
)
def test_sql_cannot_change_the_database(stored, folder, query):
    before = (folder / "cliquedb.duckdb").read_bytes()
    run("sql", query, ok=False)
    assert [path.read_bytes() for path in folder.iterdir()] == [before]
    with cliquedb.connect() as memory:
        memory.load(TRIANGLE)
        with pytest.raises(cliquedb.CliqueDBError):
            memory.sql(query)
        assert len(memory.sql("from edges")) == 3


@pytest.mark.parametrize(
    "query",
    [
        "describe clique_growth",
        "show tables",
        "summarize edges",
        "explain from edges",
        "pivot (select k, count from clique_growth) on k using sum(count);",
        "select now(), 1 as a, 2 as a, [1], {'a': 1.5}, 'inf'::double, null -- a comment",
    ],
)
def test_sql_answers_every_kind_of_query(stored, query):
    assert run("sql", query).stdout
    assert len(json.loads(run("sql", query, "--format", "json").stdout)) == len(stored.sql(query))


def test_wide_integers_stay_exact(stored):
    query = "select 170141183460469231731687303715884105727 as a, sum(edges) as b from networks"
    assert stored.sql(query).iloc[0].tolist() == [2**127 - 1, 3]
    assert json.loads(run("sql", query, "--format", "json").stdout) == [{"a": 2**127 - 1, "b": 3}]


def make_foreign(path):
    with duckdb.connect(path) as connection:
        connection.execute("create table networks as select 1")


def make_newer(path):
    cliquedb.connect(path).load(TRIANGLE)
    with duckdb.connect(path) as connection:
        connection.execute("update cliquedb_format set version = version + 1")


def make_sqlite(path):
    connection = sqlite3.connect(path)
    connection.execute("create table t (a)")
    connection.close()


@pytest.mark.parametrize(
    ("name", "make", "message"),
    [
        ("theirs.duckdb", make_foreign, "another program's"),
        ("newer.duckdb", make_newer, "Upgrade cliquedb"),
        ("theirs.sqlite", make_sqlite, "cannot use"),
        ("edges.csv", lambda path: path.write_text("a,b\n1,2\n"), "cannot use"),
    ],
)
def test_a_file_that_is_not_ours_is_refused_untouched(folder, name, make, message):
    make(folder / name)
    before = (folder / name).read_bytes()
    for command in (["list"], ["load", cliquedb.sample_path()]):
        assert message in run(*command, "--db", name, ok=False).stderr
    assert [path.read_bytes() for path in folder.iterdir()] == [before]


@pytest.mark.parametrize("name", ["a b's [1].duckdb", "é?x=1.db", "md:study", "empty"])
def test_any_file_name_will_do(folder, name):
    (folder / "empty").touch()
    cliquedb.connect(name).load(TRIANGLE, "net")
    assert list(cliquedb.connect(folder / name)) == ["net"]
    assert {path.name for path in folder.iterdir()} == {name, "empty"}


def test_the_empty_database_is_up_to_date(folder):
    empty.write(folder / "empty.duckdb")
    with duckdb.connect("empty.duckdb", read_only=True) as shipped:
        assert schema.is_current(shipped, "it"), "run: make empty-database"
        columns = "select schema_name, table_name, column_name, data_type from duckdb_columns()"
        columns += " where not internal order by all"
        assert shipped.sql(columns).fetchall() == cliquedb.connect().rows(columns).rows


def test_an_older_file_is_migrated_whole_or_not_at_all(stored, monkeypatch):
    released = schema.migrations()
    added = "alter table networks add column note varchar default 'new';"
    monkeypatch.setattr(schema, "migrations", lambda: [*released, added, "select error('broken');"])
    with pytest.raises(duckdb.Error, match="broken"):
        cliquedb.connect("cliquedb.duckdb")
    assert stored.rows("select version from cliquedb_format").rows == [(len(released),)]

    monkeypatch.setattr(schema, "migrations", lambda: [*released, added])
    db = cliquedb.connect("cliquedb.duckdb")
    assert db.rows("select version, note from cliquedb_format, networks").rows == [
        (len(released) + 1, "new")
    ]
    assert db["net"].clique_counts()["count"].tolist() == [3, 1]
