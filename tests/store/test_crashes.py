"""Kills and full disks. CLIQUEDB_KILL_ROUNDS sets the number of kills for each command."""

import os
import random
import re
import shutil
import signal
import subprocess
import sys

import numpy as np
import pytest
from helpers import run, start

import cliquedb
from cliquedb.store import schema

ROUNDS = int(os.environ.get("CLIQUEDB_KILL_ROUNDS", "2"))
COMMANDS = {
    "load": ["load", "../big.txt", "--name", "second"],
    "append": ["load", "../big.txt", "--name", "first", "--append"],
    "analyze": ["analyze", "big", "--growth", "1.0001"],
    "drop": ["drop", "big"],
}
# Runs a command, and kills it at a named moment of its write, or so many seconds into it.
KILLER = """
import contextlib, os, signal, sys, threading, time
from cliquedb import cli
from cliquedb.store.connection import Store

moment, writing = sys.argv.pop(1), Store.writing

def die():
    os.kill(os.getpid(), signal.SIGKILL)

@contextlib.contextmanager
def killed(store):
    with writing(store) as connection:
        began = time.monotonic()
        if moment[0].isdigit():
            threading.Timer(float(moment), die).start()
        yield connection
        if moment == "after the commit":
            connection.commit()
        if "commit" in moment:
            die()
    print("wrote in", time.monotonic() - began, file=sys.stderr, flush=True)

Store.writing = killed
cli.main()
"""

posix = pytest.mark.skipif(os.name != "posix", reason="needs signals and a limit on file size")


def contents():
    """A digest of each table, but for the runs, whose ids and times differ between attempts."""
    db = cliquedb.connect("cliquedb.duckdb")
    columns = "columns(lambda c: c not in ('run_id', 'counted_in', 'finished'))"
    query = "select count(*), sum(hash(t)) from (select {} from {}) as t"
    return [db.rows(query.format(columns, table)).rows for table in schema.tables()]


@pytest.fixture(scope="module")
def prepared(tmp_path_factory):
    folder = tmp_path_factory.mktemp("crashes")
    rows = np.random.default_rng(1).integers(0, 30_000, (300_000, 3)) + np.array([0, 0, 10**9])
    np.savetxt(folder / "big.txt", rows, fmt="%d")
    db = cliquedb.connect(folder / "prepared.duckdb")
    db.analyze([(1, 2, 10**9), (2, 3, 10**9 + 1), (3, 1, 10**9 + 2)], "first")
    db.load(folder / "big.txt")
    return folder


@pytest.fixture
def restore(prepared, monkeypatch):
    def restore():
        monkeypatch.chdir(prepared)
        shutil.rmtree("work", ignore_errors=True)
        (prepared / "work").mkdir()
        shutil.copy("prepared.duckdb", "work/cliquedb.duckdb")
        monkeypatch.chdir("work")

    monkeypatch.delenv("CLIQUEDB_DB", raising=False)
    restore()
    return restore


def run_and_kill(command, moment):
    """Return how long the write took, or None if the kill came within it."""
    arguments = [sys.executable, "-c", KILLER, str(moment), *COMMANDS[command]]
    done = subprocess.run(arguments, capture_output=True, text=True)
    if took := re.search(r"wrote in (.*)", done.stderr):
        return float(took[1])
    assert done.returncode == -signal.SIGKILL, done.stderr
    return None


@posix
@pytest.mark.slow
@pytest.mark.parametrize("command", COMMANDS)
def test_a_kill_leaves_the_state_before_or_after(restore, command):
    before, duration = contents(), run_and_kill(command, "never")
    after = contents()
    assert before != after
    for moment, expected in [("before the commit", before), ("after the commit", after)]:
        restore()
        assert run_and_kill(command, moment) is None
        assert contents() == expected

    moments, landed = random.Random(command), 0
    while landed < ROUNDS:
        restore()
        took = run_and_kill(command, duration * moments.random())
        duration, landed = took or duration, landed + (took is None)
        found = contents()
        assert found in (before, after)
        if found == before:
            run(*COMMANDS[command])
            assert contents() == after


@posix
@pytest.mark.parametrize(
    "limit",
    [100_000, *(pytest.param(n, marks=pytest.mark.slow) for n in (0, 2_000_000, 8_000_000))],
)
def test_a_full_disk_loses_nothing(restore, limit):
    import resource

    before = contents()
    process = start(
        *COMMANDS["load"],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit)),
    )
    _, errors = process.communicate()
    assert "Traceback" not in errors
    assert (contents() == before) == (process.returncode != 0), errors
    assert limit > 100_000 or process.returncode != 0
    run(*COMMANDS["load"])
    assert list(cliquedb.connect("cliquedb.duckdb")) == ["first", "big", "second"]
