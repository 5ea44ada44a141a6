"""The Rust loop, against the definition of the scores on graphs counted by NetworkX."""

import math

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from oracles import enumerate_cliques

from cliquedb.models import LPAM, BarabasiAlbert, Copying, ForestFire, LPAMLinks, Start, create
from cliquedb.store.fits import COMPLETE, DROPPED, OVER_LIMIT
from cliquedb.studies.fit.problem import Problem
from cliquedb.studies.fit.space import Space
from cliquedb.studies.fit.work import Job, Limits, Work

NODES = [8, 8, 15, 30, 60]
PLENTY = 10**9


def counts_at(edges, sizes):
    """Counts from k = 2, of all that precedes the first edge of each size's next node."""
    rows = []
    for size in sizes:
        cut = next((at for at, edge in enumerate(edges) if max(edge) >= size), len(edges))
        counts = enumerate_cliques(nx.Graph(list(map(tuple, edges[:cut]))))
        rows.append([count for k, count in counts.items() if k >= 2])
    return rows


def defined_scores(data, model):
    terms = []
    for observed, grown in zip(data, model, strict=True):
        width = max(len(data[-1]), len(grown))
        a, b = (np.array(row + [0] * (width - len(row))) + 1 for row in (observed, grown))
        p, q = a / a.sum(), b / b.sum()
        squares = np.log(a / b) ** 2
        terms.append([p @ np.log(p / q), squares.mean(), squares[1:].mean(), p @ np.log(q)])
    kl, squares, from_three, likelihood = np.mean(terms, axis=0)
    return kl, math.sqrt(squares), math.sqrt(from_three), likelihood


DATA = counts_at(LPAM(0.4, 0.8).edges(60, 99).tolist(), NODES)


def outcome(model, seed, bound=math.inf, max_steps=PLENTY, score="kl", start=None, nodes=NODES):
    profile = [[math.log10(count) for count in row] for row in DATA]
    problem = Problem(nodes, [row[0] for row in DATA], profile, len(DATA[-1]) + 1, score, start)
    space = Space(model.family, model.values)
    job = Job(0, tuple(model.values[p.name] for p in space.parameters), seed)
    return Work(problem, space, PLENTY)([job], Limits(max_steps, bound, with_counts=True))[0]


def wanderer(nodes, rng, start=None):
    """Leaves some nodes alone, and links old ones, after the last arrival too."""
    for new in range(start.nodes if start else 1, nodes):
        yield from ((rng.integers(new), new) for _ in range(rng.integers(3)))
        yield from (rng.integers(new + 1, size=2) for _ in range(3))


MODELS = [
    Copying(0.55),
    LPAM(0.4, 0.9, "proportional"),
    ForestFire(0.35, 0.3),
    BarabasiAlbert(4),
    LPAMLinks(0.2, 0.5, 0.4),
    create(wanderer),
]


@pytest.mark.parametrize("model", MODELS, ids=lambda model: model.family.name)
@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("start", [None, Start(7, Copying(0.9).edges(6, 1))], ids=["one", "start"])
def test_scores_follow_their_definition(model, seed, start):
    grown = counts_at(model.edges(60, seed, start=start).tolist(), NODES)
    found = outcome(model, seed, start=start and (start.nodes, start.edges))
    assert found.status == COMPLETE
    assert [[round(10**count) for count in row] for row in found.counts] == grown
    scores = found.kl, found.count_error, found.count_error_3, found.log_likelihood
    assert scores == pytest.approx(defined_scores(DATA, grown), abs=1e-10)


@settings(max_examples=60)
@given(st.floats(0, 1), st.integers(0, 99), st.floats(0, 1.5), st.sampled_from(["kl", "counts"]))
def test_only_a_realization_past_the_bound_is_dropped(p, seed, share, score):
    whole = outcome(Copying(p), seed, score=score)
    cut = outcome(Copying(p), seed, bound=share * whole.projected, score=score)
    if cut.status == DROPPED:
        partial = cut.kl if score == "kl" else cut.count_error
        assert share * whole.projected < partial <= whole.projected
    else:
        assert cut == whole


def test_the_limit_on_steps_is_sharp():
    whole = outcome(LPAM(0.6, 0.9), 1)
    assert outcome(LPAM(0.6, 0.9), 1, max_steps=whole.steps) == whole
    cut = outcome(LPAM(0.6, 0.9), 1, max_steps=whole.steps - 1)
    assert (cut.status, cut.snapshots) == (OVER_LIMIT, len(NODES) - 1)
    assert 0 < cut.kl < whole.kl


def test_the_limit_stops_a_complete_graph_of_a_million_nodes():
    cut = outcome(Copying(1), 1, max_steps=10**6, nodes=[*NODES[:-1], 10**6])
    assert (cut.status, cut.snapshots) == (OVER_LIMIT, len(NODES) - 1)


def test_counts_past_the_range_of_a_double():
    found = outcome(Copying(1), 1, nodes=[*NODES[:-1], 1040])
    assert found.counts[-1][520 - 2] == pytest.approx(math.log10(math.comb(1040, 520)))
    assert max(found.counts[-1]) > 309
    assert math.isfinite(found.kl)
