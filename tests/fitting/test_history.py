"""The history score: its summaries, its likelihood, and what it concludes."""

from collections import defaultdict
from itertools import combinations
from statistics import fmean

import networkx as nx
import numpy as np
import pytest
from pandas.testing import assert_frame_equal
from scipy import stats

import cliquedb
from cliquedb import _core
from cliquedb.models import LPAM, Copying, ForestFire, LPAMLinks, bounds
from cliquedb.studies.fit.likelihood import Regression
from cliquedb.studies.fit.normal import Normal
from cliquedb.studies.fit.summaries import NOISE

QUICK = {"effort": 0.5, "fresh": 8}


def defined_summaries(edges, batches):
    """Each summary from its definition, as a weighted mean of its cases."""
    cases, graph, arrived, active = defaultdict(list), nx.Graph(), {}, defaultdict(int)

    def note(name, value, weight=1):
        cases[name].append((value, weight))

    def relative(node):
        return np.log1p(graph.degree[node]) - fmean(np.log1p(d) for _, d in graph.degree)

    def age(node):
        return 1 - arrived[node] / len(graph)

    def old_pair(ends):
        note("closing", bool(set(graph[ends[0]]) & set(graph[ends[1]])))
        note("lesser_degree", min(map(relative, ends)))
        note("greater_degree", max(map(relative, ends)))
        for end in ends:
            note("end_age", age(end))
            note("end_idleness", np.log1p(graph.size() - active[end]))

    def newcomer(links):
        among = graph.subgraph(links)
        claims = {link: (among.degree[link], -graph.degree[link]) for link in links}
        anchors = [link for link in links if claims[link] == max(claims.values())]
        note("single_link", len(links) == 1)
        if len(links) > 1:
            note("within_anchor", among.degree[anchors[0]] == len(links) - 1)
        if len(links) > 2:
            note("link_density", fmean(graph.has_edge(*pair) for pair in combinations(links, 2)))
        for anchor in anchors:
            weight, near = 1 / len(anchors), list(graph[anchor])
            note("anchor_degree", relative(anchor), weight)
            note("anchor_age", age(anchor), weight)
            for node in near:
                times = graph.degree[node] * len(near) / sum(graph.degree[n] for n in near)
                size = ["small", "medium", "large", "hub"][sum(times > t for t in (0.5, 1, 2))]
                for name in [size] + ["few"] * (len(near) <= 3):
                    note(f"linked_{name}", node in links, weight)
            newer = {node for node in near if arrived[node] > arrived[anchor]}
            for name, side in {"any_newer": newer, "any_older": set(near) - newer}.items():
                if side:
                    note(name, bool(side & set(links)), weight)

    for nodes, end in batches:
        batch, brought = edges[graph.size() : end], defaultdict(list)
        for ends in batch if graph else []:
            old = [node for node in ends if node in graph]
            note("old_pairs", len(old) == 2)
            note("paired_arrivals", not old)
            if len(old) == 2:
                old_pair(ends)
            elif old:
                brought[max(ends)] += old
        for links in brought.values():
            newcomer(links)
        arrived |= dict.fromkeys(range(len(graph), nodes), (len(graph) + nodes) / 2)
        graph.add_nodes_from(range(nodes))
        graph.add_edges_from(batch)
        active.update((node, end) for ends in batch for node in ends)
    return {name: fmean(*zip(*rows, strict=True)) for name, rows in cases.items()}


@pytest.mark.parametrize("model", [Copying(0.5), ForestFire(0.4, 0.3), LPAMLinks(0.3, 0.8, 0.3)])
@pytest.mark.parametrize("tied", [1, 4])
def test_the_summaries_follow_their_definition(model, tied):
    edges = model.edges(80, tied)
    newest = np.maximum.accumulate(edges.max(axis=1))
    batches = [(nodes, int((newest < nodes).sum())) for nodes in range(tied, 81, tied)]
    found = _core.summarise_links(edges, np.array(batches, np.uint32))
    known = {name: x for name, x in zip(_core.LINK_SUMMARIES, found, strict=True) if x == x}
    assert known == pytest.approx(defined_summaries(edges.tolist(), batches))


def test_the_likelihood_approaches_that_of_a_known_normal():
    rng, noise = np.random.default_rng(1), np.array([[0.04, 0.01], [0.01, 0.01]])

    def mean(points):
        return np.column_stack([points[:, 0] * points[:, 1], points[:, 0] - points[:, 1] ** 2])

    around = Normal(np.full(2, 0.5), np.eye(2) / 25)
    points, data = around.draw(rng, 40_000), [0.3, 0.2]
    drawn = mean(points) + rng.multivariate_normal([0, 0], noise, len(points))
    regression = Regression(around, points, drawn - data)
    truth = stats.multivariate_normal(data, noise + NOISE**2 * np.eye(2))
    near = Normal(around.mean, around.covariance / 10).draw(rng, 20)
    assert regression.log_likelihood(near) == pytest.approx(truth.logpdf(mean(near)), abs=0.08)
    assert np.quantile(regression.own, 0.9) == pytest.approx(stats.chi2.ppf(0.9, 2), rel=0.03)
    assert regression.covers(np.array([[0.5, 0.5], [3, 3]])).tolist() == [True, False]


def disguised(db, edges, times, seed):
    rng = np.random.default_rng(seed)
    ends = rng.permutation(edges.max() + 1)[rng.permuted(edges, axis=1)]
    rows = rng.permutation(np.column_stack([ends, times])).tolist()
    return db.load(rows, f"net{seed}", columns="1,2,3")


@pytest.mark.parametrize("model", [Copying(0.35), LPAM(0.35, 0.6), ForestFire(0.3, 0.2)], ids=str)
def test_a_planted_model_is_named_with_its_values(db, model):
    fit = db.generate(model, nodes=500, seed=1).fit(["copying", "lpam", "forest-fire"], **QUICK)
    first = fit.rows("ranking").records()[0]
    assert (first["model"], first["adequate"]) == (model.family.name, True)
    assert fit.ranking.probability.sum() == pytest.approx(1)
    assert fit.ranking.probability.isna().tolist() == (~fit.ranking.adequate).tolist()
    assert not fit.ranking.tied[~fit.ranking.adequate].any()
    for row in fit.ranges.query("model == @model.family.name").itertuples():
        assert abs(row.estimate - model.values[row.parameter]) < row.high - row.low < 0.3
    assert "could have made the data" in repr(fit).splitlines()[1]
    assert max(map(len, repr(fit).splitlines())) <= 80


@pytest.mark.parametrize("model", [LPAM(0.35, 0.6), LPAMLinks(0.2, 0.5, 0.3)], ids=str)
def test_names_and_the_order_of_tied_rows_do_not_matter(db, model):
    edges = model.edges(300, 2)
    times = np.maximum.accumulate(edges.max(axis=1)) // 3
    fits = [disguised(db, edges, times, seed).fit("lpam", **QUICK) for seed in (1, 2)]
    for table in ("ranking", "ranges", "checks"):
        frames = (getattr(fit, table).drop(columns=["network", "run_id"]) for fit in fits)
        assert_frame_equal(*frames, check_exact=True)
    # Nor do coarse times make a model look wrong.
    assert fits[0].ranking.adequate[0] == (model.family.name == "lpam")


def test_where_none_fits_it_says_so_first_and_ranks_by_the_counts(db):
    edges = LPAMLinks(0.2, 0.5, 0.3).edges(300, 1)
    newest = np.maximum.accumulate(edges.max(axis=1))
    fit = disguised(db, edges, newest, 1).fit(["copying", "forest-fire"], **QUICK)
    assert fit.ranking.adequate.tolist() == [False, False]
    assert fit.ranking.probability.isna().all()
    assert fit.ranking.mean_count_error.is_monotonic_increasing
    old_pairs = (edges.max(axis=1) < newest)[1:].mean()
    [check] = fit.checks.query("model == 'copying' and summary == 'old_pairs'").itertuples()
    assert (check.observed, check.median, check.is_far) == (pytest.approx(old_pairs), 0, True)
    assert repr(fit).splitlines()[1] == "None of these models could have made the data."
    assert f"{old_pairs:.1%}" in repr(fit)


def test_counts_alone_are_judged_by_the_same_method(db, folder):
    counts = db.generate(Copying(0.4), nodes=500, seed=1).analyze().clique_counts()
    counts = counts.pivot(index="nodes", columns="k")["count"].add_prefix("#clique-")
    counts.rename_axis("#nodes").to_csv("counts.csv")
    fit = db.load("counts.csv").fit(["copying", "barabasi-albert"], **QUICK)
    assert fit.ranking.set_index("model").adequate.to_dict() == {
        "copying": True,
        "barabasi-albert": False,
    }
    assert set(fit.checks.kind) == {"count"}
    assert fit.model().p == pytest.approx(0.4, abs=0.04)


@pytest.mark.slow
def test_equal_models_share_the_probability_and_a_vaguer_one_gets_less(db):
    def copier(name, high):
        @bounds(p=(0.2, high))
        def model(nodes, rng, p):
            return Copying(p).edges(nodes, int(rng.integers(2**62)))

        model.__name__ = name
        return model

    models = [copier("one", 0.4), copier("twin", 0.4), copier("vague", 1)]
    fit = db.generate(Copying(0.3), nodes=300, seed=1).fit(models, effort=2, fresh=5)
    assert fit.ranking.probability.tolist() == pytest.approx([4 / 9, 4 / 9, 1 / 9], abs=0.15)
    assert fit.ranking.model[2] == "vague"
    assert "cannot be told apart" in " ".join(repr(fit).split())


def test_one_score_does_not_displace_another(db):
    net = db.generate(Copying(0.3), nodes=100, seed=1)
    for score in ("kl", "history", "counts", "kl"):
        net.fit("copying", score=score, **QUICK)
    shown = db.rows("select score, latest, adequate from model_ranking order by score").rows
    assert shown == [("counts", False, None), ("history", False, True), ("kl", True, None)]
    assert db.rows("select fitted_by from model_ranges where latest").rows == [("kl",)]
    assert len(net.plot("kl").get_yticks()) == 1


@pytest.mark.slow
def test_eight_parameters_are_searched(db):
    names = [f"p{at}" for at in range(8)]

    @bounds(**dict.fromkeys(names, (0, 1)))
    def bands(nodes, rng, **values):
        """Each parameter is the chance of a second link while the network doubles once."""
        new = np.arange(2, nodes)
        chance = np.array([values[name] for name in names])[np.log2(new).astype(int) - 1]
        second = new[rng.random(len(new)) < chance]
        pairs = [[1, 0], *np.c_[new, new - 1].tolist(), *np.c_[second, second - 2].tolist()]
        return sorted(pairs, key=max)

    truth = dict(zip(names, [0.5, 0.5, 0.8, 0.2, 0.9, 0.1, 0.7, 0.3], strict=True))
    net = db.generate(cliquedb.models.create(bands, **truth), nodes=512, seed=1)
    found = net.fit(bands, score="counts", fresh=10).model().values
    assert [found[name] for name in names[4:]] == pytest.approx([0.9, 0.1, 0.7, 0.3], abs=0.25)
    assert net.fit(bands, fresh=10).ranking.adequate[0]
