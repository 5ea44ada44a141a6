"""Kronecker estimation, against the results and times of SNAP's KronFit at 100 steps."""

from functools import partial

import numpy as np

import cliquedb
from benchmarks.harness import check, data, p_seconds, report, timed
from cliquedb.models import Kronecker
from cliquedb.studies.kronecker import fit_kronecker

# File, direction, SNAP's initiator (transposed, so that rows are sources) and its time in P.
SNAP = [
    ("as20graph.txt", False, [0.961, 0.581, 0.581, 0.055], 25),
    ("soc-Epinions1.txt.gz", True, [1.0, 0.476, 0.521, 0.145], 100),
]
PLANTED = 30


def planted(levels: int) -> None:
    """Recover random initiators of the kind that real networks have, half of them directed."""
    rng, errors = np.random.default_rng(1), []
    for seed in range(PLANTED):
        a, b, c, d = rng.uniform([0.85, 0.4, 0.4, 0.05], [1, 0.7, 0.7, 0.4])
        directed = seed % 2 == 1
        truth = np.array([[a, b], [c if directed else b, d]])
        edges = Kronecker(truth.tolist(), directed).edges(2**levels, seed)
        with cliquedb.connect() as db:
            hidden, nodes = np.random.default_rng(seed), np.arange(2**levels)
            rows = np.vstack([edges, np.column_stack([nodes, nodes])])  # A loop lists its node.
            db.load(hidden.permutation(hidden.permutation(nodes)[rows]), "net", keep_isolated=True)
            fit = fit_kronecker(db.store, "net", directed=directed, seed=1)
        errors.append(abs(truth.ravel() - [fit.a, fit.b, fit.c, fit.d]).max())
    within = 100 * np.mean(np.array(errors) <= 0.05)
    detail = f"of {PLANTED}; median {np.median(errors):.3f}, worst {max(errors):.3f}"
    report(f"planted in {2**levels:,} nodes, within 0.05", within, "%", detail=detail)


def run() -> None:
    for file, directed, initiator, snap_time in SNAP:
        with cliquedb.connect() as db:
            db.load(data(f"static/{file}"), name="net")
            seconds, fit = timed(partial(fit_kronecker, db.store, "net", directed=directed, seed=1))
        found = np.array([fit.a, fit.b, fit.c, fit.d])
        check(abs(found - initiator).max() <= 0.05, f"{file}: {found} is far from {initiator}")
        speed = snap_time * p_seconds() / seconds
        detail = f"{seconds:.2f} s, {found.round(3)}"
        report(f"{file}, against SNAP's {snap_time} P", speed, "x", at_least=5, detail=detail)
    for levels in (11, 14):
        planted(levels)
