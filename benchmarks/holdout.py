"""The extended model against the paper's three, on snapshots that no fit has seen."""

import time

import numpy as np

import cliquedb
from benchmarks.harness import MATH_OVERFLOW, data, report
from cliquedb.analysis.mechanisms import link_distances
from cliquedb.models import Start
from cliquedb.studies.fit.study import PAPER_MODELS
from cliquedb.studies.generate import read_start

NETWORKS = [
    "temporal/CollegeMsg.txt.gz",
    "temporal/email-Eu-core-temporal.txt.gz",
    "temporal/soc-sign-bitcoinalpha.csv.gz",
    MATH_OVERFLOW,
]
EXTENDED = "lpam-links"
HELD_OUT = 0.3
FRESH = 30
DISTANCE_SEEDS = range(3)


def late_link_distance(nodes: int, edges: np.ndarray, seen: int) -> float:
    """Return the mean distance at which the edges after the first `seen` formed."""
    found = link_distances(nodes, edges, ends=np.array([seen, len(edges)]))
    return float(found.tables["snapshot_mechanisms"]["link_distance"][1])


def study(network: cliquedb.Network) -> None:
    """Fit every model from one node and from a real start, and report on the held-out snapshots."""
    sizes = [snapshot.nodes for snapshot in network.snapshots()]
    halfway = sizes[round((1 - HELD_OUT) * len(sizes)) // 2]
    plain, started = (
        network.fit([*PAPER_MODELS, EXTENDED], holdout=HELD_OUT, start_nodes=size, fresh=FRESH)
        for size in (None, halfway)
    )
    scores = {}
    for label, fit in (("one node", plain), ("real start", started)):
        for row in fit.rows("holdout").records():
            scores[label, row["model"]] = row["mean_kl"]
            bound = f", {row['fresh_over_limit']} over the limit" if row["is_bound"] else ""
            detail = f"+- {row['kl_error']:.2g}{bound}; {fit.model(row['model'])}"
            report(f"{row['model']}, {label}", row["mean_kl"], "KL", detail=detail)

    ratio, same_start = (
        scores["real start", EXTENDED] / min(scores[label, model] for model in PAPER_MODELS)
        for label in ("one node", "real start")
    )
    report("both extensions over the best of the three", ratio, "x", at_most=0.5)
    report("the same, if those have the real start too", same_start, "x")

    whole = read_start(network.store, network)
    seen = network.at(nodes=int(started.holdout.start_nodes[0])).edges
    start = Start(int(started.holdout.start_nodes[0]), whole.edges[:seen])
    grown = (started.model(EXTENDED).edges(whole.nodes, s, start=start) for s in DISTANCE_SEEDS)
    distance = np.mean([late_link_distance(whole.nodes, edges, seen) for edges in grown])
    real = late_link_distance(whole.nodes, whole.edges, seen)
    report("held-out link distance", distance, "", detail=f"real {real:.2f}; the three give 2")


def run() -> None:
    for file in NETWORKS:
        wall, processor = time.perf_counter(), time.process_time()
        with cliquedb.connect() as db:
            network = db.load(data(file))
            print(network.name)
            study(network)
        used = f"{time.process_time() - processor:.0f} s of processor time"
        report("time", time.perf_counter() - wall, "s", detail=used)
