import itertools
import math
from functools import reduce

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import cliquedb
from cliquedb.errors import ParameterError, UnknownNetworkError
from cliquedb.results.fit import KroneckerFit
from cliquedb.studies.kronecker import fit_kronecker, stored_fit


def cells(fit):
    return np.array([[fit.a, fit.b], [fit.c, fit.d]])


def load(db, pairs, name="net"):
    frame = pd.DataFrame(np.asarray(pairs), columns=["source", "target"])
    return db.load(frame, name=name, source="source", target="target")


def planted(initiator, directed, levels=11):
    """Toss every coin of the Kronecker power, and hide the labels."""
    rng = np.random.default_rng(5)
    chances = reduce(np.kron, [np.array(initiator)] * levels)
    heads = rng.random(chances.shape) < chances
    pairs = np.argwhere(heads if directed else np.triu(heads, 1))
    return rng.permutation(rng.permutation(len(chances))[pairs])


@pytest.mark.parametrize(
    ("initiator", "directed"),
    [
        ([[0.9, 0.6], [0.6, 0.2]], False),
        ([[0.98, 0.58], [0.58, 0.16]], False),
        ([[0.95, 0.35], [0.35, 0.7]], False),
        ([[0.99, 0.54], [0.49, 0.23]], True),
        ([[0.8, 0.7], [0.4, 0.3]], True),
        ([[0.6, 0.3], [0.9, 0.5]], True),
    ],
)
def test_planted_initiators_are_recovered(db, initiator, directed):
    load(db, planted(initiator, directed))
    fit = fit_kronecker(db.store, "net", directed=directed, seed=1)
    assert fit.size == 2048
    assert cells(fit) == pytest.approx(np.array(initiator), abs=0.05)
    assert fit.expected_edges == pytest.approx(fit.edges, rel=0.01)


@pytest.mark.parametrize("directed", [False, True])
def test_the_likelihood_is_that_of_a_labelling_at_its_best_initiator(db, directed):
    pairs = [(0, 1), (0, 2), (0, 3), (1, 2), (3, 4), (5, 0), (6, 1)]
    load(db, pairs)
    fit = fit_kronecker(db.store, "net", directed=directed, seed=3, steps=1)
    linked = np.zeros((8, 8), bool)
    linked[tuple(np.transpose(pairs))] = True
    linked = linked if directed else linked | linked.T
    orders = np.array(list(itertools.permutations(range(8))))
    graphs = linked[orders[:, :, None], orders[:, None, :]]

    def likelihoods(initiator, graphs):
        chances = reduce(np.kron, [initiator] * 3)
        terms = np.where(graphs, np.log(chances), np.log1p(-chances)) * ~np.eye(8, dtype=bool)
        return terms.sum(axis=(-2, -1)) / (1 if directed else 2)

    gaps = abs(likelihoods(cells(fit), graphs) - fit.log_likelihood)
    assert gaps.min() < 1e-9
    for nudge in np.random.default_rng(0).normal(0, 0.02, (20, 2, 2)):
        other = np.clip(cells(fit) + (nudge if directed else nudge + nudge.T), 1e-6, 1 - 1e-6)
        assert likelihoods(other, graphs[gaps.argmin()]) < fit.log_likelihood + 1e-6


@pytest.mark.parametrize(
    ("file", "directed", "snap"),
    [
        ("as20graph.txt", False, [[0.961, 0.581], [0.581, 0.055]]),
        # SNAP's gradient takes columns for sources, so this is the transpose of what it prints.
        ("soc-Epinions1.txt.gz", True, [[1.0, 0.476], [0.521, 0.145]]),
    ],
)
@pytest.mark.slow
def test_public_networks_agree_with_snap(db, reference, file, directed, snap):
    db.load(reference / "static" / file, name="net")
    fit = fit_kronecker(db.store, "net", directed=directed, seed=1)
    assert cells(fit) == pytest.approx(np.array(snap), abs=0.05)


def test_the_seed_alone_decides():
    def fitted(seed, threads):
        with cliquedb.connect(threads=threads) as db:
            load(db, planted([[0.9, 0.6], [0.5, 0.2]], True, levels=8))
            return cells(
                fit_kronecker(db.store, "net", directed=True, seed=seed, steps=50)
            ).tolist()

    assert fitted(1, 1) == fitted(1, 3) != fitted(2, 1)


def test_the_view_keeps_the_latest_of_each_direction(db):
    load(db, [(0, 1), (1, 0), (1, 0), (1, 2), (2, 2), (3, 1), (4, 1), (9, 9)])
    assert stored_fit(db.store, "net") is None
    arcs = fit_kronecker(db.store, "net", directed=True, seed=1)
    fit_kronecker(db.store, "net", seed=1)
    latest = fit_kronecker(db.store, "net")
    assert (arcs.edges, latest.edges, latest.size) == (5, 4, 8)
    assert stored_fit(db.store, "net") == latest
    assert stored_fit(db.store, "net", directed=True) == arcs
    assert latest.model.expected_edges(latest.size) == pytest.approx(latest.expected_edges)
    assert (
        cells(fit_kronecker(db.store, "net", seed=latest.seed)).tolist() == cells(latest).tolist()
    )
    assert f"[{arcs.a:.3f} {arcs.b:.3f};" in repr(KroneckerFit(**vars(arcs)))
    assert len(db.sql("from kronecker_fits")) == 2
    db.drop("net")
    assert db.sql("from _internal.kronecker_estimates").empty


@settings(max_examples=25)
@given(st.lists(st.tuples(st.integers(0, 9), st.integers(0, 9)), max_size=60), st.booleans())
def test_any_small_graph_gets_a_valid_initiator(db, pairs, directed):
    db.load([(0, 1), *pairs], name="net", columns="1,2", replace=True)
    fit = fit_kronecker(db.store, "net", directed=directed, seed=0, steps=20)
    assert 0 < fit.d <= fit.a < 1 and 0 < fit.b < 1 and 0 < fit.c < 1
    assert directed or fit.b == fit.c
    assert -math.inf < fit.log_likelihood <= 0


def test_mistakes_are_refused(db):
    db.generate("gnp", p=0, nodes=5, seed=1, name="empty")
    load(db, [(0, 1)])
    with pytest.raises(ParameterError, match="no edges"):
        fit_kronecker(db.store, "empty")
    with pytest.raises(ParameterError, match="steps"):
        fit_kronecker(db.store, "net", steps=0)
    with pytest.raises(ParameterError, match="directed"):
        fit_kronecker(db.store, "net", directed="no")
    with pytest.raises(UnknownNetworkError):
        stored_fit(db.store, "other")
