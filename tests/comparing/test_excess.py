"""`rewired-growth`, the cliques beside it, and what a comparison concludes."""

from collections import Counter
from itertools import combinations, pairwise

import igraph
import numpy as np
import pytest
from helpers import run
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import chisquare

from cliquedb import count_cliques
from cliquedb.models import GNM, LPAM, Copying, nulls
from cliquedb.timeline import Cuts, Timeline


def null_of(edges, ends):
    pairs = np.array(edges, np.uint32).reshape(-1, 2)
    nodes = int(pairs.max(initial=0)) + 1
    return nulls.RewiredGrowth(Timeline.static(nodes, pairs), Cuts(np.array(ends), np.array(ends)))


def stretches(edges, ends):
    edges = np.asarray(edges).tolist()
    return tuple(frozenset(map(frozenset, edges[a:b])) for a, b in pairwise([0, *ends]))


def reachable(start):
    """Every history that swaps lead to, by search."""
    seen, waiting = {start}, [start]
    while waiting:
        history = waiting.pop()
        present = frozenset().union(*history)
        for at, own in enumerate(history):
            for (a, b), other in combinations(own, 2):
                for c, d in (tuple(other), tuple(other)[::-1]):
                    new = {frozenset((a, d)), frozenset((c, b))}
                    if a != d and c != b and not new & present:
                        swapped = own - {frozenset((a, b)), other} | new
                        found = (*history[:at], swapped, *history[at + 1 :])
                        waiting += {found} - seen
                        seen.add(found)
    return seen


@pytest.mark.parametrize(
    ("edges", "ends"),
    [
        ([(0, 1), (2, 3), (0, 4), (1, 5), (2, 5)], [2, 5]),
        ([(0, 1), (2, 3), (0, 2), (1, 3)], [2, 4]),
        ([(0, 1), (2, 3), (1, 4), (3, 5), (0, 2), (4, 5)], [2, 4, 6]),
        ([(0, 1), (1, 2), (3, 4), (0, 5), (2, 4), (1, 3)], [3, 3, 6]),
    ],
)
def test_every_history_that_swaps_reach_is_equally_likely(edges, ends):
    draw, possible = null_of(edges, ends), reachable(stretches(edges, ends))
    drawn = Counter(stretches(draw(seed).pairs, ends) for seed in range(40 * len(possible) + 500))
    assert drawn.keys() == possible
    assert chisquare(list(drawn.values())).pvalue > 0.001


def test_swaps_do_not_reach_every_history_with_the_degrees():
    # Each matching of four nodes has the same degrees, but every swap would repeat a pair.
    edges, ends = [(0, 1), (2, 3), (0, 2), (1, 3), (0, 3), (1, 2)], [2, 4, 6]
    draw = null_of(edges, ends)
    assert stretches(draw(1).pairs, ends) == stretches(edges, ends)
    assert draw.moved(draw(1)).tolist() == [0, 0, 0]


@given(
    st.lists(st.sampled_from(list(combinations(range(9), 2))), unique=True),
    st.lists(st.integers(0, 36)),
    st.integers(0, 2**32),
)
def test_each_snapshot_keeps_its_degrees(edges, cuts, seed):
    ends = sorted([min(cut, len(edges)) for cut in cuts] + [len(edges)])
    draw = null_of(edges, ends)
    replicate = draw(seed)
    pairs = replicate.pairs.tolist()
    assert len({frozenset(pair) for pair in pairs if pair[0] != pair[1]}) == len(edges)
    for end, moved in zip(ends, draw.moved(replicate), strict=True):
        assert Counter(np.ravel(pairs[:end])) == Counter(np.ravel(edges[:end]))
        new = set(map(frozenset, pairs[:end])) - set(map(frozenset, edges[:end]))
        assert moved == pytest.approx(len(new) / max(end, 1))


@pytest.mark.parametrize("schedule", [{}, {"at_edges": [40, 333]}, {"fit_nodes": (30, 90)}])
def test_the_view_holds_the_counts_of_the_network_and_its_replicates(db, schedule):
    net = db.generate(LPAM(0.5, 0.8), 120, seed=2)
    exponents = net.analyze(**schedule).exponents().set_index("k").exponent
    comparison = net.compare("rewired-growth", replicates=3, seed=1)
    table, excess = comparison.table().set_index("measure"), db.sql("from clique_excess")
    assert excess.drop(columns="run_id").equals(comparison.excess())
    assert table.loc["exponent_2", ["observed", "low", "high"]].tolist() == pytest.approx(
        [exponents[2]] * 3
    )
    assert table.observed["exponent_3"] == pytest.approx(exponents[3])
    edges = net.to_igraph().get_edgelist()
    ends = sorted({*(each.edges for each in net.snapshots()), net.edges})
    stored = net._prefix().timeline().pairs
    seeds = db.rows("select distinct seed from comparison_values").rows
    drawn = [null_of(stored, ends)(seed).pairs.tolist() for (seed,) in seeds]
    for row in excess[excess.k <= 5].itertuples():
        found = [
            len(igraph.Graph(each[: row.edges]).cliques(row.k, row.k)) for each in (edges, *drawn)
        ]
        assert (row.observed, row.low, row.high) == (found[0], min(found[1:]), max(found[1:]))
        assert row.expected == pytest.approx(np.mean(found[1:]))
    assert excess.edges.max() == net.edges and excess.k.max() == max(net.count_cliques())


def test_nothing_is_claimed_where_few_edges_can_move(db):
    net = db.generate(Copying(1), 30, seed=1)
    said = repr(net.compare("rewired-growth", replicates=3, seed=1))
    assert "could move only 0%" in said and "account" not in said
    assert db.sql("from clique_excess").ratio.isna().all()


def test_a_network_resembles_the_model_that_made_it(db):
    edges = np.random.default_rng(1).permutation(GNM(1500).edges(150, seed=5))
    net = db.load(edges, name="random", row_order=True)
    said = " ".join(repr(net.compare("gnm,barabasi-albert,rewired-growth", seed=1)).split())
    assert "It resembles gnm" in said or "It resembles rewired-growth and gnm" in said
    assert "barabasi" not in said and "account for its cliques up to k = " in said
    assert "too few to say" in repr(net.compare("gnm", replicates=3, seed=1))


def test_one_measure_far_out_rejects_a_model(db):
    net = db.generate(LPAM(0.45, 0.9), 300, seed=1)
    assert "does not resemble gnm" in repr(net.compare("gnm", measures="transitivity", seed=1))
    few = net.compare("gnm", measures="transitivity,giant_share", replicates=19, seed=1)
    assert "does not resemble gnm" in repr(few)


def test_models_compared_on_different_measures_share_a_report(db, folder):
    net = db.generate(LPAM(0.45, 0.9), 60, seed=1)
    net.compare("gnm,gnp", measures="transitivity,mean_distance", replicates=3, seed=1)
    net.compare("gnm", measures="transitivity", replicates=3, seed=1)
    assert "mean distance" in net.report("report.html").read_text("utf-8")


def test_the_command_opens_with_conclusions(folder):
    run("generate", "lpam", "--nodes", 150, "--set", "p=0.45,r=0.9", "--seed", 1)
    brief = run("compare", "lpam", "--replicates", 9, "--seed", 1).stdout
    assert len(brief.splitlines()) < 30 and "resembles none" in brief and "▲" not in brief
    named = run("compare", "lpam", "--against", "timestamp-shuffling", "--replicates", 2).stdout
    assert "timestamp shuffling" in named and "no test of" in named


PUBLISHED = {
    "sx-mathoverflow.txt.gz": [1.04, 1.11, 1.09, 0.99],
    "soc-sign-bitcoinalpha.csv.gz": [0.90, 0.78, 0.62, 0.44],
    "email-Eu-core-temporal.txt.gz": [0.54, 0.19, 0.05, 0.01],
    "CollegeMsg.txt.gz": [1.48, 2.95, 7.0, 15],
}


@pytest.mark.slow
@pytest.mark.parametrize("file", PUBLISHED)
def test_real_networks_have_their_ratios_and_more_swaps_change_nothing(db, reference, file):
    net = db.load(reference / "temporal" / file)
    replicates = 4 if net.edges > 100_000 else 20
    found = net.compare("rewired-growth", measures="edges", replicates=replicates, seed=1).excess()
    last = found[found.edges == net.edges].set_index("k").loc[3:6]
    assert (1 / last.ratio).tolist() == pytest.approx(PUBLISHED[file], rel=0.2, abs=0.005)
    timeline, ends = net._prefix().timeline(), np.array([each.edges for each in net.snapshots()])
    usual, longer = (
        np.array(
            [
                list(count_cliques(draw(seed).pairs, max_k=4).values())[2:]
                for seed in range(replicates)
            ]
        )
        for rounds in (nulls.REWIRING_ROUNDS, 5 * nulls.REWIRING_ROUNDS)
        for draw in [nulls.RewiredGrowth(timeline, Cuts(ends, ends), rounds)]
    )
    error = np.hypot(usual.std(axis=0, ddof=1), longer.std(axis=0, ddof=1)) / replicates**0.5
    assert (abs(usual.mean(axis=0) - longer.mean(axis=0)) < 4 * error).all()
