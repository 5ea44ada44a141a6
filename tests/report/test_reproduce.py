import gzip
import math

import pytest
from helpers import run, run_csv

from cliquedb import catalogue
from cliquedb.errors import InputError
from cliquedb.studies.claims import CLAIMS, Evidence

COMPLETE = "\n".join(f"{u} {v} {v}" for v in range(60) for u in range(v))
PATH = "\n".join(f"{n} {n + 1} {n}" for n in range(3000))
COUNTS = "#nodes,#clique-2,#clique-3\n" + "".join(
    f"{n},{math.comb(n, 2)},{math.comb(n, 3)}\n" for n in range(10, 40)
)


@pytest.fixture(autouse=True)
def asked(folder, monkeypatch):
    """The datasets whose download was asked for. None can be had."""
    names = []

    def fetch(dataset):
        names.append(dataset.name)
        raise InputError(f"cannot download {dataset.name}")

    monkeypatch.setattr(catalogue, "fetch", fetch)
    monkeypatch.setenv("CLIQUEDB_CACHE", str(folder / "cache"))
    (folder / "cache").mkdir()
    (folder / "data" / "tables").mkdir(parents=True)
    return names


def test_it_takes_what_is_at_hand_and_prefers_edges(folder, asked):
    (folder / "data/CollegeMsg.txt").write_text(COMPLETE)
    (folder / "data/tables/CollegeMsg.csv").write_text(COUNTS)
    (folder / "data/tables/sx-superuser.csv").write_text(COUNTS)
    (folder / "cache/sx-askubuntu.txt.gz").write_bytes(gzip.compress(PATH.encode()))
    (folder / "mine.txt").write_text(COMPLETE)
    run("load", "mine.txt", "--name", "wiki-talk-temporal")
    rows = run_csv("reproduce", "data", "--no-fit")
    assert {row["network"]: row["data"] for row in rows} == {
        "CollegeMsg": "edges",
        "sx-askubuntu": "edges",
        "sx-superuser-published": "counts",
        "wiki-talk-temporal": "edges",
    }
    verdicts = {(row["network"], row["claim"]): row["verdict"] for row in rows}
    assert verdicts["CollegeMsg", "densification"] == verdicts["CollegeMsg", "steepening"] == "yes"
    assert verdicts["sx-askubuntu", "densification"] == "no"
    assert verdicts["sx-superuser-published", "attachment"] == ""
    assert asked == []
    summary = run("reproduce", "--no-fit").stdout
    assert "on 4 networks" in summary
    assert "CollegeMsg has 60 nodes and 1,770 edges; the paper's has 1,899" in summary
    assert max(map(len, summary.splitlines())) <= 80


def test_a_failed_download_falls_back_on_counts_which_are_fitted(folder, db, asked):
    (folder / "CollegeMsg.csv").write_text(COUNTS)
    brief = {"max_nodes": 15, "effort": 0.1, "max_steps": 100_000}
    done = db.reproduce(folder, only="collegemsg", download=True, **brief)
    assert asked == ["CollegeMsg"]
    assert done.notes == ["cannot download CollegeMsg"]
    table = done.table().set_index("claim")
    assert set(table.fitted_nodes) == {15}
    assert list(table.index[table.verdict.isna()]) == ["attachment", "locality"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "--download"),
        (["nowhere"], "no folder"),
        (["--only", "x"], "not one of"),
        (["--only", ","], "names no network"),
    ],
)
def test_with_nothing_to_study_it_says_what_to_do(folder, asked, arguments, message):
    assert message in run("reproduce", *arguments, ok=False).stderr
    assert asked == []
    assert not (folder / "cliquedb.duckdb").exists()


@pytest.mark.parametrize(
    ("lpam", "copying", "verdict"),
    [
        ((1, 2, False), (3, 4, False), "yes"),
        ((1, 2, False), (3, 4, True), "yes"),
        ((1, 2, True), (3, 4, False), "unclear"),
        ((1, 3, False), (2, 4, False), "unclear"),
        ((3, 4, True), (1, 2, False), "no"),
        ((3, 4, False), (1, 2, True), "unclear"),
    ],
)
def test_a_model_wins_only_beyond_doubt(lpam, copying, verdict):
    ranking = [
        {"model": model, "mean_kl": low, "kl_low": low, "kl_high": high, "is_bound": bound}
        for model, (low, high, bound) in {"lpam": lpam, "copying": copying}.items()
    ]
    ranking = [row | {"at_work_limit": False} for row in ranking]
    [claim] = [claim for claim in CLAIMS if claim.name == "lpam-copying"]
    assert claim.test(Evidence(None, None, ranking, []))[0] == verdict
    ranking = [row | {"at_work_limit": True} for row in ranking]
    assert claim.test(Evidence(None, None, ranking, []))[0] == "unclear"


def test_the_public_data_gives_the_known_values(db, reference):
    rows = db.reproduce(reference, only="CollegeMsg", fit=False).table().set_index("claim")
    assert rows.evidence["attachment"] == "ratio 1.49"
    assert rows.evidence["locality"].startswith("2.58 against ~")
    rows = db.reproduce(reference / "published", only="sx-mathoverflow", fit=False).table()
    assert rows.evidence[0].startswith("N^1.27")
