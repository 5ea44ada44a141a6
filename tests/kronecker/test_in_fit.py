"""Kronecker estimation, as one of the models of `fit`."""

import json

import pytest
from helpers import run, run_csv

from cliquedb.errors import ParameterError
from cliquedb.models import Kronecker
from cliquedb.studies.kronecker import fit_kronecker

QUICK = ["--effort", 0.1, "--fresh", 5]


def test_a_static_network_gets_an_initiator_and_no_ranking(db):
    network = db.generate("gnm", 50, m=200, seed=1, name="net")
    fit = network.fit("kronecker", directed=True, seed=4)
    assert fit.model() == fit.model("kronecker") == fit.kronecker.model
    assert fit.model() == fit_kronecker(db.store, "net", directed=True, seed=4).model
    assert fit.ranking.empty and db.sql("from model_ranking").empty
    assert repr(fit) == repr(fit.kronecker)
    with pytest.raises(ParameterError, match="no realizations"):
        fit.realization()
    with pytest.raises(ParameterError, match="Give the model"):
        network.fit(Kronecker([[1, 0.5], [0.5, 0]]))


def test_the_command_reports_it_apart_from_the_ranking(folder):
    run("generate", "copying", "--nodes", 60, "--set", "p=0.4", "--seed", 1, "--name", "net")
    [alone] = run_csv("fit", "net", "--models", "kronecker")
    both = ["fit", "net", "--models", "kronecker,copying", *QUICK]
    document = json.loads(run(*both, "--format", "json").stdout)
    assert [row["model"] for row in document["ranking"]] == ["copying"]
    assert document["kronecker"][0]["a"] == float(alone["a"])
    assert f"[{float(alone['a']):.3f} " in run(*both).stdout
    assert "only to --models kronecker" in run("fit", "net", "--directed", ok=False).stderr
    refused = run("fit", "net", "--models", "kronecker", "--max-nodes", 30, ok=False)
    assert "whole network" in refused.stderr
