import json

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from helpers import run, run_csv

from cliquedb import _core, count_cliques, estimate_cliques
from cliquedb.analysis import graphs
from cliquedb.errors import ParameterError
from cliquedb.models import LPAM

HARD = np.array(nx.gnp_random_graph(105, 0.88, seed=1).edges)
GROWING = [(u, v, 10**9 + max(u, v)) for u, v in HARD.tolist()]
QUICKLY = ("--estimate", "--samples", 2000)


@pytest.fixture(scope="module")
def truth():
    return count_cliques(HARD)


@pytest.mark.slow
def test_estimates_are_unbiased_and_their_intervals_hold(truth):
    runs = [estimate_cliques(HARD, samples=1000, seed=seed).set_index("k") for seed in range(60)]
    held = []
    for k, count in truth.items():
        ratios = np.array([run["count"].get(k, 0) / count for run in runs])
        assert abs(ratios.mean() - 1) <= 4 * ratios.std() / np.sqrt(len(runs)), k
        assert all(run.exact.get(k, False) == (k <= 4) for run in runs)
        rows = [run.loc[k] for run in runs if k in run.index]
        held += [row.low <= count <= row.high for row in rows if row.low > 0]
    assert all(run.index.max() <= max(truth) for run in runs)
    assert len(held) > 0.7 * len(runs) * (len(truth) - 4)
    assert np.mean(held) > 0.9
    # The sizes rise and fall together, so coverage on 60 seeds cannot tell that they are too wide.
    tens = pd.DataFrame([run.loc[10] for run in runs])
    # With so few samples, the allowance for skew makes them about 1.55 times the normal width.
    assert (tens.high - tens.low).median() < 2 * 2 * 1.96 * tens["count"].astype(float).std()


@pytest.mark.slow
def test_a_dense_core_in_sparse_outskirts_is_not_overlooked():
    edges = LPAM(p=0.5, r=0.9).edges(25_000, 4)
    truth = count_cliques(edges)
    runs = [estimate_cliques(edges, samples=2000, seed=seed).set_index("k") for seed in range(20)]
    rows = [(run.loc[k], count) for k, count in truth.items() for run in runs if k in run.index]
    held = [row.low <= count <= row.high for row, count in rows if row.low > 0 and row.name > 20]
    assert len(held) > 5 * len(runs)
    assert np.mean(held) > 0.9


def test_a_seed_gives_one_result_on_any_threads_and_instructions(monkeypatch):
    first = estimate_cliques(HARD, threads=1, samples=2000)
    for threads, instructions in enumerate(_core.instruction_sets(), start=2):
        monkeypatch.setenv("CLIQUEDB_INSTRUCTIONS", instructions)
        again = estimate_cliques(HARD, threads=threads, samples=2000)
        pd.testing.assert_frame_equal(again, first, check_exact=True)
    assert not estimate_cliques(HARD, samples=2000, seed=1).equals(first)


def test_an_easy_graph_is_counted_exactly():
    graph = nx.gnp_random_graph(60, 0.5, seed=1)
    found = estimate_cliques(graph)
    assert found.exact.all()
    assert dict(zip(found["k"], found["count"], strict=True)) == count_cliques(graph)


@pytest.mark.parametrize("max_k", [1, 3, 4, 12])
def test_estimates_stop_at_max_k(truth, max_k):
    found = estimate_cliques(HARD, max_k)
    assert found["count"].tolist() == pytest.approx(list(truth.values())[:max_k], rel=0.05)


def test_estimates_are_marked_in_every_output(folder):
    np.savetxt("g.txt", GROWING, fmt="%d")
    assert "~" in run("count", "g.txt", *QUICKLY).stdout
    assert {row["exact"] for row in run_csv("count", "g.txt", *QUICKLY)[4:]} == {"false"}
    summary = run("analyze", "g.txt", *QUICKLY).stdout
    assert "ESTIMATED" in summary
    assert "or more" in summary
    document = json.loads(run("analyze", "g", *QUICKLY, "--format", "json").stdout)
    assert not document["exact"]
    assert not document["counts"][-1]["exact"]
    for view in ("clique_growth", "clique_summary", "scaling_exponents", "envelope_exponents"):
        assert run_csv("sql", f"from {view} where not exact")


def test_estimated_snapshots_never_displace_exact_ones(db):
    network = db.load(GROWING, "g")
    estimated = network.analyze(estimate=True, seed=5).clique_counts().set_index(["snapshot", "k"])
    assert db.rows("from clique_growth where not exact and count_exact is not null").rows == []
    assert pd.isna(network.clique_summary().largest_clique.iloc[-1])
    assert network.runs().seed.iloc[-1] == 5

    exact = network.analyze().clique_counts().set_index(["snapshot", "k"])["count"]
    assert estimated[estimated.exact]["count"].eq(exact[estimated[estimated.exact].index]).all()
    sampled = estimated[estimated.count_low.notna() & (estimated.index.get_level_values(1) < 20)]
    assert sampled["count"].tolist() == pytest.approx(exact[sampled.index].tolist(), rel=0.1)

    network.analyze(estimate=True, samples=2000)
    assert db.rows("from clique_growth where not exact").rows == []
    with pytest.raises(ParameterError, match=r"only with (--)?estimate"):
        network.analyze(seed=1)


def test_a_slow_count_points_to_estimates(monkeypatch, capsys):
    monkeypatch.setattr(graphs, "SLOW_SECONDS", 0)
    for done, warned in ((5, True), (50, False)):
        with graphs.exact_counting() as report:
            report(done, 100)
            report(done, 100)
        assert capsys.readouterr().err.count("--estimate") == warned


@pytest.mark.slow
def test_sampling_to_an_error_meets_it_and_still_covers(truth):
    held = []
    for seed in range(100, 140):
        found = estimate_cliques(HARD, samples=1000, error=0.04, seed=seed).set_index("k")
        promised = found.loc[5 : round(0.8 * found.index.max())]
        assert (promised.high <= 1.04 * promised["count"]).all()
        held += [row.low <= truth[row.Index] <= row.high for row in promised.itertuples()]
    assert np.mean(held) > 0.9


def test_an_error_narrows_the_intervals_on_any_threads():
    rough = estimate_cliques(HARD, 12, samples=1000)
    fine = estimate_cliques(HARD, 12, 1, samples=1000, error=0.01)
    assert (fine.high / fine["count"]).max() <= 1.01 < (rough.high / rough["count"]).max()
    assert fine.equals(estimate_cliques(HARD, 12, 3, samples=1000, error=0.01))
    with pytest.raises(ParameterError, match="share"):
        estimate_cliques(HARD, error=5)
