"""The texts' four experiments against theory, and how sweeps are asked for and kept."""

import json
import math
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import igraph
import numpy as np
import pytest
from helpers import loopback_cluster, run, run_csv

import cliquedb
from cliquedb.errors import CliqueDBError
from cliquedb.models import LPAM, Copying


def table(db, *arguments, **options):
    return db.sweep(*arguments, **{"seed": 1} | options).table()


def test_the_giant_component_appears_at_mean_degree_one(db):
    found = table(db, "gnp", 10_000, {"mean_degree": "0:3:0.5"}, "giant_share").set_index("x")
    for degree, row in found.iterrows():
        share = 1.0
        for _ in range(100_000):
            share = 1 - math.exp(-degree * share)
        assert row["theory"] == pytest.approx(share, abs=1e-4)
        # At the threshold the largest component has about n^(2/3) nodes.
        assert row["mean"] == pytest.approx(share, abs=0.08 if degree == 1 else 0.01)


def test_distance_grows_as_log_n(db):
    vary = {"nodes": "250:4000:x2"}
    found = table(db, "gnp", None, vary, "mean_distance", mean_degree=8, replicates=5)
    assert found["nodes"].tolist() == [250, 500, 1000, 2000, 4000]
    slope = np.polyfit(np.log(found["nodes"]), found["mean"], 1)[0]
    assert slope == pytest.approx(1 / math.log(8), rel=0.05)
    assert found["mean"].tolist() == pytest.approx(found["theory"].tolist(), abs=0.3)


def test_rewiring_shortens_distances_before_clustering_falls(db):
    vary, measures = {"p": [0, 0.01, 0.1, 0.3, 1]}, "mean_clustering,mean_distance"
    found = table(db, "watts-strogatz", 1000, vary, measures, neighbours=5, replicates=5)
    clustering, distance = (found[found["measure"] == name] for name in measures.split(","))
    assert clustering["mean"].tolist() == pytest.approx(clustering["theory"].tolist(), abs=0.015)
    assert clustering["mean"].iloc[0] == pytest.approx(2 / 3)
    ring = np.mean([math.ceil(min(gap, 1000 - gap) / 5) for gap in range(1, 1000)])
    assert distance["mean"].iloc[0] == pytest.approx(ring)
    assert clustering["mean"].iloc[1] > 0.9 * 2 / 3
    assert distance["mean"].iloc[1] < ring / 5


def test_densification_sets_in_at_one_half(db):
    vary, measures = {"p": "0.1:0.7:0.2"}, ["edges", "cliques_3", "exponent_2"]
    found = table(db, "copying", 2000, vary, measures, replicates=39)
    counts, slopes = (found[(found["measure"] == "exponent_2") == side] for side in (False, True))
    assert (abs(counts["mean"] - counts["theory"]) < 4 * counts["standard_error"]).all()
    assert slopes["mean"].tolist() == pytest.approx(slopes["theory"].tolist(), abs=0.03)
    assert slopes["mean"].iloc[0] < 1.05 and slopes["mean"].iloc[-1] > 1.4


def test_a_replicate_is_the_network_that_generate_stores(db):
    measures = "exponent_2,exponent_3,exponent_5,mean_clique_size,largest_clique,cliques_4"
    table(db, LPAM(0.5, 0.8), 300, {"p": [0.45]}, measures, replicates=3)
    for number, rows in db.sql("from sweep_values").groupby("replicate"):
        values, name = dict(zip(rows["measure"], rows["value"], strict=True)), f"r{number}"
        net = db.generate(LPAM(0.45, 0.8), 300, seed=int(rows["seed"].iloc[0]), name=name)
        exponents = net.exponents().set_index("k")["exponent"]
        for k in (2, 3, 5):
            assert values[f"exponent_{k}"] == pytest.approx(exponents[k], abs=1e-9)
        last = db.sql("from clique_summary where network = ? order by nodes", [name]).iloc[-1]
        assert values["mean_clique_size"] == pytest.approx(last["mean_clique_size"])
        graph = igraph.Graph(LPAM(0.45, 0.8).edges(300, int(rows["seed"].iloc[0])).tolist())
        assert values["largest_clique"] == graph.clique_number()
        assert values["cliques_4"] == len(graph.cliques(4, 4))


@pytest.mark.parametrize(
    ("replicates", "dropped", "coverage"), [(1, 0, 0), (5, 0, 2 / 3), (39, 0, 0.95), (79, 1, 0.95)]
)
def test_the_range_is_of_order_statistics(db, replicates, dropped, coverage):
    [row] = table(db, "gnp", 300, {"p": 0.5}, "edges", replicates=replicates).to_dict("records")
    values = np.sort(db.sql("from sweep_values")["value"])
    assert (row["low"], row["high"]) == (values[dropped], values[-1 - dropped])
    assert (row["mean"], row["coverage"]) == pytest.approx((values.mean(), coverage))


def test_results_depend_on_the_seed_alone():
    def means(threads, grid):
        with cliquedb.connect(threads=threads) as db:
            found = table(db, "copying", 300, {"p": grid}, "random_distance,mean_clique_size")
            return found[found["x"] == 0.5][["mean", "low", "high"]].to_numpy().tolist()

    assert means(1, [0.5]) == means(3, [0.2, 0.5])


def test_other_processes_give_the_same(db):
    job = "lpam", 100, {"p": [0.2, 0.4]}, "cliques_3"
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        assert table(db, *job, r=0.5, executor=pool).equals(table(db, *job, r=0.5))


def test_a_cluster_gives_the_same(db):
    pytest.importorskip("distributed")
    job = "lpam", 100, {"p": [0.2, 0.4]}, "cliques_3"
    with loopback_cluster(workers=1) as cluster:
        remote = table(db, *job, r=0.5, scheduler=cluster.scheduler_address)
    assert remote.equals(table(db, *job, r=0.5))


def test_a_point_with_a_replicate_past_the_limit_has_no_mean(db):
    found = table(db, "gnp", 100, {"p": [0.1, 0.9]}, "edges", max_edges=1000)
    assert found["left_out"].tolist() == [0, 19]
    limit = int(Copying(0.5).expected_edges(200)) + 1
    [row] = table(db, "copying", 200, {"p": 0.5}, "edges", max_edges=limit).to_dict("records")
    assert 0 < row["left_out"] < 19
    assert np.isnan([row["mean"], row["low"], row["high"], row["standard_error"]]).all()


@pytest.mark.parametrize(
    ("grid", "values"),
    [
        ("0:0.3:0.1", [0, 0.1, 0.2, 0.3]),
        ("1:0:-0.5", [1, 0.5, 0]),
        ("0:1:0.4", [0, 0.4, 0.8]),
        ("0.001:1:x10", [0.001, 0.01, 0.1, 1]),
        ("0.5, 0.25,0.5", [0.5, 0.25]),
        ("0.5", [0.5]),
    ],
)
def test_grids(folder, grid, values):
    rows = run_csv("sweep", "gnp", "--nodes", 5, "--vary", f"p={grid}", "--measure", "edges")
    assert [float(row["x"]) for row in rows] == values


def test_several_parameters_and_a_function_as_the_model(db):
    def stars(nodes, rng, hubs, reach):
        return [(new, hub) for new in range(hubs, min(nodes, reach)) for hub in range(hubs)]

    found = table(db, stars, 20, {"hubs": np.arange(1, 3), "reach": "5,10"}, "edges", replicates=2)
    assert found["mean"].tolist() == [4, 6, 9, 16]
    assert found["series"].tolist() == ["reach=5", "reach=5", "reach=10", "reach=10"]
    assert json.loads(found["parameters"][3]) == {"hubs": 2, "reach": 10}


def test_sweeps_are_named_listed_and_dropped_apart_from_networks(folder):
    def swept(*more, **options):
        command = ["sweep", "gnp", "--nodes", "20", "--vary", "p=0.1,0.2", "--measure", "edges"]
        return run(*command, *more, **options)

    def listed():
        return [row["sweep"] for row in run_csv("sweep", "--list")]

    assert swept("--seed", 1).stdout == swept("--seed", 1).stdout
    assert max(map(len, swept("--seed", 2).stdout.splitlines())) <= 80
    assert "--replace" in swept("--seed", 3, "--name", "gnp", ok=False).stderr
    run("generate", "gnp", "--nodes", 5, "--set", "p=1")
    run("drop", "gnp")
    assert listed() == ["gnp", "gnp-2"]
    swept("--seed", 3, "--name", "gnp", "--replace")
    run("sweep", "--drop", "gnp-2")
    assert listed() == ["gnp"]
    assert "no sweep" in run("sweep", "--drop", "gnp-2", ok=False).stderr
    with cliquedb.connect("cliquedb.duckdb") as db:
        assert set(db.sql("from sweep_results where sweep = 'gnp'")["seed"]) == {3}
        assert len(db.sql("from runs")) == 1 and len(db.sql("from sweep_values")) == 38


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("gnp --nodes 9 --measure edges", "what to vary"),
        ("gnp --vary p=0,1 --measure edges", "--nodes"),
        ("gnp --nodes 9 --vary p=0,1", "--measure"),
        ("gnp --nodes 9 --vary p=0,1 --measure edgs", "Did you mean edges"),
        ("gnp --nodes 9 --vary p=0,1 --measure cliques_1", "K is from 2"),
        ("gnp --nodes 9 --vary p=0,1 --measure exponent_3", "does not grow"),
        ("gnp --nodes 9 --vary p=0:2:1 --measure edges", "from 0 to 1"),
        ("gnp --nodes 9 --vary q=0,1 --measure edges", "has no 'q'"),
        ("gnp --nodes 9 --vary p=0,1 --set p=1 --measure edges", "both"),
        ("gnp --nodes 9 --vary p=0,1 --set mean_degree=1 --measure edges", "only one"),
        ("gnp --nodes 9 --vary p=0:1:1e-9 --measure edges", "at most"),
        ("gnp --nodes 9 --vary p=0:1:1e-3 --measure edges --replicates 99999", "at most"),
        ("gnp --nodes 9 --vary p=0,1 --measure edges --replicates 0", "at least 1"),
        *[
            (f"gnp --nodes 9 --vary p={grid} --measure edges", "cannot read")
            for grid in ("0:1", "0:1:0", "1:0:1", "0:1:x2", "1:2:x1", "a:b:c", "0:nan:1", "")
        ],
        ("--nodes 9", "MODEL"),
    ],
)
def test_mistakes_are_explained_and_store_nothing(folder, arguments, message):
    assert message in run("sweep", *arguments.split(), ok=False).stderr
    assert not list(folder.iterdir())


def test_a_dropped_sweep_says_so(db):
    done = db.sweep("gnp", 5, {"p": 1}, "edges")
    assert "10.00" in repr(done)
    done.drop()
    with pytest.raises(CliqueDBError, match="dropped"):
        done.table()
