"""A long count saves as it goes, and goes on from there."""

import signal
import subprocess
import sys

import networkx as nx
import pytest

import cliquedb
from cliquedb import progress
from cliquedb.analysis import jobs

ROWS = [(u, v, max(u, v)) for u, v in nx.gnp_random_graph(116, 0.9, seed=3).edges]


def saved(folder):
    return len(cliquedb.connect(folder / "long.duckdb").sql("from _internal.unfinished_counts"))


@pytest.fixture
def network(tmp_path):
    return cliquedb.connect(tmp_path / "long.duckdb", threads=1).load(ROWS, "core", time=3)


def undisturbed(**options):
    return cliquedb.connect().load(ROWS, "core", time=3).analyze(**options).clique_counts()


@pytest.mark.slow
@pytest.mark.parametrize(
    "options", [{}, {"estimate": True, "samples": 20_000, "at_nodes": [113, 114, 115, 116]}]
)
def test_an_interrupted_analysis_resumes(network, tmp_path, monkeypatch, options):
    def interrupt(done, total):
        if done > total / 3:
            raise KeyboardInterrupt

    monkeypatch.setattr(jobs, "_WORTH_SAVING_SECONDS", 0)
    with pytest.raises(KeyboardInterrupt), progress.reported_to(interrupt):
        network.analyze(**options)
    assert saved(tmp_path) == 1

    shares = []
    with progress.reported_to(lambda done, total: total and shares.append(done / total)):
        found = network.analyze(**options).clique_counts()
    assert min(shares, default=1) > 0.2
    assert found.equals(undisturbed(**options))
    assert saved(tmp_path) == 0


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="it sends SIGKILL")
def test_a_killed_analysis_resumes(network, tmp_path):
    script = """
import os, sys, cliquedb
from cliquedb import progress
from cliquedb.analysis import jobs
jobs.SAVE_SECONDS, jobs._SAVING_SHARE = 0, 1000
with progress.reported_to(lambda done, total: done > total / 3 and os.kill(os.getpid(), 9)):
    cliquedb.connect(sys.argv[1], threads=1)["core"].analyze()
"""
    killed = subprocess.run([sys.executable, "-c", script, tmp_path / "long.duckdb"], check=False)
    assert killed.returncode == -signal.SIGKILL
    assert saved(tmp_path) == 1
    assert network.analyze().clique_counts().equals(undisturbed())
