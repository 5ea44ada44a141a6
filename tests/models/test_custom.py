"""Users' own models."""

import pickle
import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import networkx as nx
import numpy as np
import pytest

import cliquedb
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
    with pytest.raises(LimitError, match=r"max.edges"):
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


@pytest.mark.parametrize("settings", [(1, 0), (3, 0), (3, 0.8)])
def test_edges_listed_node_by_node_are_refused_and_the_remedy_works(settings):
    def listed(nodes, rng):
        return nx.powerlaw_cluster_graph(nodes, *settings, seed=rng).edges()

    with pytest.raises(InputError, match=r"sorted\(edges, key=max\)"):
        models.create(listed).edges(50, 1)
    edges = models.create(lambda nodes, rng: sorted(listed(nodes, rng), key=max)).edges(50, 1)
    assert edges.max(axis=1).tolist() == sorted(map(max, listed(50, np.random.default_rng(1))))


def test_a_star_is_sorted_by_its_older_end_and_in_order_too():
    assert len(returning([(0, new) for new in range(1, 50)]).edges(50, 1)) == 49


@pytest.mark.parametrize("draw", [random.random, np.random.random], ids=["python", "numpy"])
@pytest.mark.parametrize("nodes", [100, 5000])
def test_global_randomness_is_refused_even_if_the_first_settings_hide_it(draw, nodes):
    family = models.family(lambda nodes, rng, p: [(n, int(p * draw() * n)) for n in range(nodes)])
    family(p=0).edges(nodes, 1)
    with pytest.raises(InputError, match="two different networks for one seed"):
        family(p=1).edges(nodes, 1)


def test_a_global_generator_seeded_from_rng_is_safe_on_threads():
    def seeded(nodes, rng):
        random.seed(int(rng.integers(2**62)))
        return [(new, random.randrange(new)) for new in range(1, nodes)]

    model = models.create(seeded)
    with ThreadPoolExecutor(4) as pool:
        grown = list(pool.map(lambda seed: model.edges(30_000, seed), range(4)))
    assert all(np.array_equal(edges, model.edges(30_000, seed)) for seed, edges in enumerate(grown))


def test_a_model_s_annotations_are_never_evaluated():
    @cliquedb.models.bounds(p=(0, 1))
    def chain(nodes, rng: OnlyForTheTypeChecker, p):  # noqa: F821
        return [(new, new - 1) for new in range(1, nodes)]

    assert cliquedb.connect().generate(chain, 5, p=0.5).edges == 4
