"""The active-core model against the paper's three, on nine real networks and on its own.

`python -m benchmarks.active_core PART [DATABASE [NETWORK...]]` runs one part. With a database, fits
that it holds already are not repeated.
"""

import sys
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import geometric_mean
from typing import Any

import numpy as np

import cliquedb
from benchmarks.fitting_planted import disguised
from benchmarks.harness import MATH_OVERFLOW, command, data, p_seconds, report
from cliquedb.models import ActiveCore
from cliquedb.studies.fit.defaults import PAPER_MODELS

MODEL = ActiveCore.name
SEED = 400_000
FRESH = 12

# The model's design was chosen on the first five alone.
NETWORKS = {
    "CollegeMsg": "temporal/CollegeMsg.txt.gz",
    "email-Eu-core": "temporal/email-Eu-core-temporal.txt.gz",
    "Bitcoin-Alpha": "temporal/soc-sign-bitcoinalpha.csv.gz",
    "email-dnc": "formats/email-dnc.edges",
    "hospital": "formats/Contacts_Hospital.csv",
    "Math-Overflow": MATH_OVERFLOW,
    "cit-HepPh": "temporal/cit-HepPh.txt.gz",
    "high-school": "formats/thiers_2011.csv",
    "manufacturing": "formats/out.radoslaw_email_email",
}
TIMED = {"CollegeMsg": 5, "Math-Overflow": 25}

PLANTED_NETWORKS = 40
PLANTED_NODES = 1000


def _loaded(db: cliquedb.Database, names: Sequence[str]) -> Iterator[cliquedb.Network]:
    dated: dict[str, Any] = {
        "node_times": data("temporal/cit-HepPh-dates.txt.gz"),
        "strip_zeros": True,
    }
    for name in names or NETWORKS:
        yield db.load(data(NETWORKS[name]), name, **(dated if name == "cit-HepPh" else {}))


def _ratios(name: str, rows: list[dict[str, Any]]) -> list[float]:
    """Report each model's second score. Return the new one's over the best of the paper's three."""
    scores, ratios = {row["model"]: row for row in rows}, []
    for label, column in [("", "mean_count_error"), (", k >= 3", "mean_count_error_3")]:
        # A rival's lower bound counts as its score, unless it is 0 for want of any snapshot.
        best = min(filter(None, (scores[each][column] for each in PAPER_MODELS)))
        ratios.append(scores[MODEL][column] / best)
        detail = (f"{row['model']} {'>=' * row['is_bound']}{row[column]:.2f}" for row in rows)
        report(name + label, ratios[-1], "x", detail=", ".join(detail))
    return ratios


def whole(db: cliquedb.Database, names: Sequence[str]) -> None:
    """Fit all of each network by the second score."""
    ratios, near = [], 0
    for network in _loaded(db, names):
        fit = network.fit([*PAPER_MODELS, "lpam-links", MODEL], score="counts", seed=SEED)
        ratios.append(_ratios(network.name, fit.rows("ranking").records()))
        model, real = fit.model(MODEL), network.at().count_cliques(4)
        grown = [cliquedb.count_cliques(model.edges(network.nodes, s), max_k=4) for s in range(9)]
        final = [np.median([each.get(k, 0) for each in grown]) / real[k] for k in (3, 4)]
        near += all(0.5 <= ratio <= 2 for ratio in final)
        print(f"  final triangles and 4-cliques: {final[0]:.2f}x, {final[1]:.2f}x; {model}")
    every, larger = zip(*ratios, strict=True)
    report("over the best of the three, geometric mean", geometric_mean(every), "x", at_most=0.33)
    report("  the worst", max(every), "x", at_most=0.7)
    report("  for k >= 3", geometric_mean(larger), "x", detail=f"the worst {max(larger):.2f}")
    report("networks with both within a factor of 2", near, "", at_least=7)


def forecast(db: cliquedb.Database, names: Sequence[str]) -> None:
    """Fit the first half of each network's edges, and grow on from there."""
    ratios = []
    for network in _loaded(db, names):
        first = next(network.snapshots()).nodes
        fit = network.fit(score="counts", holdout=0.5, start_nodes=first, fresh=FRESH, seed=SEED)
        ratios.append(_ratios(network.name, fit.rows("holdout").records()))
    every, larger = zip(*ratios, strict=True)
    report("held out, geometric mean", geometric_mean(every), "x", at_most=0.5)
    report("  for k >= 3", geometric_mean(larger), "x")


def planted(db: cliquedb.Database, names: Sequence[str]) -> None:
    """Fit it to its own networks, with values drawn over the whole of the ranges searched."""
    searched = [parameter for parameter in ActiveCore.parameters if parameter.searched]
    held, widths, adequate = [], [], []
    for seed in range(SEED, SEED + PLANTED_NETWORKS):
        rng, truth = np.random.default_rng(seed), {}
        scales = {p.name: np.log if p.logarithmic else np.asarray for p in searched}
        spans = {p.name: scales[p.name](p.search_range) for p in searched}
        for p in searched:
            value = rng.uniform(*spans[p.name])
            truth[p.name] = np.exp(value) if p.logarithmic else value
        edges = ActiveCore(**truth).edges(PLANTED_NODES, seed)
        rows = disguised(edges, seed, np.maximum.accumulate(edges.max(axis=1)))
        fit = db.load(rows, f"planted-{seed}", columns="1,2,3").fit(MODEL, seed=seed, fresh=5)
        ranges = {
            row["parameter"]: (row["low"], row["high"]) for row in fit.ranges.to_dict("records")
        }
        held.append([ranges[name][0] <= value <= ranges[name][1] for name, value in truth.items()])
        widths.append([np.ptp(scales[name](ranges[name])) / np.ptp(spans[name]) for name in truth])
        adequate.append(bool(fit.ranking.adequate.fillna(False)[0]))
    report("90% ranges that hold the truth", 100 * np.mean(held), "%", at_least=85)
    for p, share, width in zip(searched, np.mean(held, 0), np.mean(widths, 0), strict=True):
        report(f"  {p.name}", 100 * share, "%", detail=f"{width:.0%} of the range searched")
    report("called adequate", 100 * np.mean(adequate), "%")


def speed(db: cliquedb.Database, names: Sequence[str]) -> None:
    """Time the default fit, which has all four models."""
    for name in names or TIMED:
        with tempfile.TemporaryDirectory() as folder:
            common = ["--db", Path(folder, "fit.duckdb"), "--threads", 2]
            command("analyze", data(NETWORKS[name]), "--name", "net", *common)
            seconds = command("fit", "net", "--seed", SEED, *common).seconds
        report(name, seconds / p_seconds(), "P", at_most=TIMED[name], detail=f"{seconds:.1f} s")


PARTS = {part.__name__: part for part in (whole, forecast, planted, speed)}


def run(part: str | None = None, database: str | None = None, *names: str) -> None:
    with cliquedb.connect(database) as db:
        for work in [PARTS[part]] if part else PARTS.values():
            print(f" {work.__doc__}")
            work(db, names)


if __name__ == "__main__":
    run(*sys.argv[1:])
