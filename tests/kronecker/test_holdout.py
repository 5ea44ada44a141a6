"""Fits from a real start, and their scores on held-out snapshots."""

import json
import math
from collections import Counter

import igraph
import numpy as np
import pytest
from helpers import run, run_csv

from cliquedb.errors import ParameterError
from cliquedb.models import Copying, Start, bounds
from cliquedb.store.fits import COMPLETE, OVER_LIMIT
from cliquedb.studies.fit import holdout
from cliquedb.studies.fit.space import Space
from cliquedb.studies.fit.work import Job

QUICK = {"score": "kl", "effort": 0.1, "fresh": 5}
HISTORY = Copying(0.4).edges(120, 3)


def load(db, edges, name="net"):
    return db.load([(old, new, new) for new, old in edges.tolist()], name=name)


def sizes(edges, nodes):
    """Count the cliques of all that precedes the next node."""
    late = np.flatnonzero(edges.max(axis=1) >= nodes)
    graph = igraph.Graph(edges[: late[0] if len(late) else None].tolist())
    return Counter(map(len, graph.cliques(min=2)))


def divergence(data, model, largest):
    ks = range(2, max(largest, *data, *model) + 1)
    p, q = (np.array([counts[k] + 1 for k in ks], float) for counts in (data, model))
    return sum(p / p.sum() * np.log(p / p.sum() / (q / q.sum())))


@pytest.mark.parametrize("start_nodes", [None, 20])
def test_held_out_scores_match_brute_force(db, start_nodes):
    network = load(db, HISTORY)
    fit = network.fit("lpam-links", holdout=0.3, start_nodes=start_nodes, **QUICK)
    snapshots = [snapshot.nodes for snapshot in network.snapshots()]
    seen = sum(snapshot.edges <= 0.7 * len(HISTORY) for snapshot in network.snapshots())
    last, later = snapshots[seen - 1], snapshots[seen:]
    assert fit.ranking.max_nodes[0] == last
    start = start_nodes and Start(last, network_edges(db, last))
    expected = []
    for (seed,) in db.rows("select seed from _internal.holdout_scores").rows:
        grown, largest = fit.model().edges(120, seed, start=start), max(sizes(HISTORY, last))
        terms = [divergence(sizes(HISTORY, n), sizes(grown, n), largest) for n in later]
        expected.append(np.mean(terms))
        assert seed not in set(fit.realizations.seed)
    [row] = db.rows("from model_holdout").records()
    assert (row["snapshots"], row["start_nodes"]) == (len(later), start_nodes and last)
    assert row["mean_kl"] == pytest.approx(np.mean(expected))
    assert row["kl_error"] == pytest.approx(np.std(expected, ddof=1) / math.sqrt(5))


def test_an_exploding_realization_stops_early_with_a_lower_bound(db):
    load(db, Copying(0.4).edges(3000, 3)).analyze()
    *_, later = holdout.split(db.store, "net", 0.96, "kl", {})
    job = Space.of("lpam-links"), Job(0, (0.2, 0.5, 0.6), 1)
    whole = holdout._realize(later, 10**12, job)
    stopped = holdout._realize(later, whole.steps // 4, job)
    assert (whole.status, stopped.status) == (COMPLETE, OVER_LIMIT)
    assert stopped.steps <= whole.steps // 64
    assert 0 < stopped.kl < whole.kl
    assert holdout._realize(later, 4 * whole.steps, job) == whole


def network_edges(db, nodes):
    query = "select source, target from edges where greatest(source, target) < ? order by edge"
    return np.array(db.rows(query, [nodes]).rows, np.uint32)


@pytest.mark.parametrize("score", ["kl", "history"])
def test_the_fit_cannot_see_the_held_out_snapshots(db, score):
    other = Copying(0.9).extend(HISTORY[HISTORY[:, 0] < 70], 120, 1)
    seen = (HISTORY[:, 0] < 66).sum()
    first, second = (
        load(db, edges, name).fit(
            "copying", holdout=1 - seen / len(edges), start_nodes=15, **QUICK | {"score": score}
        )
        for name, edges in {"first": HISTORY, "second": other}.items()
    )
    assert first.ranking.max_nodes[0] < 70
    assert first.ranking.basis[0] == second.ranking.basis[0]
    assert first.realizations.kl.equals(second.realizations.kl)
    assert first.holdout.mean_kl[0] < second.holdout.mean_kl[0]


def test_a_function_is_fitted_from_a_start_and_regrown(db):
    @bounds(p=(0, 1))
    def copying(nodes, rng, p, start=None):
        return Copying(p).edges(nodes, int(rng.integers(2**62)), start=start)

    network = load(db, HISTORY)
    fit = network.fit(copying, holdout=0.3, start_nodes=20, **QUICK)
    best = fit.realization(name="best")
    nodes = int(fit.ranking.start_nodes[0])
    assert best.at(nodes=nodes).count_cliques() == network.at(nodes=nodes).count_cliques()
    grown = best.at().to_frame()[["source", "target"]].astype(int).to_numpy()
    largest = max(sizes(HISTORY, fit.study.problem.nodes[-1]))
    terms = [
        divergence(sizes(HISTORY, n), sizes(grown, n), largest) for n in fit.study.problem.nodes
    ]
    assert fit.ranking.best_kl[0] == pytest.approx(np.mean(terms))
    assert fit.holdout.fresh.tolist() == [5]
    with pytest.raises(ParameterError, match="start=None"):
        network.fit(lambda nodes, rng: [(1, 0)], start_nodes=20)


def test_the_command_and_the_view(folder):
    run("generate", "copying", "--nodes", 100, "--set", "p=0.4", "--seed", 1, "--name", "net")
    fit = ["fit", "net", "--models", "copying", "--effort", 0.1, "--fresh", 5, "--holdout"]
    assert "Held out: 4 snapshots" in run(*fit, 0.3).stdout
    [row] = run_csv(*fit, 0.3, "--threads", 1)
    document = json.loads(run(*fit, 0.3, "--format", "json").stdout)
    assert document["holdout"][0]["mean_kl"] == float(row["mean_kl"])
    run(*fit, 0.3, "--start-nodes", 20)
    assert len(run_csv("sql", "from model_holdout")) == 2
    for mistake in ([0], [1], [30], [0.3, "--start-nodes", 90]):
        assert "holdout must" in run(*fit, *mistake, ok=False).stderr
