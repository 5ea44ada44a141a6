"""What every built-in model promises: simple graphs, fixed seeds, checks and limits."""

import dataclasses
import hashlib
import math
import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cliquedb import models
from cliquedb.errors import InputError, LimitError, ParameterError
from cliquedb.models import (
    GNM,
    GNP,
    LPAM,
    ActiveCore,
    BarabasiAlbert,
    Copying,
    ForestFire,
    Kronecker,
    LPAMLinks,
    WattsStrogatz,
)
from cliquedb.times import Clock

DIGESTS = {
    Copying(0.5): "2293803f3e43532e",
    LPAM(0.43, 0.88): "cbfb3ac69338c957",
    LPAM(0.43, 0.5, "proportional"): "da9324d62633f3f6",
    LPAMLinks(0.2, 0.5, 0.4): "98eedf90e756004d",
    ForestFire(0.37, 0.32): "5ea1ead6d70353c0",
    BarabasiAlbert(3): "55949cfb43ab1f39",
    ActiveCore(): "e77b864b1c5c8468",
    GNP(0.01): "28115a2a73f7bad3",
    GNP(0.3): "d96d90e9ab1a9fc3",
    GNM(4000): "4f6eab507df923ea",
    WattsStrogatz(4, 0.1): "830fadb30654c180",
    Kronecker([[0.99, 0.54], [0.49, 0.13]]): "58d9038e169f0432",
}

chance = st.sampled_from([0, -0.0, 5e-324, 1]) | st.floats(0, 1)
growing = st.one_of(
    st.builds(Copying, chance),
    st.builds(LPAM, chance, chance, st.sampled_from(["equal", "proportional"])),
    st.builds(ForestFire, chance, chance),
    st.builds(BarabasiAlbert, st.integers(1, 70)),
)
static = st.builds(GNP, chance) | st.builds(WattsStrogatz, st.integers(1, 40), chance)
sizes, seeds = st.integers(1, 64), st.integers(0, 2**63 - 1)


def assert_simple(edges, nodes):
    assert edges.dtype == np.uint32 and edges.shape[1:] == (2,) and edges.flags.c_contiguous
    assert (edges < nodes).all() and (edges[:, 0] != edges[:, 1]).all()
    assert len({frozenset(edge) for edge in edges.tolist()}) == len(edges)


@pytest.mark.parametrize("model", DIGESTS, ids=str)
def test_a_seed_fixes_the_network(model):
    networks = [model.edges(1024, seed).astype("<u4").tobytes() for seed in (0, 1, 2**63 - 1)]
    assert len(set(networks)) == 3
    assert hashlib.sha256(b"".join(networks)).hexdigest()[:16] == DIGESTS[model]


@pytest.mark.parametrize("model", DIGESTS, ids=str)
def test_a_model_is_a_value(model):
    assert pickle.loads(pickle.dumps(model)) == model
    assert models.create(model.name, **model.values) == model == model.family(**model.values)
    with pytest.raises(dataclasses.FrozenInstanceError):
        setattr(model, next(iter(model.values)), 0)


def test_every_registered_model_is_pinned():
    assert {type(model) for model in DIGESTS} == set(models.MODELS.values())


@given(growing, sizes, seeds)
def test_growth_is_simple_connected_and_in_order(model, nodes, seed):
    edges = model.edges(nodes, seed)
    assert_simple(edges, nodes)
    assert (edges[:, 0] > edges[:, 1]).all()
    assert edges[:, 0].tolist() == sorted(edges[:, 0])
    assert set(edges[:, 0]) == set(range(1, nodes))
    assert np.array_equal(model.edges(nodes + 5, seed)[: len(edges)], edges)


@given(static, sizes, seeds)
def test_static_graphs_are_simple(model, nodes, seed):
    edges = model.edges(nodes, seed)
    assert_simple(edges, nodes)
    if isinstance(model, WattsStrogatz):
        assert len(edges) == min(nodes * model.neighbours, math.comb(nodes, 2))


@given(sizes, chance, seeds)
def test_gnm_has_exactly_m_edges(nodes, density, seed):
    m = round(density * math.comb(nodes, 2))
    edges = GNM(m).edges(nodes, seed)
    assert_simple(edges, nodes)
    assert len(edges) == m


@pytest.mark.parametrize(
    ("model", "edges"),
    [
        *[(model, 39) for model in (Copying(0), LPAM(0, 0), LPAM(0, 1), ForestFire(0, 0))],
        *[(model, 780) for model in (Copying(1), LPAM(1, 0), LPAM(1, 1), ForestFire(1, 1), GNP(1))],
        (GNP(0), 0),
        (GNP(-0.0), 0),
        (BarabasiAlbert(3), 114),
    ],
    ids=str,
)
def test_the_ends_of_the_ranges(model, edges):
    assert len(model.edges(40, 1)) == edges
    assert model.expected_edges(40) in (None, pytest.approx(edges))
    assert model.edges(1, 1).shape == (0, 2)


def test_an_unwired_ring_is_the_lattice():
    expected = {frozenset([u, (u + d) % 9]) for u in range(9) for d in (1, 2)}
    assert set(map(frozenset, WattsStrogatz(2, 0).edges(9, 1).tolist())) == expected


@given(growing, seeds)
def test_growth_extends_a_starting_graph(model, seed):
    edges = model.extend([(3, 1), (0, 1), (1, 3), (2, 2), (4, 0)], 30, seed)
    assert_simple(edges, 30)
    assert edges[:3].tolist() == [[3, 1], [0, 1], [4, 0]]
    assert set(edges[3:, 0]) == set(range(5, 30))
    assert np.array_equal(model.extend([], 30, seed), model.edges(30, seed))


def test_a_starting_graph_must_fit():
    with pytest.raises(InputError, match=r"from 0 to 4, but one is \[0, 5\]"):
        Copying(0.5).extend([(0, 5)], 5, 1)


def test_growth_events_are_timed_by_arrival():
    events = LPAM(0.5, 0.5).events(20, 3)
    assert events.clock == Clock()
    assert events.names.tolist() == [str(node) for node in range(20)]
    assert events.ticks.tolist() == events.pairs[:, 0].tolist()
    assert events.listed_nodes.tolist() == events.listed_ticks.tolist() == list(range(20))
    assert events.origin.options["seed"] == 3


def test_static_events_list_isolated_nodes():
    events = GNM(1).events(5, 3)
    assert events.clock is None
    assert events.listed_nodes.tolist() == list(range(5))
    assert not events.ticks.any() and not events.listed_ticks.any()


def test_initiators_can_be_typed_as_text():
    expected = Kronecker(np.array([[0.9, 0.5], [0.5, 0.1]]))
    assert Kronecker("0.9 0.5; 0.5 0.1") == Kronecker("[.9, .5; .5, .1]") == expected
    assert expected.size_for(1000) == 1024


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Copying(1.01), "p must be a number from 0 to 1, got 1.01"),
        (lambda: Copying(math.nan), "got nan"),
        (lambda: Copying("0.5"), "got '0.5'"),
        (lambda: Copying(True), "got True"),
        (lambda: LPAM(0.5, 0.5, "even"), "'equal' or 'proportional'"),
        (lambda: BarabasiAlbert(2.5), "m must be a whole number"),
        (lambda: GNM(11).edges(5, 1), "room for 10 edges"),
        (lambda: GNP(0.5).edges(0, 1), "nodes must be"),
        (lambda: GNP(0.5).edges(5, -1), "seed must be"),
        (lambda: Kronecker([[1, 1]]), "square matrix"),
        (lambda: Kronecker([[1, 1], [1]]), "square matrix"),
        (lambda: Kronecker("a b"), "square matrix"),
        (lambda: Kronecker([]), "square matrix"),
        (lambda: Kronecker([[1, 2], [1, 1]]), "each cell"),
        (lambda: Kronecker("1 1; 1 0", directed="no"), "true or false"),
        (lambda: Kronecker("1 1; 1 0").edges(1000, 1), "ask for 512 or 1024"),
        (lambda: Kronecker([np.eye(2), np.eye(3)]).edges(36, 1), "ask for 6$"),
        (lambda: models.create("lpan"), "Choose from copying, lpam"),
        (lambda: models.create("lpam", p=0.5), "lpam takes p, r, spread; set r"),
        (lambda: models.create("gnp", m=5), "gnp takes p, and has no 'm'"),
    ],
)
def test_mistakes_are_named(call, message):
    with pytest.raises(ParameterError, match=message):
        call()


@pytest.mark.parametrize(
    ("model", "nodes", "size"),
    [
        (Copying(1), 10**6, "about 499,999,...,... edges"),
        (GNP(0.5), 10**6, "about 249,999,750,000 edges"),
        (Kronecker("1 1; 1 1", directed=True), 2**20, "about 1,099,511,627,776 edges"),
        (GNP(0), 10**9, "1,000,000,000 nodes"),
    ],
    ids=str,
)
def test_a_network_known_to_be_too_large_is_refused(model, nodes, size):
    with pytest.raises(LimitError, match=f"{size}.*max.edges"):
        model.edges(nodes, 1)


def test_a_network_that_grows_too_large_is_stopped():
    with pytest.raises(LimitError, match=r"about 5\.0e9 edges.*max.edges"):
        ForestFire(1, 1).edges(100_000, 1, max_edges=500_000)
    assert len(ForestFire(1, 1).edges(100, 1, max_edges=4950)) == 4950


def test_a_hopeless_fire_is_stopped_long_before_the_limit():
    with pytest.raises(LimitError, match=r"has 10\d{5} edges.*about 5\.0e11 edges"):
        ForestFire(1, 1).edges(1_000_000, 1)
