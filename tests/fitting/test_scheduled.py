"""Fits of a model that is given the data's numbers of edges."""

import math
from collections import Counter

import igraph
import numpy as np
import pytest
from helpers import run

from cliquedb.models import ActiveCore, Copying, Start
from cliquedb.store.fits import COMPLETE, OVER_LIMIT
from cliquedb.studies.fit.problem import read_problem
from cliquedb.studies.fit.space import Space
from cliquedb.studies.fit.work import Job, Limits, Work

QUICK = {"effort": 0.1, "fresh": 5}
POINT = (8, 0.5, 1, 0.2, 0.4)


def load(db, edges, times):
    return db.load(np.column_stack([edges, times]).tolist(), "net", columns="1,2,3")


def sizes(edges):
    return Counter(map(len, igraph.Graph(edges.tolist()).cliques(min=2)))


def count_error(real, grown, cuts, largest):
    terms = []
    for cut in cuts:
        data, model = sizes(real[:cut]), sizes(grown[:cut])
        ks = range(2, max(largest, *data, *model) + 1)
        terms.append(np.mean([math.log((1 + data[k]) / (1 + model[k])) ** 2 for k in ks]))
    return math.sqrt(np.mean(terms))


@pytest.fixture
def closed(db):
    """A population that is complete early, with its rows on a few timestamps, and its edges."""
    model = ActiveCore(skew=0.5).following([20, 300, 300], [20, 900, 4500])
    edges = model.edges(300, 1)
    network = load(db, edges, np.arange(len(edges)) // 150)
    network.analyze(at_edges=[150, 450, 1050, 2100, 4500])
    return network, edges


@pytest.mark.parametrize("sizes_fitted", [{}, {"min_nodes": 100}, {"start_nodes": 100}], ids=str)
def test_its_scores_match_brute_force(db, closed, sizes_fitted):
    _, real = closed
    _, problem = read_problem(db.store, "net", "counts", **sizes_fitted)
    assert problem.nodes[-3:] == [300] * 3
    space = Space.of(ActiveCore).following(*problem.schedule)
    outcomes = Work(problem, space, 10**9)([Job(0, POINT, seed) for seed in (1, 2)], Limits(10**9))
    for seed, outcome in zip((1, 2), outcomes, strict=True):
        grown = space.model(POINT).edges(300, seed, start=problem.start and Start(*problem.start))
        expected = count_error(real, grown, problem.edges, problem.largest)
        assert (outcome.status, outcome.count_error) == (COMPLETE, pytest.approx(expected))
        assert grown[:150].max() == real[:150].max()


def test_the_work_limit_stops_it_with_a_lower_bound(db, closed):
    _, problem = read_problem(db.store, "net", "counts")
    work = Work(problem, Space.of(ActiveCore).following(*problem.schedule), 10**9)
    [whole] = work([Job(0, POINT, 1)], Limits(10**9))
    [stopped] = work([Job(0, POINT, 1)], Limits(whole.steps // 2))
    assert stopped.status == OVER_LIMIT and 0 < stopped.count_error < whole.count_error


def test_it_is_a_default_and_says_what_it_was_given(db, folder):
    edges = ActiveCore(core=10, skew=2).edges(200, 1)
    network = load(db, edges, np.maximum.accumulate(edges.max(axis=1)))
    fit = network.fit(holdout=0.5, **QUICK)
    first = fit.rows("ranking").records()[0]
    assert (first["model"], first["adequate"], first["given_edges"]) == ("active-core", True, True)
    assert list(fit.ranking.given_edges[1:]) == [False] * 3
    assert fit.holdout.model[0] == "active-core"
    assert "active-core was given the data's number of edges" in " ".join(str(fit).split())
    regrown = fit.realization("active-core", first["best_realization"])
    assert regrown.edges == network.at(nodes=first["max_nodes"]).edges


def test_it_is_not_weighed_against_a_model_that_made_its_own_edges(db):
    network = db.generate(Copying(0.05), nodes=30, seed=1)
    ranking = network.fit(["active-core", "copying"], **QUICK).rows("ranking").records()
    assert [(row["model"], row["adequate"], row["probability"]) for row in ranking] == [
        ("copying", True, 1),
        ("active-core", True, None),
    ]


def test_the_grid_leaves_it_out(folder):
    run("generate", "copying", "--nodes", 30, "--set", "p=0.3", "--seed", 1, "--name", "net")
    printed = run("fit", "net", "--search", "grid", "--step", 1, "--fresh", 5).stdout
    assert "forest-fire" in printed and "active-core" not in printed


def test_it_is_not_adequate_if_only_the_small_cliques_match(db, folder):
    grown = db.generate(ActiveCore(core=10, skew=2, density=10), nodes=200, seed=1)
    counts = grown.analyze().clique_counts().pivot(index="nodes", columns="k")["count"]
    counts = counts.fillna(0).map(int).rename_axis("#nodes")
    verdicts = []
    for name, largest in [("true", counts.columns.max()), ("cut", 5)]:
        counts.loc[:, :largest].add_prefix("#clique-").to_csv(f"{name}.csv")
        fit = db.load(f"{name}.csv").fit("active-core", **QUICK)
        verdicts.append(fit.rows("ranking").records()[0]["adequate"])
    assert counts.columns.max() > 9 and verdicts == [True, False]
