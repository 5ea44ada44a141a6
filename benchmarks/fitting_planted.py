"""How often a fit names the model and the parameters that grew a network, and says when none did.

Names, the order of the rows and the order of each row's ends are shuffled. The three models search
their whole ranges. One part alone: `python -m benchmarks.fitting_planted PART [NETWORKS [SEED]]`.
"""

import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import networkx as nx
import numpy as np

import cliquedb
from benchmarks.harness import p_seconds, report
from cliquedb.models import create

FIRST_SEED = 300_000
NODES = 1000

# Where the models give sparse networks with cliques, as real ones are.
DRAWN_FROM = {
    "copying": {"p": (0.15, 0.6)},
    "lpam": {"p": (0.15, 0.5), "r": (0, 1)},
    "forest-fire": {"forward": (0.1, 0.4), "backward": (0.1, 0.35)},
}
MODELS = list(DRAWN_FROM)
WIDTHS = {"p": 0.06, "r": 0.4, "forward": 0.12, "backward": 0.12}


class Trial(NamedTuple):
    model: str
    truth: dict[str, float]
    ranking: dict[str, dict[str, Any]]
    ranges: list[dict[str, Any]]
    seconds: float


def planted(seed: int, nodes: int) -> tuple[str, dict[str, float], Any]:
    """Return a model's name, its values, and the edges that it grew."""
    rng, name = np.random.default_rng(seed), MODELS[seed % len(MODELS)]
    truth = {parameter: rng.uniform(*span) for parameter, span in DRAWN_FROM[name].items()}
    return name, truth, create(name, **truth).edges(nodes, seed)


def disguised(edges: Any, seed: int, times: Any = None) -> list[list[int]]:
    """Return rows of source, target and time that keep no trace of the order within a time."""
    rng = np.random.default_rng([seed, 1])
    ends = rng.permutation(edges.max() + 1)[rng.permuted(edges, axis=1)]
    times = edges.max(axis=1) if times is None else times
    return rng.permutation(np.column_stack([ends, times])).tolist()


def _fit(
    rows: list[list[int]], seed: int, counts_only: bool = False, models: Any = MODELS
) -> tuple[Any, Any, float]:
    with cliquedb.connect() as db, tempfile.TemporaryDirectory() as folder:
        network = db.load(rows, "net", columns="1,2,3")
        if counts_only:
            counts = network.analyze().clique_counts().pivot(index="nodes", columns="k")["count"]
            counts = counts.fillna(0).map(int).add_prefix("#clique-").rename_axis("#nodes")
            counts.to_csv(path := Path(folder, "counts.csv"))
            network = db.load(path)
        start = time.perf_counter()
        fit = network.fit(models, seed=seed)
        seconds, ranking = time.perf_counter() - start, fit.rows("ranking").records()
        return {row["model"]: row for row in ranking}, fit.rows("ranges").records(), seconds


def _trials(seeds: range, nodes: int, counts_only: bool, alone: bool = False) -> Iterator[Trial]:
    for seed in seeds:
        name, truth, edges = planted(seed, nodes)
        yield Trial(
            name, truth, *_fit(disguised(edges, seed), seed, counts_only, name if alone else MODELS)
        )


def _share(work: str, cases: list[Any], **target: float) -> None:
    report(work, 100 * np.mean(cases), "%", detail=f"{sum(cases)} of {len(cases)}", **target)


def _is_right(trial: Trial) -> bool:
    first = next(iter(trial.ranking))
    return first == trial.model or (first == "copying" and trial.truth.get("r", 1) < 0.1)


def _has_wrong_tie(trial: Trial) -> bool:
    nested = {"copying", "lpam"}
    wrong = set(MODELS) - (nested if trial.model in nested else {trial.model})
    return any(trial.ranking[model]["tied"] for model in wrong)


def recovery(seeds: range, nodes: int = NODES, counts_only: bool = False) -> None:
    """Report how well planted models are found. The targets are for the default size."""
    print(f" {nodes:,} nodes" + ", from clique counts alone" * counts_only)
    trials = list(_trials(seeds, nodes, counts_only))
    has_targets = nodes == NODES and not counts_only

    def target(**bound: float) -> dict[str, float]:
        return bound if has_targets else {}

    first = {"at_least": 80} if counts_only else target(at_least=95)
    _share("the right model is first", list(map(_is_right, trials)), **first)
    _share(
        "a wrong model is tied or first", list(map(_has_wrong_tie, trials)), **target(at_most=10)
    )
    adequate = [bool(trial.ranking[trial.model]["adequate"]) for trial in trials]
    _share("the true model is adequate", adequate, **target(at_least=90))
    _ranges(trials, has_targets)
    _calibration(trials)
    seconds = np.array([trial.seconds for trial in trials]) / p_seconds()
    detail = f"mean {seconds.mean():.2f} P, longest {seconds.max():.1f} P"
    report("a fit, median", np.median(seconds), "P", detail=detail, **target(at_most=2))


def coverage(seeds: range) -> None:
    """Report the ranges on more networks, since a share of 50 is uncertain by 8 points."""
    print(f" {NODES:,} nodes, the true model alone")
    _ranges(list(_trials(seeds, NODES, counts_only=False, alone=True)), has_targets=True)


def _ranges(trials: list[Trial], has_targets: bool) -> None:
    ranges = defaultdict(list)
    for trial in trials:
        for row in (row for row in trial.ranges if row["model"] == trial.model):
            holds = row["low"] <= trial.truth[row["parameter"]] <= row["high"]
            ranges[trial.model, row["parameter"]].append((holds, row["high"] - row["low"]))
    for (model, parameter), rows in ranges.items():
        holds, widths = map(list, zip(*rows, strict=True))
        nearer = {"at_least": 85} if np.mean(holds) < 0.9 else {"at_most": 96}
        _share(f"the 90% range holds {model} {parameter}", holds, **nearer if has_targets else {})
        report(
            "  its mean width",
            np.mean(widths),
            "",
            at_most=WIDTHS[parameter] if has_targets else None,
        )


def _calibration(trials: list[Trial]) -> None:
    """Report how often the first model is the true one, by the probability that it was given."""
    firsts = [(trial.model, next(iter(trial.ranking.values()))) for trial in trials]
    for low, high in [(0, 0.8), (0.8, 0.99), (0.99, 1)]:
        rows = [(true, row) for true, row in firsts if low < (row["probability"] or 0) <= high]
        if rows:
            stated = np.mean([row["probability"] for _, row in rows])
            hits = [row["model"] == true for true, row in rows]
            _share(f"true, of those given {low:g} to {high:g} (mean {stated:.1%})", hits)


def rejection(seeds: range) -> None:
    """Report how often networks that none of the models made are said to be so."""
    found = defaultdict(list)
    for seed in seeds:
        rng, times = np.random.default_rng(seed), None
        kind = ["Holme-Kim", "Barabási-Albert", "time-shuffled"][seed % 3]
        if kind == "time-shuffled":
            *_, edges = planted(seed + seed // 3, NODES)
            times = rng.permutation(edges.max(axis=1))
        elif kind == "Holme-Kim":
            values = int(rng.integers(2, 6)), rng.uniform(0.1, 0.9)
            edges = np.array(nx.powerlaw_cluster_graph(NODES, *values, seed=seed).edges)
        else:
            edges = np.array(nx.barabasi_albert_graph(NODES, int(rng.integers(1, 6)), seed).edges)
        ranking, *_ = _fit(disguised(edges, seed, times), seed)
        found[kind].append(all(row["adequate"] is False for row in ranking.values()))
    for kind, cases in found.items():
        _share(f"none fits {kind} networks", cases, at_least=90)


PARTS = {
    "history": (recovery, 150),
    "counts": (partial(recovery, counts_only=True), 150),
    "coverage": (coverage, 600),
    "none": (rejection, 60),
    "small": (partial(recovery, nodes=300), 60),
    "large": (partial(recovery, nodes=10_000), 15),
}


def run(part: str | None = None, networks: int = 0, first_seed: int = FIRST_SEED) -> None:
    for work, default in [PARTS[part]] if part else PARTS.values():
        work(range(first_seed, first_seed + (networks or default)))


if __name__ == "__main__":
    run(*sys.argv[1:2], *map(int, sys.argv[2:]))
