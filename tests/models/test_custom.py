"""Users' own models."""

import pickle
import subprocess
import sys

import numpy as np
import pytest

from cliquedb import models
from cliquedb.errors import InputError, LimitError, ParameterError
from cliquedb.models import Parameter

SOURCE = """
from cliquedb.models import bounds

@bounds(p=(0, 1), m=range(1, 6))
def recent(nodes, rng, p, m=2):
    for new in range(1, nodes):
        for old in range(max(0, new - m), new):
            if rng.random() < p:
                yield new, old

def broken(nodes, rng):
    return 1 / 0
"""


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "my models.py"
    path.write_text(SOURCE)
    return path


def returning(value):
    return models.create(lambda nodes, rng: value)


def test_a_function_is_a_model(file):
    model = models.create(f"{file}:recent", p=0.5)
    assert str(model) == "recent(m=2, p=0.5)"
    assert model.family.parameters == (Parameter("p", 0, 1), Parameter("m", 1, 5, whole=True))
    assert np.array_equal(model.edges(50, 1), model.edges(50, 1))
    assert not np.array_equal(model.edges(50, 1), model.edges(50, 2))
    assert models.create(model, p=1).edges(3, 1).tolist() == [[1, 0], [2, 0], [2, 1]]


def test_a_model_from_a_file_runs_where_the_file_is_not(file):
    model = models.create(f"{file}:recent", p=0.5)
    file.unlink()
    script = "import pickle, sys; print(pickle.load(sys.stdin.buffer).edges(9, 4).tolist())"
    printed = subprocess.check_output([sys.executable, "-c", script], input=pickle.dumps(model))
    assert printed.decode().strip() == str(model.edges(9, 4).tolist())


def test_loops_and_repeats_go_and_old_links_take_the_newest_time():
    events = returning([(1, 0), (2, 2), (2, 1), (0, 1), (3, 2), (0, 2)]).events(5, 1)
    assert events.pairs.tolist() == [[1, 0], [2, 1], [3, 2], [0, 2]]
    assert events.ticks.tolist() == [1, 2, 3, 3]
    assert len(events.listed_nodes) == 5


@pytest.mark.parametrize(
    ("value", "message"),
    [
        (None, "not NoneType"),
        ([(0, 1, 2)], r"shape \(1, 3\)"),
        ([(0, 1), (2,)], "lengths differ"),
        ([(0.5, 1)], "float64"),
        ([("a", "b")], "str"),
        ([(0, 1), (5, 1)], r"one is \[5, 1\]"),
        ([(-1, 1)], r"one is \[-1, 1\]"),
    ],
)
def test_output_is_checked(value, message):
    with pytest.raises(InputError, match=f"pairs of whole numbers from 0 to 4.*{message}"):
        returning(value).edges(5, 1)


def test_an_endless_generator_is_stopped():
    with pytest.raises(LimitError, match="--max-edges"):
        returning(iter(lambda: (0, 1), None)).edges(5, 1, max_edges=1000)


@pytest.mark.parametrize(
    ("function", "values", "error", "message"),
    [
        ("recent", {}, ParameterError, "missing a required argument: 'p'"),
        ("recent", {"p": 1, "q": 1}, ParameterError, "unexpected keyword argument 'q'"),
        ("recent", {"p": 1, "m": 6}, ParameterError, "m must be a whole number from 1 to 5"),
        ("absent", {}, InputError, "no function named 'absent'"),
        ("broken", {}, InputError, "line 12: ZeroDivisionError"),
    ],
)
def test_mistakes_in_a_file_are_named(file, function, values, error, message):
    with pytest.raises(error, match=message):
        models.create(f"{file}:{function}", **values).edges(5, 1)


def test_a_missing_or_malformed_file_is_named(file):
    file.write_text("def f(:")
    with pytest.raises(InputError, match="SyntaxError"):
        models.create(f"{file}:f")
    with pytest.raises(InputError, match="cannot read"):
        models.create(f"{file}x:f")


@pytest.mark.parametrize("ranges", [{"p": (1, 0)}, {"p": 1}, {"p": range(0, 4, 2)}, {"q": (0, 1)}])
def test_bounds_are_checked(ranges):
    with pytest.raises(ParameterError, match="bounds"):
        models.bounds(**ranges)(lambda nodes, rng, p: [])
