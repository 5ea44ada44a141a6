"""Growth from a snapshot of a stored network."""

import json

import pytest
from helpers import run, run_csv

import cliquedb
from cliquedb import models
from cliquedb.errors import ParameterError, StoreError

ROWS = [("a", "b", 1), ("c", "d", 2), ("b", "c", 3), ("a", "c", 4), ("e", "a", 5), ("f", "e", 6)]
FIRST_FOUR = [[0, 1], [2, 3], [1, 2], [0, 2]]


def pairs(network):
    return network.at().to_frame()[["source", "target"]].astype(int).to_numpy().tolist()


@pytest.mark.parametrize("name", [name for name, model in models.MODELS.items() if model.grows])
def test_every_growth_model_goes_on_from_a_snapshot(db, name):
    real = db.load(ROWS, name="real")
    values = {p.name: 2 if p.whole else 0.3 for p in models.family(name).parameters}
    grown = db.generate(name, 50, start=real.at(4), seed=1, **values)
    assert grown.nodes == 50
    assert pairs(grown)[:4] == FIRST_FOUR
    assert grown.at(nodes=4).count_cliques() == {1: 4, 2: 4, 3: 1}
    assert pairs(grown) == models.create(name, **values).extend(FIRST_FOUR, 50, 1).tolist()


def test_a_start_may_be_a_name_or_from_another_database_and_is_recorded(db):
    real = db.load(ROWS, name="real")
    by_name = db.generate("copying", 20, p=0.5, start="real", seed=1)
    with cliquedb.connect() as other:
        assert pairs(other.generate("copying", 20, p=0.5, start=real, seed=1)) == pairs(by_name)
    [(parameters,)] = db.rows("select parameters from runs where kind = 'generate'").rows
    assert json.dumps({"nodes": 6, "edges": 6})[1:-1] in parameters and '"real"' in parameters


def test_isolated_nodes_of_the_start_are_kept(db):
    empty = db.generate("gnp", 10, p=0, seed=1)
    grown = db.generate("copying", 11, p=1, start=empty, seed=1)
    assert (grown.nodes, grown.edges, pairs(grown)[0][0]) == (11, 1, 10)


def test_a_function_is_given_the_start(db):
    def chain(nodes, rng, start=None):
        return [(new, new - 1) for new in range(start.nodes if start else 1, nodes)]

    snapshot = db.load(ROWS, name="real").at(4)
    assert pairs(db.generate(chain, 6, start=snapshot, seed=1)) == [*FIRST_FOUR, [4, 3], [5, 4]]
    assert str(models.create(chain)) == "chain()"
    with pytest.raises(ParameterError, match="start=None"):
        db.generate(lambda nodes, rng: [], 6, start=snapshot)


def test_the_command_stores_writes_and_replicates(folder):
    (folder / "real.txt").write_text("".join(f"{u} {v} {time}\n" for u, v, time in ROWS))
    run("load", "real.txt")
    grow = ["generate", "copying", "--nodes", 5, "--set", "p=0", "--seed", 1, "--start", "real"]
    assert run_csv(*grow, "--at", 4)[0]["edges"] == "5"
    assert run_csv(*grow, "--at-nodes", 4, "-o", "out.csv")[0]["edges"] == "3"
    copies = run_csv(*grow, "--at-edges", 4, "--replicates", 3, "--name", "copies")
    assert [float(row["count"]) for row in copies] == [5, 1]
    assert "6 nodes already" in run(*grow, ok=False).stderr
    assert "--start NAME" in run(*grow[:-2], "--at", 4, ok=False).stderr


def test_mistakes_are_refused(db):
    snapshot = db.load(ROWS, name="real").at(4)
    with pytest.raises(ParameterError, match="does not grow"):
        db.generate("gnp", 10, p=0.5, start=snapshot)
    with pytest.raises(ParameterError, match="start must be"):
        db.generate("copying", 10, p=0.5, start=4)
    db.load(ROWS[:2], name="real", replace=True)
    with pytest.raises(StoreError, match="changed"):
        db.generate("copying", 10, p=0.5, start=snapshot)
