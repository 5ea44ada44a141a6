import json

import numpy as np
import pytest
from helpers import run, run_csv
from oracles import published_rows

import cliquedb
from cliquedb.errors import ParameterError

NETWORKS = {
    "CollegeMsg": ("txt", 53, (10, 6), (1881, 13695), (1899, 13838)),
    "email-Eu-core-temporal": ("txt", 41, (10, 6), (963, 14468), (986, 16064)),
    "soc-sign-bitcoinalpha": ("csv", 59, (11, 9), (3670, 13626), (3783, 14124)),
    "sx-mathoverflow": ("txt", 80, (10, 12), (24713, 187721), (24759, 187986)),
}
WORKED = {
    "CollegeMsg": ([1.5241, 2.5465, 3.9446, 3.8794], 1.5249, 2.8173),
    "sx-mathoverflow": ([1.2746, 1.7266, 2.2150, 2.6990], 2.8350, 14.0433),
}


@pytest.fixture(scope="module")
def public(reference):
    with cliquedb.connect() as db:
        for name, (suffix, *_) in NETWORKS.items():
            db.load(reference / "temporal" / f"{name}.{suffix}.gz")
        yield db


def analyze_as_published(db, reference, name):
    rows = published_rows(reference / "published" / f"{name}.csv")
    return rows, db[name].analyze(at_edges=[counts[2] for _, counts in rows])


def test_all_published_rows_match_in_every_k(public, reference):
    checked = 0
    for name in NETWORKS:
        rows, analysis = analyze_as_published(public, reference, name)
        found = [
            (group.nodes.iloc[0], dict(zip(group["k"], group["count"], strict=True)))
            for _, group in analysis.clique_counts().groupby("snapshot")
        ]
        assert found == rows
        checked += len(rows)
    assert checked == 241


@pytest.mark.parametrize("name", NETWORKS)
def test_the_default_schedule(public, name):
    sizes = [(snapshot.nodes, snapshot.edges) for snapshot in public[name].snapshots(growth=1.1)]
    assert (len(sizes), sizes[0], sizes[-2], sizes[-1]) == NETWORKS[name][1:]


@pytest.mark.parametrize("name", WORKED)
@pytest.mark.parametrize("source", ["edges", "counts"])
def test_worked_exponents(public, reference, db, name, source):
    if source == "edges":
        analyze_as_published(public, reference, name)
        network = public[name]
    else:
        network = db.load(reference / "published" / f"{name}.csv")
    exponents, envelope, mean_size = WORKED[name]
    assert network.exponents().exponent[:4].tolist() == pytest.approx(exponents, abs=5e-5)
    assert network.envelope().exponent.item() == pytest.approx(envelope, abs=5e-5)
    assert network.clique_summary().mean_clique_size.iloc[-1] == pytest.approx(mean_size, abs=5e-5)


def test_the_views_follow_the_stored_window(db, reference):
    db.analyze(reference / "published" / "CollegeMsg.csv", fit_nodes=(500, None))
    [(exponent,)] = db.rows("select exponent from scaling_exponents where k = 5").rows
    assert exponent == pytest.approx(4.454, abs=5e-4)
    with pytest.raises(ParameterError, match="only clique counts"):
        db["CollegeMsg"].analyze(growth=2)


def test_rounded_published_counts_are_not_called_exact(db, reference):
    for path in (reference / "published").iterdir():
        assert db.load(path).exponents().exponent[0] > 1
    rounded = db.sql("from clique_growth where not exact")
    assert set(rounded.network) == {"sx-stackoverflow"}
    assert rounded.count_exact.isna().all()
    assert db.rows("from clique_growth where exact and count > 2 ** 53").rows == []


def slope(x, y):
    return np.polyfit(np.log(x), np.log(y), 1)[0]


def test_statistics_match_numpy(db):
    network = db.analyze(cliquedb.sample_path(), fit_nodes=(20, 2500)).network
    counts = network.clique_counts()
    fitted = counts[counts.nodes.between(20, 2500)]
    for row in network.exponents().query("points >= 3").itertuples():
        x, y = fitted[fitted.k == row.k][["nodes", "count"]].to_numpy().T
        lengths = range(max(3, (len(x) + 1) // 2), len(x) + 1)
        windows = [slope(x[at], y[at]) for n in lengths for at in (slice(n), slice(-n, None))]
        assert (row.points, row.tentative) == (len(x), len(x) < 16)
        assert row.exponent == pytest.approx(slope(x, y), abs=1e-8)
        assert (row.exponent_low, row.exponent_high) == pytest.approx((min(windows), max(windows)))
        if y.std():
            assert row.r2 == pytest.approx(np.corrcoef(np.log(x), np.log(y))[0, 1] ** 2)
    peaks = fitted.groupby("nodes")["count"].max()
    assert network.envelope().exponent.item() == pytest.approx(slope(peaks.index, peaks))
    for row in network.clique_summary().itertuples():
        sizes = counts[counts.snapshot == row.snapshot].set_index("k")["count"]
        assert (row.largest_clique, row.commonest_size) == (sizes.index.max(), sizes.idxmax())
        assert row.mean_clique_size == pytest.approx(np.average(sizes.index, weights=sizes))


def test_cut_counts_are_marked_and_never_displace_full_ones(db):
    network = db.analyze(cliquedb.sample_path(), max_k=4).network
    assert db.rows("select distinct max_k from clique_growth").rows == [(4,)]
    last = network.clique_summary().iloc[-1]
    assert last[["largest_clique", "commonest_size", "mean_clique_size"]].isna().all()
    assert db.rows("select exponent from envelope_exponents").rows == [(None,)]

    network.analyze()
    cut = network.analyze(max_k=3, growth=2)
    assert cut.exponents().k.tolist() == [2, 3]
    assert "still show the earlier analysis" in repr(cut)
    assert db.rows("select max(k), max(max_k) from clique_growth").rows == [(18, None)]


def test_counts_are_computed_when_missing_and_only_once(db):
    network = db.load(cliquedb.sample_path())
    before = network.exponents()
    stored = db.rows("select count(*) from clique_counts").rows
    network.analyze(fit_nodes=(100, None))
    assert network.exponents().points[0] < before.points[0]
    assert db.rows("select count(*) from clique_counts").rows == stored


def test_the_summary_answers_the_question(folder):
    path = [f"{n} {n + 1} {n}" for n in range(3000)]
    complete = [f"{u} {v} {v}" for v in range(60) for u in range(v)]
    (folder / "path.txt").write_text("\n".join(path))
    (folder / "complete.txt").write_text("\n".join(complete))
    assert "Little or no densification: edges grow as N^1.01" in run("analyze", "path.txt").stdout
    summary = run("analyze", "complete.txt").stdout
    assert "Densifying: edges grow as N^2.05" in summary
    assert max(map(len, summary.splitlines())) <= 80


def test_csv_and_json_carry_the_counts_of_every_snapshot(folder):
    (folder / "g.txt").write_text("a b 1.5\nb c 2\nc a 2.25\n")
    rows = run_csv("analyze", "g.txt", "--every-edge")
    expected = [("1.5", "2", "1"), ("2", "2", "2"), ("2.25", "2", "3"), ("2.25", "3", "1")]
    assert [(row["time"], row["k"], row["count"]) for row in rows] == expected
    document = json.loads(run("analyze", "g", "--every-edge", "--format", "json").stdout)
    assert [row["count"] for row in document["counts"]] == [1, 2, 3, 1]
    assert document["exponents"][0]["exponent"] == pytest.approx(slope([2, 3, 3], [1, 2, 3]))
