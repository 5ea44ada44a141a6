"""Fitting the paper's three models to Math Overflow: the adaptive search, and the whole grid."""

import json
import os
import tempfile
from pathlib import Path
from typing import Any

from benchmarks.harness import MATH_OVERFLOW, check, command, data, p_seconds, report

TARGETS = {"adaptive": 30, "grid": 300}
SEARCHES = [("grid", 1), ("adaptive", 1), ("adaptive", 2), ("adaptive", 3)]


def run() -> None:
    (grid, searched), *adaptive = (_fit(search, seed) for search, seed in SEARCHES)
    check(searched == 102_515, f"the grid has {searched} realizations")
    for model, theirs in grid.items():
        print(f" {model}: the grid gives {_described(theirs)}")
        for (_, seed), (ranking, _) in zip(SEARCHES[1:], adaptive, strict=True):
            ours = ranking[model]
            ratio = ours["mean_kl"] / theirs["mean_kl"]
            work = f"adaptive score over the grid's, seed {seed}"
            report(work, ratio, "x", at_most=1, detail=_described(ours))


def _fit(search: str, seed: int) -> tuple[dict[str, Any], int]:
    """Report a fit's time and memory. Return each model's row, and the realizations searched."""
    with tempfile.TemporaryDirectory() as folder:
        common = ["--db", Path(folder, "fit.duckdb"), "--threads", 2, "--format", "json"]
        command("analyze", data(MATH_OVERFLOW), "--name", "net", *common)
        before = os.times().children_user
        fit = command("fit", "net", "--search", search, "--seed", seed, *common)
        detail = f"{fit.seconds:.0f} s, {os.times().children_user - before:.0f} s of CPU"
        query = "select count(*) as runs from model_realizations where stage = 'search'"
        [searched] = json.loads(command("sql", query, *common).stdout)
    work = f"{search} search, seed {seed}"
    report(work, fit.seconds / p_seconds(), "P", at_most=TARGETS[search], detail=detail)
    report(f"{work}, memory", fit.megabytes, "MB", at_most=2000)
    return {row["model"]: row for row in json.loads(fit.stdout)["ranking"]}, searched["runs"]


def _described(row: dict[str, Any]) -> str:
    mean = f"{'>=' * row['is_bound']}{row['mean_kl']:.3f}"
    return f"{mean} ({row['kl_low']:.3f} to {row['kl_high']:.3f}) at {row['parameters']}"
