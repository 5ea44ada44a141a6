"""The generate command: stored networks, files and ensembles."""

import json

import numpy as np
import pytest
from helpers import run, run_csv

import cliquedb
from cliquedb.errors import LimitError
from cliquedb.models import GNP, Copying, create
from cliquedb.store import ensembles

pytestmark = pytest.mark.usefixtures("folder")

COPYING = ("generate", "copying", "--nodes", 60, "--set", "p=0.5")


def query(text):
    with cliquedb.connect("cliquedb.duckdb") as db:
        return db.rows(text).rows


def edges_of(name):
    columns = "source, target, time"
    return query(f"select {columns} from network_edges where network = '{name}' order by edge")


def names():
    return [name for (name,) in query("select network from network_summary")]


def test_a_drawn_seed_is_printed_and_recorded():
    printed = run(*COPYING).stderr
    [(seed, parameters)] = query("select seed, parameters from runs where kind = 'generate'")
    assert f"--seed {seed}" in printed
    assert json.loads(parameters)["values"] == {"p": 0.5}
    expected = Copying(0.5).edges(60, seed).tolist()
    assert edges_of("copying") == [(str(u), str(v), u) for u, v in expected]


def test_names_never_overwrite_unasked():
    for seed in (1, 2, 1):
        run(*COPYING, "--seed", seed)
    assert names() == ["copying", "copying-2"]
    assert "--replace" in run(*COPYING, "--seed", 3, "--name", "copying", ok=False).stderr
    run(*COPYING, "--seed", 2, "--name", "copying", "--replace")
    assert edges_of("copying") == edges_of("copying-2")


@pytest.mark.parametrize("file", ["net.csv", "net.txt.gz", "net.parquet"])
@pytest.mark.parametrize(
    "model",
    [
        ("lpam", "--set", "p=.4,r=0.9", "--set", "spread=proportional"),
        ("gnp", "--set", "p=0.02"),
        ("kronecker", "--set", "initiator=0.9 0.5; 0.4 0.2", "--set", "directed=true"),
    ],
    ids=lambda model: model[0],
)
def test_a_file_loads_as_the_same_network(folder, model, file):
    run("generate", *model, "--nodes", 64, "--seed", 1, "-o", file, "--keep-isolated")
    assert not (folder / "cliquedb.duckdb").exists()
    run("generate", *model, "--nodes", 64, "--seed", 1, "--name", "stored")
    run("load", file, "--name", "read", "--keep-isolated")
    assert edges_of("read") == edges_of("stored")
    assert query("select nodes from network_summary") == [(64,), (64,)]


def test_a_plain_file_holds_only_edges_and_says_so(folder):
    result = run("generate", "gnm", "--nodes", 10, "--set", "m=1", "-o", "net.csv")
    assert "8 nodes have no edge" in result.stderr
    assert len((folder / "net.csv").read_text().splitlines()) == 2


def test_replicates_go_to_numbered_files(folder):
    rows = run_csv(*COPYING, "--seed", 1, "--replicates", 2, "-o", "p0.5.csv.gz")
    assert [row["file"] for row in rows] == ["p0.5-1.csv.gz", "p0.5-2.csv.gz"]
    assert len({(folder / row["file"]).read_bytes() for row in rows}) == 2


def test_a_users_function_works_on_the_command_line(folder):
    source = "def star(nodes, rng, hub):\n    return [(v, hub) for v in range(nodes)]"
    (folder / "mine.py").write_text(source)
    run("generate", "mine.py:star", "--nodes", 3, "--set", "hub=0")
    assert edges_of("star") == [("1", "0", 1), ("2", "0", 2)]


def test_ensemble_views_summarise_the_members(db):
    ensemble = db.generate(Copying(0.5), 60, replicates=6, seed=1)
    members = ensemble.members()
    counts = [cliquedb.count_cliques(Copying(0.5).edges(60, seed)) for seed in members.seed]
    final = ensemble.clique_counts().query("nodes == 60").set_index("k")
    assert len({max(count) for count in counts}) > 1
    assert final.index.tolist() == list(range(2, max(map(max, counts)) + 1))
    for k, row in final.iterrows():
        values = np.array([count.get(k, 0) for count in counts])
        expected = [6, values.mean(), values.std(ddof=1) / 6**0.5, values.min(), values.max()]
        assert row["members":"high"].tolist() == pytest.approx(expected)
    slopes = [db[name].exponents().set_index("k").exponent[3] for name in members.network]
    row = ensemble.exponents().query("k == 3").iloc[0]
    assert row[["mean", "low", "high"]].tolist() == pytest.approx(
        [np.mean(slopes), min(slopes), max(slopes)]
    )


def test_counts_past_a_double_do_not_break_the_view(db):
    ensemble = db.generate(GNP(1), 3, replicates=2, seed=1)
    with db.store.writing() as connection:
        connection.execute("update clique_counts set count = if(k = 2, 1e300 * network_id, 'inf')")
    counts = ensemble.clique_counts()
    assert counts["mean"].tolist() == pytest.approx([1.5e300, np.inf])
    assert counts["standard_error"].tolist() == pytest.approx([0.5e300, np.nan], nan_ok=True)


def test_an_ensemble_can_be_enlarged_or_replaced():
    ensemble = (*COPYING, "--name", "runs", "--replicates")
    assert "exponent" in run(*ensemble, 2, "--seed", 1).stdout
    assert run_csv(*ensemble, 3, "--seed", 1)[0]["members"] == "3"
    run(*ensemble, 2, "--seed", 2, ok=False)
    run(*COPYING, "--name", "runs", ok=False)
    assert names() == ["runs/1", "runs/2", "runs/3"]
    assert [row["k"] for row in run_csv(*ensemble, 2, "--seed", 2, "--replace", "--max-k", 2)] == [
        "2"
    ]
    assert query("select ensemble, seed, members from ensemble_summary") == [("runs", 2, 2)]
    with cliquedb.connect("cliquedb.duckdb") as db, db.store.reading() as connection:
        assert ensembles.members(connection, "runs") == ["runs/1", "runs/2"]


def test_an_ensemble_is_stored_whole_or_not_at_all(db):
    sizes = iter([1, 1, 50])
    model = create(lambda nodes, rng: [(0, 1)] * next(sizes))
    with pytest.raises(LimitError):
        db.generate(model, 5, replicates=3, max_edges=10)
    assert list(db) == []


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--set", "p"], "NAME=VALUE"),
        (["--set", "p=0,5"], "p must be a number"),
        (["--set", "p=0.5", "--set", "p=0.6"], "set twice"),
        (["--set", "p=0.5", "--seed", -1], "seed must be"),
        (["--set", "p=0.5", "--replicates", 0], "replicates must be"),
        (["--set", "p=1", "--max-edges", 100], "about 1,225 edges"),
        (["--set", "p=0.5", "-o", "net.xyz"], "cannot tell a format"),
    ],
)
def test_mistakes_get_a_message_and_leave_nothing(folder, arguments, message):
    assert message in run("generate", "copying", "--nodes", 50, *arguments, ok=False).stderr
    assert list(folder.iterdir()) == []


def test_help_lists_the_registry():
    assert "forward, backward" in run("generate", "--help").stdout
