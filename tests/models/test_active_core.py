"""The active-core model, against theory and against a plain reading of its description."""

import json
import math
import pickle
import random
from itertools import accumulate

import igraph
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from models.agreement import BAND, gap

from cliquedb.errors import LimitError, ParameterError
from cliquedb.models import ActiveCore, Start

chance = st.sampled_from([0, 1]) | st.floats(0, 1)
any_model = st.builds(
    ActiveCore,
    core=st.sampled_from([0.01, 1e9]) | st.floats(0.01, 100),
    growth=st.floats(0, 3),
    skew=st.sampled_from([0, 1, 1 + 1e-15, 10]) | st.floats(0, 10),
    turnover=chance,
    burst=chance,
    density=st.floats(0, 1000),
    exponent=st.floats(0, 3),
)
seeds = st.integers(0, 2**63 - 1)


@st.composite
def schedules(draw):
    """Sizes that may repeat a number of nodes, jump, stand still or fill every pair."""
    nodes, edges = sorted(draw(st.lists(st.integers(1, 40), min_size=1, max_size=6))), [0]
    for n in nodes:
        most = math.comb(n, 2)
        edges.append(draw(st.just(most) | st.integers(edges[-1], most)))
    return nodes, edges[1:]


def assert_simple(edges):
    assert len({frozenset(edge) for edge in edges.tolist() if edge[0] != edge[1]}) == len(edges)


@given(any_model, st.integers(1, 50), seeds)
def test_edges_follow_the_power_law(model, nodes, seed):
    edges = model.edges(nodes, seed)
    law = min(model.density * 1000 * (nodes / 1000) ** model.exponent, math.comb(nodes, 2))
    assert abs(len(edges) - law) <= 0.5001 and len(edges) == model.expected_edges(nodes)
    assert_simple(edges)
    assert (edges < nodes).all()
    assert np.array_equal(model.edges(nodes + 5, seed)[: len(edges)], edges)


@given(any_model, schedules(), seeds)
def test_it_passes_through_every_snapshot(model, schedule, seed):
    edges = model.following(*schedule).edges(schedule[0][-1], seed)
    assert_simple(edges)
    assert len(edges) == schedule[1][-1]
    for nodes, count in dict(zip(*schedule, strict=True)).items():
        assert (edges[:count] < nodes).all()
        assert count == len(edges) or edges[count].max() >= nodes


def test_past_the_last_snapshot_it_follows_their_power_law():
    model = ActiveCore().following([100, 400, 1600], [200, 1600, 12800])
    assert (model.exponent, model.density) == (1.5, pytest.approx(0.2 * 1000**0.5, rel=1e-3))
    assert len(model.edges(6400, 1)) == pytest.approx(102_400, rel=1e-3)
    assert pickle.loads(pickle.dumps(model)) == model != ActiveCore(**model.values)
    assert json.loads(json.dumps(model.events(100, 1).origin.options))["schedule"][0] == [100, 200]


@pytest.mark.parametrize("edges", [150, 420])
def test_a_closed_population_with_no_skew_is_a_uniform_random_graph(edges):
    nodes, pairs = 30, math.comb(30, 2)
    model = ActiveCore(skew=0, burst=0).following([nodes, nodes], [0, edges])
    graphs = [igraph.Graph(nodes, model.edges(nodes, seed).tolist()) for seed in range(1000)]
    expected = math.comb(nodes, 3) * math.perm(edges, 3) / math.perm(pairs, 3)
    assert gap([len(graph.list_triangles()) for graph in graphs], expected) < BAND


def weights(nodes, core, skew):
    """The integral of (x + core)**-skew over each rank."""
    bounds = np.arange(nodes + 1) + core
    return abs(np.diff(np.log(bounds) if skew == 1 else bounds ** (1.0 - skew)))


@pytest.mark.parametrize("skew", [0.5, 1, 2.5])
def test_a_start_is_ranked_by_degree_and_drawn_by_rank(skew):
    start = Start(6, np.array([[4, 2], [4, 0], [4, 1], [2, 0], [2, 1], [4, 3]], np.uint32))
    model = ActiveCore(core=2, growth=0, skew=skew).following([7], [7])
    targets = np.array([model.edges(7, seed, start=start)[-1, 1] for seed in range(2000)])
    expected = weights(6, 2, skew)
    drawn = targets[:, None] == [4, 2, 0, 1, 3, 5]
    assert (gap(drawn, expected / expected.sum()) < BAND).all()


def plain(model, nodes, seed):
    """The model as the manual describes it."""
    rng, order, edges, linked = random.Random(seed), [0], [], set()

    def rank(widenings=0):
        core, skew = model.core * (len(order) / 1000) ** model.growth, model.skew
        for _ in range(widenings):
            core, skew = min(2 * core, len(order)), skew if core < len(order) else 0
        sums = list(accumulate(weights(len(order), core, skew).tolist()))
        return rng.choices(range(len(order)), cum_weights=sums)[0]

    for new in range(1, nodes):
        pair, tries = (new, order[rank()]), 0
        place = rank() if rng.random() < model.turnover else new
        order.append(new)
        order[new], order[place] = order[place], new
        due = round(model.density * 1000 * ((new + 1) / 1000) ** model.exponent)
        while len(edges) < min(due, math.comb(new + 1, 2)):
            if pair[0] != pair[1] and frozenset(pair) not in linked:
                edges.append(pair)
                linked.add(frozenset(pair))
                tries = 0
            tries += 1
            widenings = max(tries - 8, 0)
            again = not widenings and rng.random() < model.burst
            pair = edges[-1][0] if again else order[rank(widenings)], order[rank(widenings)]
    return edges


def features(edges, nodes):
    graph, edges = igraph.Graph(nodes, np.asarray(edges).tolist()), np.asarray(edges)
    runs = (edges[1:, 0] == edges[:-1, 0]).mean()
    return [len(graph.list_triangles()), graph.maxdegree(), edges.mean(), runs]


def test_it_agrees_with_its_description_and_each_parameter_shows():
    values = {"core": 10, "growth": 0.5, "skew": 2, "turnover": 0.2, "burst": 0.4, "density": 8}
    reference = [features(plain(ActiveCore(**values), 40, seed), 40) for seed in range(120)]

    def worst_gap(**changes):
        model = ActiveCore(**values | changes)
        return gap([features(model.edges(40, seed), 40) for seed in range(400)], reference).max()

    assert worst_gap() < BAND
    for name in ("core", "growth", "skew", "turnover", "burst"):
        assert worst_gap(**{name: values[name] * 2.4}) > BAND, name


def test_a_real_start_gains_the_edges_that_the_law_adds():
    model = ActiveCore(density=3, exponent=1)
    edges = model.extend([(node, 0) for node in range(1, 100)], 200, 1)
    assert_simple(edges)
    assert len(edges) == 99 + 300


@pytest.mark.parametrize(
    ("nodes", "edges", "message"),
    [
        ([5, 6], [3], "2 numbers of nodes do not match 1"),
        ([5], [11], "edges of 5 nodes must be a whole number from 0 to 10"),
        ([5, 6], [8, 7], r"cannot shrink.*\(5, 8\) to \(6, 7\)"),
        ([0], [0], "nodes must be"),
    ],
)
def test_an_impossible_schedule_is_refused(nodes, edges, message):
    with pytest.raises(ParameterError, match=message):
        ActiveCore().following(nodes, edges)


def test_every_pair_can_be_filled_without_a_long_search():
    assert len(ActiveCore(density=10**6).edges(700, 1)) == math.comb(700, 2)


def test_too_many_edges_are_refused_at_once():
    with pytest.raises(LimitError, match="about 5,000,000,000 edges"):
        ActiveCore(exponent=2).edges(10**6, 1)
