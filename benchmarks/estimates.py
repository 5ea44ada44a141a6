"""Estimates against exact counts that take minutes: their time, error and real coverage."""

import time
from collections.abc import Callable
from functools import partial

import numpy as np

from benchmarks.harness import check, report
from cliquedb import count_cliques, estimate_cliques, models

SEEDS = 100
CASES = {
    "G(150, 0.9)": lambda: models.create("gnp", p=0.9).edges(150, 1),
    # This realization is unusually dense, and out of exact reach by 25,000 nodes.
    "LPAM(0.5, 0.9), 18,000 nodes": lambda: models.LPAM(p=0.5, r=0.9).edges(18_000, 11),
}


def processor_time[T](work: Callable[[], T]) -> tuple[float, T]:
    start = time.process_time()
    result = work()
    return time.process_time() - start, result


def run() -> None:
    for label, make in CASES.items():
        edges = make()
        exact_seconds, truth = processor_time(partial(count_cliques, edges))
        timings, runs = zip(
            *(processor_time(partial(estimate_cliques, edges, seed=seed)) for seed in range(SEEDS)),
            strict=True,
        )
        runs = [frame.set_index("k") for frame in runs]
        seconds = float(np.mean(timings))
        detail = f"{seconds:.2f} s against {exact_seconds:.0f} s"
        report(
            f"{label}: faster than exact", exact_seconds / seconds, "x", at_least=100, detail=detail
        )
        print("       k  mean/exact  rms error  has an interval  holds the count")
        for k, count in truth.items():
            ratios = np.array([frame["count"].get(k, 0) / count for frame in runs])
            rows = [frame.loc[k] for frame in runs if k in frame.index]
            check(all(row["count"] == count for row in rows if row.exact), f"exact size {k}")
            if k > 4:
                held = [row.low <= count <= row.high for row in rows if row.low > 0]
                error = np.sqrt(np.mean((ratios - 1) ** 2))
                covered = f"{np.mean(held):.0%}" if held else "-"
                print(
                    f"  {k:>6}{ratios.mean():>12.3f}{error:>11.1%}"
                    f"{len(held) / SEEDS:>17.0%}{covered:>17}"
                )
