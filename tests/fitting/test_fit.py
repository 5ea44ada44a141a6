"""What a fit finds, and how the views and the command show it."""

import json

import numpy as np
import pytest
from helpers import run, run_csv
from scipy import stats

import cliquedb
from cliquedb.errors import LimitError, ParameterError, StoreError
from cliquedb.models import LPAM, BarabasiAlbert, Copying, LPAMLinks, bounds

QUICK = {"effort": 0.25, "fresh": 10, "max_steps": 500_000}


@pytest.fixture(scope="module")
def db():
    with cliquedb.connect() as database:
        yield database


@pytest.fixture(scope="module")
def fit(db):
    net = db.generate(Copying(0.45), nodes=400, seed=1, name="copied")
    return net.fit(["copying", "lpam", BarabasiAlbert], score="counts", effort=0.5, fresh=20)


@pytest.fixture
def net():
    return cliquedb.connect().generate(LPAM(0.35, 0.8), nodes=150, seed=2, name="net")


def view(net, name):
    return cliquedb.Database(net.store).sql(f"from {name}")


def test_the_counts_find_the_planted_values_and_tie_by_the_means_alone(fit):
    ranking = fit.ranking.set_index("model")
    assert ranking.tied.to_dict() == {"copying": True, "lpam": True, "barabasi-albert": False}
    assert ranking.p_value["barabasi-albert"] < 0.05 < ranking.p_value["copying"]
    assert ranking.adequate.isna().all() and ranking.probability.isna().all()
    p = fit.ranges.set_index("model").loc["copying"]
    assert 0.3 < p.low <= p.estimate <= p.high < 0.6
    assert p.estimate == pytest.approx(0.45, abs=0.07)
    assert fit.model("copying") == Copying(p.estimate)
    assert "cannot be told apart" in " ".join(repr(fit).split())
    assert max(map(len, repr(fit).splitlines())) <= 80


def test_the_ranking_summarises_the_fresh_realizations(fit):
    for row in fit.ranking.itertuples():
        runs = fit.realizations.query("model == @row.model")
        fresh = runs[runs.stage == "fresh"]
        assert runs.seed.is_unique
        assert set(fresh.status) == {"complete"}
        assert row.mean_kl == pytest.approx(fresh.kl.mean())
        margin = stats.t.ppf(0.975, 19) * stats.sem(fresh.kl) / fresh.kl.mean()
        assert np.log(row.kl_high / row.mean_kl) == pytest.approx(margin, rel=1e-6)
        assert row.best_kl == runs.kl[~runs.is_bound].min()


def test_measures_match_the_regrown_networks(db, fit):
    sizes = fit.study.problem.nodes
    fresh = fit.realizations.query("model == 'lpam' and stage == 'fresh'").realization
    grown = [fit.realization("lpam", number).analyze(at_nodes=sizes) for number in fresh]
    measures = db.sql("from model_measures where network = 'copied' and model = 'lpam'")
    slope = measures.query("measure == 'exponent' and k == 3").iloc[0]
    slopes = [each.exponents().set_index("k").exponent[3] for each in grown]
    assert slope.observed == pytest.approx(db["copied"].exponents().set_index("k").exponent[3])
    assert [slope["mean"], slope.low] == pytest.approx([np.mean(slopes), min(slopes)])
    for name in ("edges", "mean_clique_size", "largest_clique"):
        last = [each.clique_summary()[name].iloc[-1] for each in grown]
        assert measures.set_index("measure")["mean"][name] == pytest.approx(np.mean(last))
    where = "network = 'copied' and model = 'lpam' and nodes = 400"
    edges = sorted(each.network.edges for each in grown)
    [band] = db.rows(f"select log10_low, log10_high from model_growth where {where} and k = 2").rows
    assert band == pytest.approx(np.log10([edges[0], edges[-1]]))
    [(mean,)] = db.rows(
        f"select mean from model_snapshots where {where} and measure = 'edges'"
    ).rows
    assert mean == pytest.approx(np.mean(edges))


def test_the_grid_covers_the_plane_and_marks_its_bounds(net):
    net.fit("lpam", search="grid", step=0.1, replicates=3, keep=5, fresh=5, max_steps=10**6)
    plane, runs = view(net, "model_landscape"), view(net, "model_realizations")
    axis = [at / 10 for at in range(11)]
    assert list(zip(plane.x, plane.y, strict=True)) == [(x, y) for x in axis for y in axis]
    assert set(plane.realizations) == {3}
    cut = runs.query("stage == 'search' and status != 'complete'").parameters
    assert set(plane.parameters[plane.is_bound]) == set(cut) != set()
    finalists = view(net, "model_finalists")
    assert set(finalists.parameters) <= set(runs.parameters[runs.kept])
    assert finalists.chosen.tolist() == [True] + [False] * (len(finalists) - 1)


def test_the_work_limit_is_marked_where_it_matters(db):
    net = db.generate(Copying(0.9), nodes=100, seed=1, name="dense")
    fit = net.fit("copying", score="counts", **QUICK | {"max_steps": 25_000})
    assert fit.model().p < 0.9
    assert fit.ranking.at_work_limit[0]
    assert "a denser one" in " ".join(repr(fit).split())
    fit = net.fit(dense_at_times, fresh=10, max_steps=900_000)
    assert 0 < fit.ranking.fresh_over_limit[0] < 10
    assert fit.ranking.is_bound[0]
    assert ">=" in repr(fit)


def dense_at_times(nodes, rng):
    return np.argwhere(np.tri(nodes, k=-1) * rng.random((nodes, nodes)) > rng.choice([0.01, 0.9]))


def test_refitting_one_model_leaves_the_others(net):
    first = net.fit(["copying", "lpam"], **QUICK)
    before = first.ranking
    net.fit("copying", seed=9, **QUICK)
    shown = view(net, "model_ranking")
    assert dict(zip(shown.model, shown.seed, strict=True)) == {"copying": 9, "lpam": 0}
    assert shown["rank"].tolist() == [1, 2]
    assert first.ranking.equals(before)
    short = net.fit("copying", max_nodes=50, **QUICK)
    assert f"10 to {short.ranking.max_nodes[0]} nodes" in repr(short)
    assert short.ranking.max_nodes[0] <= 50
    assert view(net, "model_ranking").basis.nunique() == 2
    cliquedb.Database(net.store).drop("net")
    with pytest.raises(StoreError, match="changed"):
        first.model()


@bounds(links=range(1, 6))
def fan(nodes, rng, links):
    return [(new, old) for new in range(nodes) for old in range(max(new - links, 0), new)]


@pytest.mark.parametrize("search", ["grid", "adaptive"])
def test_a_users_model_is_recovered_exactly(db, search):
    net = db.generate(cliquedb.models.create(fan, links=3), nodes=60, seed=1, name="fan")
    fit = net.fit([fan, lambda nodes, rng: fan(nodes, rng, 1)], search=search, fresh=5)
    assert fit.model().values == {"links": 3}
    assert fit.ranking.mean_kl[0] == pytest.approx(0, abs=1e-12)
    assert fit.ranking.tied.tolist() == [True, False]
    assert fit.realization().edges == net.edges


def test_a_changed_function_is_fitted_again(net):
    def model(nodes, rng):
        return fan(nodes, rng, links if nodes > 100 else 1)

    scores = set()
    for links in (1, 2):  # noqa: B007
        scores.add(net.fit(model, fresh=5).ranking.mean_kl[0])
    assert len(scores) == 2


def test_a_start_and_unfitted_settings_are_kept(net):
    fit = net.fit(LPAMLinks(0, 0, 0, "proportional"), start_nodes=40, **QUICK)
    start = net.at(nodes=int(fit.ranking.start_nodes[0]))
    assert fit.ranking.min_nodes[0] > 40 >= start.nodes
    assert fit.model().spread == "proportional"
    assert fit.realization().at(nodes=start.nodes).edges >= start.edges


def test_counts_cut_at_a_size_are_not_fitted(net):
    net.analyze(max_k=3)
    assert (
        net.fit("copying", **QUICK).study.problem.largest
        == net.clique_summary().largest_clique.max()
        > 3
    )


def test_published_counts_can_be_fitted(db, reference):
    net = db.load(reference / "published/CollegeMsg.csv", name="published")
    assert net.fit("copying", **QUICK).ranking.max_nodes[0] == net.nodes


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"models": "gnp"}, "does not grow"),
        ({"models": "lpam,lpam"}, "each name once"),
        ({"models": []}, "at least one"),
        ({"models": lambda nodes, rng, p: []}, "bounds"),
        ({"search": "best"}, "adaptive or grid"),
        ({"search": "grid", "score": "history"}, "kl.? or"),
        ({"step": 0.1}, "only to (--)?search.{1,2}grid"),
        ({"search": "grid", "step": 0}, "step must be"),
        ({"max_nodes": 3}, "10 to 150 nodes"),
        ({"start_nodes": 3}, "at least 10"),
        ({"fresh": 1}, "at least 5"),
        ({"seed": -1}, "seed must be"),
        ({"executor": 4}, "Executor"),
    ],
)
def test_bad_options_are_named(net, options, message):
    with pytest.raises(ParameterError, match=message):
        net.fit(**options)
    assert view(net, "_internal.fits").empty


def test_limits_are_stated(net):
    with pytest.raises(LimitError, match=r"Raise (--)?step"):
        net.fit(search="grid", step=1e-4)
    for search in ("grid", "adaptive"):
        with pytest.raises(LimitError, match=r"Raise (--)?max.steps"):
            net.fit("copying", search=search, max_steps=1)


def test_the_command(folder):
    cliquedb.connect("cliquedb.duckdb").generate(Copying(0.3), nodes=99, seed=1, name="[red]")
    command = ["fit", "[red]", "--models", "copying,lpam", "--effort", 0.2, "--fresh", 5]
    assert "[red]: fitted on" in run(*command).stdout
    assert [row["rank"] for row in run_csv(*command)] == ["1", "2"]
    document = json.loads(run(*command, "--format", "json").stdout)
    assert len(document["ranges"]) == 3
    assert "p" in document["ranking"][0]["parameters"]
    assert "no network is named" in run("fit", "blue", ok=False).stderr


def test_a_late_first_snapshot_does_not_favour_cheap_models(db):
    net = db.generate(Copying(0.5), nodes=2000, seed=1, name="late")
    fit = net.fit("copying", score="counts", min_nodes=1500, **QUICK | {"max_steps": 10**6})
    assert fit.model().p == pytest.approx(0.5, abs=0.06)


def test_a_best_point_in_a_corner_is_found_exactly(db):
    net = db.generate(Copying(1.0), nodes=40, seed=1, name="complete")
    fit = net.fit("copying", score="kl", effort=0.1, fresh=5)
    assert fit.model() == Copying(1.0)
    assert fit.ranking.mean_kl[0] == pytest.approx(0, abs=1e-12)


def test_both_searches_are_scored_on_the_same_fresh_seeds(net):
    adaptive = net.fit("copying", **QUICK)
    grid = net.fit("copying", search="grid", step=0.1, replicates=1, fresh=QUICK["fresh"])
    seeds = [list(fit.realizations.query("stage == 'fresh'").seed) for fit in (adaptive, grid)]
    assert seeds[0] == seeds[1]
    assert len(set(seeds[0])) == QUICK["fresh"]


def test_costly_fresh_realizations_stop_early_unless_their_number_is_given(net):
    options = {"score": "counts", "effort": 0.25, "max_steps": 20_000}
    assert 6 <= net.fit("copying", **options).ranking.fresh[0] < 40
    assert net.fit("copying", fresh=40, **options).ranking.fresh[0] == 40


def test_a_measure_says_which_snapshots_it_was_taken_on(net):
    net.analyze(fit_nodes=(50, None))
    sizes = net.fit("copying", max_nodes=100, **QUICK).study.problem.nodes
    net.analyze(every=25)
    extents = view(net, "model_measures")[["snapshots", "min_nodes", "max_nodes"]]
    assert extents.drop_duplicates().to_numpy().tolist() == [[len(sizes), 10, sizes[-1]]]
