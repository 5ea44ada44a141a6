import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from helpers import run

import cliquedb


def test_the_sample_is_what_its_model_grows():
    grown = cliquedb.models.LPAM(p=0.45, r=0.8).edges(3000, 1)
    assert np.array_equal(np.loadtxt(cliquedb.sample_path(), usecols=(0, 1)), grown)


def test_the_demo_runs_the_whole_study_and_touches_nothing_of_the_users(folder, monkeypatch):
    monkeypatch.setenv("CLIQUEDB_DB", "mine.duckdb")
    (folder / "cliquedb-demo.html").write_text("mine")
    result = run("demo")
    report = folder / "cliquedb-demo-2.html"
    assert {path.name for path in folder.iterdir()} == {"cliquedb-demo.html", report.name}
    assert (folder / "cliquedb-demo.html").read_text() == "mine"
    assert "synthetic: grown by LPAM with p = 0.45 and r = 0.8" in result.stderr
    assert "Densifying" in result.stdout
    assert "lpam could have made the data" in " ".join(result.stdout.split())
    assert "Not computed" not in report.read_text("utf-8")
    *_, where, following = result.stderr.splitlines()
    assert where.endswith(str(report.resolve()))
    assert following.endswith("cliquedb study YOUR_FILE")


@pytest.mark.parametrize(
    ("typed", "offered"),
    [("rep", ["report", "reproduce"]), ("report --ou", ["--output"]), ("fit --format j", ["json"])],
)
@pytest.mark.skipif(sys.platform == "win32", reason="it needs bash")
def test_bash_completes(folder, typed, offered):
    script = f"""
        PATH="$1:$PATH"
        eval "$(_CLIQUEDB_COMPLETE=bash_source cliquedb)"
        COMP_WORDS=(cliquedb {typed}) COMP_CWORD={len(typed.split())}
        _cliquedb_completion cliquedb
        echo "${{COMPREPLY[@]}}"
    """
    scripts = Path(sys.executable).parent
    done = subprocess.run(["bash", "-c", script, "-", scripts], capture_output=True, text=True)
    assert done.stdout.split() == offered
    assert list(folder.iterdir()) == []
