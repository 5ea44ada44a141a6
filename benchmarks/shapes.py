"""How each command's time grows with ten times the nodes, on networks of awkward shapes."""

import tempfile
from collections.abc import Callable
from contextlib import chdir
from functools import partial
from math import isqrt

import numpy as np

import cliquedb
from benchmarks import harness
from benchmarks.harness import check, report, timed

NODES = 10_000


def star(n: int) -> np.ndarray:
    return np.column_stack([np.zeros(n - 1, int), np.arange(1, n)])


def two_hubs(n: int) -> np.ndarray:
    return np.column_stack([np.tile([0, 1], n - 2), np.repeat(np.arange(2, n), 2)])


def chain(n: int) -> np.ndarray:
    return np.column_stack([np.arange(n - 1), np.arange(1, n)])


def grid(n: int) -> np.ndarray:
    nodes = np.arange(isqrt(n) ** 2).reshape(isqrt(n), -1)
    pairs = [np.column_stack([each[:-1].ravel(), each[1:].ravel()]) for each in (nodes, nodes.T)]
    return (edges := np.concatenate(pairs))[np.argsort(edges[:, 1], kind="stable")]


def groups(n: int) -> np.ndarray:
    """Papers of five authors each, drawn from those who have arrived."""
    authors = (np.random.default_rng(n).random((n, 5)) * np.arange(5, n + 5)[:, None]).astype(int)
    return authors[:, np.transpose(np.triu_indices(5, 1))].reshape(-1, 2)


def closed(n: int) -> np.ndarray:
    """Ten contacts each, nine in ten of them within a class of 25."""
    rng = np.random.default_rng(n)
    u, near = rng.integers(0, n, 10 * n), rng.integers(0, 25, 10 * n)
    v = np.where(rng.random(10 * n) < 0.9, u // 25 * 25 + near, rng.integers(0, n, 10 * n))
    return np.column_stack([u, v])


def seconds(pairs: np.ndarray) -> dict[str, float]:
    db, rows = cliquedb.connect(), np.column_stack([pairs, np.arange(len(pairs))])
    first, net = timed(partial(db.load, rows, "net", columns="1,2,3", exact_names=True), 1)
    work: dict[str, Callable[[], object]] = {
        "analyze": net.analyze,
        "windows": partial(net.analyze, window=len(rows) // 10, every=len(rows) // 50),
        "describe": net.describe,
        "mechanisms": net.mechanisms,
        "cliques": net.cliques,
        "nodes": net.nodes_by_cliques,
        "milestones": net.milestones,
        "compare": partial(net.compare, "rewired-growth", replicates=2, seed=1),
    }
    return {"load": first} | {name: timed(each, 1)[0] for name, each in work.items()}


def one_clique() -> None:
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        new, old = np.tril_indices(3000, -1)
        np.savetxt("clique.txt", np.column_stack([new, old, new]), "%d")
        count, analyze = (
            harness.command(name, "clique.txt", "--columns", "1,2,3", "--db", "clique.duckdb")
            for name in ("count", "analyze")
        )
    check("largest clique 3000" in analyze.stdout, "the clique")
    detail = f"{analyze.seconds:.2f} s against {count.seconds:.2f} s"
    ratio = analyze.seconds / count.seconds
    report("A 3,000-clique: analyze over count", ratio, "x", at_most=3, detail=detail)


def run() -> None:
    seconds(chain(100))  # which pays for the imports
    for shape in (star, two_hubs, chain, grid, groups, closed):
        small, large = seconds(shape(NODES)), seconds(shape(10 * NODES))
        for name, taken in large.items():
            detail = f"{small[name]:.3f} s, then {taken:.3f} s"
            report(f"{shape.__name__}: {name}", taken / small[name], "x", at_most=15, detail=detail)
    one_clique()
