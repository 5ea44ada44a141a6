"""Kills and full disks. CLIQUEDB_KILL_ROUNDS sets the number of kills for each command."""

import os
import random
import shutil
import sys
import time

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


def contents():
    """A digest of each table, but for the runs, whose ids and times differ between attempts."""
    db = cliquedb.connect("cliquedb.duckdb")
    columns = "columns(lambda c: c not in ('run_id', 'counted_in', 'finished'))"
    query = "select count(*), sum(hash(t)) from (select {} from {}) as t"
    return [db.rows(query.format(columns, table)).rows for table in schema.tables()]


@pytest.fixture(scope="module")
def prepared(tmp_path_factory):
    folder = tmp_path_factory.mktemp("crashes")
    rows = np.random.default_rng(1).integers(0, 30_000, (300_000, 3))
    np.savetxt(folder / "big.txt", rows, fmt="%d")
    db = cliquedb.connect(folder / "prepared.duckdb")
    db.analyze([(1, 2, 1), (2, 3, 2), (3, 1, 3)], "first")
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


@pytest.mark.slow
@pytest.mark.parametrize("command", COMMANDS)
def test_a_kill_leaves_the_state_before_or_after(restore, command):
    before, began = contents(), time.monotonic()
    start(*COMMANDS[command]).communicate()
    duration, after = time.monotonic() - began, contents()
    assert before != after
    moments = random.Random(command)
    for _ in range(ROUNDS):
        restore()
        process = start(*COMMANDS[command])
        time.sleep(duration * moments.uniform(0.4, 1))  # the first part is only start-up
        process.kill()
        process.communicate()
        found = contents()
        assert found in (before, after)
        if found == before:
            run(*COMMANDS[command])
            assert contents() == after


@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on file size")
@pytest.mark.parametrize("limit", [0, 100_000, 2_000_000, 8_000_000])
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
