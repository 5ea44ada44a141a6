"""How often a fit recovers the model and the parameters that grew a network."""

from collections import Counter

import numpy as np

import cliquedb
from benchmarks.harness import report
from cliquedb.models import create

NETWORKS = 50
NODES = 1000

# Where the models give sparse networks with cliques, as real ones are.
DRAWN_FROM = {
    "copying": {"p": (0.15, 0.6)},
    "lpam": {"p": (0.15, 0.5), "r": (0, 1)},
    "forest-fire": {"forward": (0.1, 0.4), "backward": (0.1, 0.35)},
}


def run() -> None:
    rng = np.random.default_rng(1)
    found: Counter[str] = Counter()
    held: dict[str, list[tuple[bool, float]]] = {}
    for seed in range(NETWORKS):
        name = list(DRAWN_FROM)[seed % len(DRAWN_FROM)]
        truth = {parameter: rng.uniform(*span) for parameter, span in DRAWN_FROM[name].items()}
        with cliquedb.connect() as db:
            fit = db.generate(create(name, **truth), nodes=NODES, seed=seed).fit(seed=seed)
            ranking, ranges = fit.ranking.set_index("model"), fit.ranges
        found["first"] += ranking["rank"][name] == 1
        found["tied"] += ranking.tied[name]
        found["wrong"] += ranking.tied.drop(name).sum()
        for row in ranges[ranges.model == name].itertuples():
            holds = row.low <= truth[row.parameter] <= row.high
            held.setdefault(f"{name} {row.parameter}", []).append((holds, row.high - row.low))
    report("the right model is first", 100 * found["first"] / NETWORKS, "%")
    report("the right model is first or tied", 100 * found["tied"] / NETWORKS, "%")
    report("a wrong model is first or tied", 100 * found["wrong"] / (2 * NETWORKS), "%")
    for parameter, rows in held.items():
        holds, width = np.mean(rows, axis=0)
        report(f"the range holds {parameter}", 100 * holds, "%", detail=f"mean width {width:.2f}")
    every = [holds for rows in held.values() for holds, _ in rows]
    report("a 90% range holds the truth", 100 * np.mean(every), "%", at_least=80)
