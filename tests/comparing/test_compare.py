"""A network beside its models: values against igraph and the other commands, and the marks."""

import json

import igraph
import numpy as np
import pytest
from helpers import loopback_cluster, run, run_csv

import cliquedb
from cliquedb.analysis import cliques
from cliquedb.errors import ParameterError, StoreError
from cliquedb.models import GNP, LPAM, BarabasiAlbert, Copying, Kronecker, WattsStrogatz
from cliquedb.present.numbers import compact
from cliquedb.studies.compare.matching import NULLS

EDGES = LPAM(0.45, 0.8).edges(200, seed=3).tolist()
ROWS = [(u, v, time) for time, (u, v) in enumerate(EDGES)]


def by_measure(comparison, model=None):
    table = comparison.table()
    return (table if model is None else table[table["model"] == model]).set_index("measure")


@pytest.fixture(scope="module")
def compared():
    with cliquedb.connect() as db:
        net = db.load(ROWS, name="net")
        yield db, net, net.compare(replicates=9, seed=1)


def test_the_network_agrees_with_igraph(compared):
    graph, seen = igraph.Graph(EDGES), by_measure(compared[2], "gnm")["observed"]
    sizes = [len(clique) for clique in graph.cliques(min=2)]
    degree, distance = np.mean(graph.degree()), graph.average_path_length()
    clustering = graph.transitivity_avglocal_undirected("zero")
    expected = {
        "mean_degree": degree,
        "degree_spread": np.std(graph.degree()),
        "max_degree": graph.maxdegree(),
        "components": 1,
        "mean_distance": distance,
        "mean_clustering": clustering,
        "transitivity": graph.transitivity_undirected(),
        "small_world": clustering / graph.density() / (distance * np.log(degree) / np.log(200)),
        "mean_clique_size": np.mean(sizes),
        **{f"cliques_{k}": sizes.count(k) for k in (3, 4, 5)},
    }
    assert seen[list(expected)].to_dict() == pytest.approx(expected)


@pytest.mark.parametrize("options", [{}, {"fit_nodes": (50, 150)}, {"every": 40}])
def test_exponents_are_those_of_the_view(db, options):
    net = db.load(ROWS, name="net")
    net.analyze(**options)
    seen = by_measure(net.compare("shuffled", replicates=1, max_k=6))["observed"]
    exponents = db.sql("from scaling_exponents").set_index("k")["exponent"]
    for k in range(2, 7):
        assert seen[f"exponent_{k}"] == pytest.approx(exponents[k], abs=1e-9)


def test_each_model_keeps_what_it_is_matched_on(compared):
    table = compared[2].table()
    assert tuple(table["model"].unique()) == NULLS
    cells = table.set_index(["model", "measure"])
    for key in [("gnm", "edges"), ("rewired", "degree_spread"), ("shuffled", "cliques_4")]:
        assert cells.loc[key, ["low", "high"]].tolist() == [cells.loc[key, "observed"]] * 2
    assert table[table["matched"]]["outside"].isna().all()
    assert cells.loc[("gnp", "cliques_3"), "outside"]
    assert cells.loc[("kronecker", "nodes"), "high"] < 256
    static = table[table["measure"].str.startswith(("exponent", "link", "attachment"))]
    assert set(static.dropna(subset="mean")["model"]) == {
        "barabasi-albert",
        "rewired-growth",
        "shuffled",
    }


@pytest.mark.parametrize(
    ("model", "reachable"),
    [(BarabasiAlbert(5), True), (WattsStrogatz(4, 0.1), True), (LPAM(0.48, 1), False)],
)
def test_the_ring_has_the_networks_clustering_if_it_can(db, model, reachable):
    net = db.generate(model, 500, seed=1)
    [ring] = net.compare("watts-strogatz", measures="mean_clustering", seed=1).rows().records()
    assert ring["matched"] == reachable
    assert ring["outside"] == (None if reachable else True)
    assert (ring["mean"] == pytest.approx(ring["observed"], rel=0.05)) == reachable


def test_random_graphs_agree_with_theory(db):
    found = by_measure(db.load(ROWS, name="net").compare("gnp", seed=1)).dropna(subset="theory")
    found = found.drop(["mean_distance", "cliques_4", "cliques_5"])  # leading order; too rare
    assert len(found) == 7
    assert found["mean"].tolist() == pytest.approx(found["theory"].tolist(), rel=0.1)


@pytest.mark.slow
def test_a_models_own_networks_fall_outside_as_often_as_stated(db):
    marks = []
    for seed in range(30):
        net = db.generate(Copying(0.4), 60, seed=seed, name="own", replace=True)
        measures = "mean_clustering,mean_distance,exponent_2,attachment_ratio"
        table = net.compare(Copying(0.4), measures=measures, replicates=4, seed=seed).table()
        marks += table["outside"].tolist()
        assert set(table["coverage"]) == {0.6}
    assert np.mean(marks) == pytest.approx(0.4, abs=0.12)


def test_distributions(compared):
    db = compared[0]
    bins = db.sql("from comparison_distributions")
    shares = bins[bins["distribution"].isin(["degree", "distance", "link_distance"])]
    totals = shares.groupby(["model", "distribution"])[["observed", "mean"]].sum()
    assert len(totals) == 2 * len(NULLS) + 3 and np.allclose(totals, 1)
    degrees = bins[bins["distribution"] == "degree"]
    kept, random = (degrees[degrees["model"] == model] for model in ("rewired", "gnm"))
    counts = np.bincount(igraph.Graph(EDGES).degree())
    assert kept["low"].tolist() == kept["observed"].tolist() == list(counts[counts > 0] / 200)
    assert (random["value"] * random["mean"]).sum() == pytest.approx(len(EDGES) / 100)
    assert random["mean_at_least"].iloc[0] == pytest.approx(1)


def test_results_depend_on_the_seed_alone(compared):
    with cliquedb.connect(threads=3) as db:
        net = db.load(ROWS, name="net")
        net.compare("kronecker", replicates=1, seed=7)
        assert net.compare(replicates=9, seed=1).rows() == compared[2].rows()
        alone = by_measure(net.compare("rewired", replicates=9, seed=1))
        assert alone["mean"].equals(by_measure(compared[2], "rewired")["mean"])


@pytest.mark.slow
def test_a_cluster_gives_the_same(compared):
    with cliquedb.connect() as db, loopback_cluster(workers=1) as cluster:
        net = db.load(ROWS, name="net")
        remote = net.compare(replicates=9, seed=1, scheduler=cluster.scheduler_address)
        assert remote.rows() == compared[2].rows()


@pytest.mark.parametrize(("model", "limit"), [(Copying(0.5), 1000), (GNP(0.99), 20_000)])
def test_a_model_with_a_costly_replicate_gets_no_mean(db, model, limit):
    comparison = db.load(ROWS, name="net").compare(["gnm", model], max_edges=limit, seed=1)
    costly = by_measure(comparison, str(model))
    assert costly[["mean", "low", "high", "outside"]].isna().all().all()
    assert costly.loc["edges", "left_out"] == 39
    assert by_measure(comparison, "gnm")["left_out"].sum() == 0
    assert "--max-edges" in repr(comparison)
    assert set(db.sql("from comparison_distributions")["model"]) == {"gnm"}


def test_estimates_are_marked_and_near_the_counts(db, monkeypatch):
    rows = [(u, v, at) for at, (u, v) in enumerate(GNP(0.7).edges(150, seed=1).tolist())]
    net, measures = db.load(rows, name="dense"), "cliques_4,cliques_9,exponent_9"
    exact = by_measure(net.compare("shuffled", measures=measures, replicates=1, seed=1))
    monkeypatch.setattr(cliques, "MOST_LISTED", 0)
    sampled = by_measure(net.compare("shuffled", measures=measures, replicates=1, seed=1))
    assert set(exact["observed_status"]) == {"exact"}
    assert sampled["observed_status"].tolist() == ["exact", "estimated", "estimated"]
    assert sampled["observed"].tolist() == pytest.approx(exact["observed"].tolist(), rel=0.1)


@pytest.mark.parametrize("start", [None, 100])
def test_fitted_models_join_in(db, start):
    net = db.load(ROWS, name="net")
    with pytest.raises(ParameterError, match="has not been fitted"):
        net.compare("copying")
    net.fit(["copying"], effort=0.1, fresh=5, start_nodes=start)
    [fit] = db.sql("from model_ranking").to_dict("records")
    table = by_measure(net.compare(measures="link_distance,edges", replicates=2), "copying")
    description = table["description"].iloc[0]
    assert f"p={json.loads(fit['parameters'])['p']}" in description
    assert ("first" in description) == bool(start)
    assert table.loc["link_distance", "mean"] == 2


def test_a_fitted_function_runs_only_when_it_is_named(db, folder):
    (folder / "My_Models.py").write_text(
        "from cliquedb import models\n"
        "@models.bounds(reach=range(1, 3))\n"
        "def band(nodes, rng, reach):\n"
        "    return [(u, v) for u in range(nodes) for v in range(max(u - reach, 0), u)]\n"
    )
    net = db.generate("My_Models.py:band", 30, reach=2, seed=1)
    net.fit(["My_Models.py:band"], effort=0.1, fresh=5)
    assert "band" not in set(net.compare(measures="edges", replicates=1).table()["model"])
    found = by_measure(net.compare("My_Models.py:band", measures="edges", replicates=1), "band")
    reach = json.loads(db.sql("from model_ranking")["parameters"][0])["reach"]
    assert found.loc["edges", "mean"] == {1: 29, 2: 57}[reach]


def test_the_view_keeps_each_models_latest_and_follows_the_network(db):
    net = db.load(ROWS, name="net")
    net.compare("gnm,rewired", measures="edges", replicates=2, seed=1)
    latest = net.compare("gnm", measures="edges", replicates=2, seed=2)
    shown = db.rows("select model, seed from model_comparison order by model").rows
    assert shown == [("gnm", 2), ("rewired", 1)]
    db.load([(0, 500, 10_000)], name="net", append=True)
    assert not db.rows("from model_comparison").rows
    with pytest.raises(StoreError, match="changed"):
        latest.table()


@pytest.mark.parametrize(
    "rows",
    [
        [("a", "b", 1)],
        [("a", "b", 1), ("c", "d", 1), ("e", "e", 2)],
        [(u, v, 1) for u in range(6) for v in range(u)],
        [(0, leaf) for leaf in range(1, 9)],
    ],
)
def test_tiny_and_extreme_networks(db, rows):
    net = db.load(rows, name="[red]tiny", columns=[1, 2, 3][: len(rows[0])])
    comparison = net.compare(replicates=3, seed=1)
    assert repr(comparison).startswith("[red]tiny")
    assert by_measure(comparison, "gnm").loc["edges", "mean"] == net.edges
    assert comparison.table()["left_out"].sum() == 0
    assert ("shuffled" in set(comparison.table()["model"])) == (len(rows[0]) == 3)


def test_any_kronecker_graph_can_be_given(db):
    model = Kronecker([[1, 1, 0], [1, 1, 1], [0, 1, 1]], directed=True)
    found = by_measure(db.load(ROWS, name="net").compare(model, measures="edges", replicates=1))
    assert found.loc["edges", "mean"] == (7**5 - 3**5) / 2


def test_the_command(folder):
    run("generate", "lpam", "--nodes", 100, "--set", "p=0.4,r=0.9", "--seed", 1)
    printed = run(
        "compare", "lpam", "--replicates", 5, "--seed", 1, "--full", env={"COLUMNS": "80"}
    ).stdout
    assert max(map(len, printed.splitlines())) <= 80
    assert "holds 67%" in printed and "▲" in printed
    rows = run_csv("compare", "lpam", "--against", "GNM, rewired", "--measure", "edges,cliques_3")
    assert [row["model"] for row in rows] == ["gnm", "gnm", "rewired", "rewired"]
    for arguments, message in [
        (["--against", "gmn"], "Choose from gnm"),
        (["--against", ","], "at least one"),
        (["--replicates", 0], "at least 1"),
        (["--max-k", 1], "at least 2"),
        (["--max-k", 4, "--measure", "edges"], "not both"),
        (["--seed", -1], "seed"),
    ]:
        assert message in run("compare", "lpam", *arguments, ok=False).stderr


@pytest.mark.parametrize("value", [0.99996, 9.996, 99.96, 9_999.6, 999_999, 1e-7, -0.25, 7e200])
def test_short_numbers_keep_their_value(value):
    text = compact(value)
    assert len(text) <= 7
    assert float(text.replace("k", "e3").replace("M", "e6")) == pytest.approx(value, rel=0.005)


def test_college_messages(db, reference):
    net = db.load(reference / "temporal/CollegeMsg.txt.gz")
    comparison = net.compare("rewired,shuffled", replicates=12, seed=1)
    rewired, shuffled = by_measure(comparison, "rewired"), by_measure(comparison, "shuffled")
    assert rewired.loc["cliques_3", "observed"] == 14_319
    assert rewired.loc["cliques_3", "mean"] == pytest.approx(20_400, rel=0.02)
    seen = shuffled.loc[["mean_distance", "attachment_ratio", "link_distance"], "observed"]
    assert seen.tolist() == pytest.approx([3.05516, 1.48525, 2.58109], abs=1e-5)
    slopes = shuffled.loc[["exponent_2", "exponent_3", "exponent_4"], "mean"].tolist()
    assert slopes == pytest.approx([1.47, 6.4, 10.8], rel=0.15)


def test_a_far_larger_model_stops_early_unless_it_is_named(db, monkeypatch):
    monkeypatch.setattr("cliquedb.studies.compare.FAR_EDGES", 0)
    net = db.generate("barabasi-albert", 150, m=1, seed=1)
    dense = cliquedb.models.Copying(p=0.99)
    monkeypatch.setattr(
        "cliquedb.store.comparisons.fitted_models", lambda *_: {"copying": (dense.values, None)}
    )

    def measured(*against):
        table = net.compare(*against, measures="edges", replicates=9, seed=1).table()
        return dict(zip(table.model, table.measured, strict=True))

    assert (measured()["copying"], measured()["gnm"]) == (5, 9)
    assert measured("copying") == {"copying": 9}
