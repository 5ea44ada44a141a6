"""The database beside forked children, other clients and other users."""

import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import duckdb
import pytest
from helpers import released_database, run

import cliquedb
from cliquedb import cli
from cliquedb.errors import StoreError

TRIANGLE = [("a", "b", 1), ("b", "c", 2), ("c", "a", 3)]
posix = pytest.mark.skipif(os.name != "posix", reason="needs fork and file modes")


@posix
@pytest.mark.parametrize("path", ["'net.duckdb'", "None"])
def test_a_forked_child_exits_cleanly(folder, path):
    script = f"""
import os, sys, cliquedb
def child(work):
    if (pid := os.fork()) == 0:
        work()
        sys.exit(7)
    print(os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]), flush=True)
with cliquedb.connect({path}, threads=4) as db:
    db.load({TRIANGLE}, "net")
    db.rows("from edges")
    child(lambda: print(db["net"].edges))
child(lambda: None)
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=60)
    assert done.stdout.split() == [b"3", b"7", b"7"], done.stderr


@pytest.mark.parametrize("mode", ["read_only", "read_write"])
def test_a_write_is_not_lost_while_the_same_process_has_the_file_attached(folder, mode):
    db = cliquedb.connect("net.duckdb")
    db.load(TRIANGLE, "first")
    with duckdb.connect() as own:
        own.execute(f"attach 'net.duckdb' as other ({mode})")
        with pytest.raises(StoreError, match="Close that connection"):
            db.load(TRIANGLE, "second")
        if mode == "read_write":
            own.execute("create table other.mine as select 1")
    assert list(db) == ["first"]


@posix
def test_a_private_database_stays_private(folder):
    Path("net.duckdb").touch(0o600)
    db = cliquedb.connect("net.duckdb")
    db.load(TRIANGLE, "net")
    with db.store.writing() as connection:
        connection.execute("create table mine as select 1; commit; begin")
        modes = {path.name: path.stat().st_mode & 0o777 for path in folder.iterdir()}
    assert modes == {"net.duckdb": 0o600, "net.duckdb.wal": 0o600}


@posix
def test_a_read_only_database_of_a_release_is_read_and_never_written(folder):
    path = folder / "cliquedb.duckdb"
    path.write_bytes(released_database())
    with duckdb.connect(path) as own:
        own.execute("update cliquedb_format set views_hash = 'older'")
    path.chmod(0o444)
    before = path.read_bytes()
    assert "mail" in run("sql", "select distinct network from model_ranking").stdout
    assert "read-only" in run("drop", "mail", ok=False).stderr
    assert [each.read_bytes() for each in folder.iterdir()] == [before]


def test_an_argument_is_no_pattern_on_windows(monkeypatch):
    given = {}
    monkeypatch.setattr(cli, "cli", lambda **options: given.update(options))
    monkeypatch.setattr(cli, "_tidying_on_termination", suppress)
    monkeypatch.setattr(sys, "set_int_max_str_digits", lambda digits: None)
    monkeypatch.setattr(os, "environ", {})
    cli.main()
    assert given["windows_expand_args"] is False
