"""Fitting the paper's three models to Math Overflow: the adaptive search, and the whole grid."""

import json
import os
import tempfile
from pathlib import Path
from typing import Any

from benchmarks.harness import MATH_OVERFLOW, check, command, data, p_seconds, report

TARGETS = {"adaptive": 30, "grid": 300}


def run() -> None:
    rankings: dict[str, dict[str, Any]] = {}
    with tempfile.TemporaryDirectory() as folder:
        common = ["--db", Path(folder, "fit.duckdb"), "--threads", 2]
        command("analyze", data(MATH_OVERFLOW), "--name", "net", *common)
        for search, target in TARGETS.items():
            before = os.times().children_user
            fit = command(
                "fit", "net", "--search", search, "--seed", 1, "--format", "json", *common
            )
            detail = f"{fit.seconds:.0f} s, {os.times().children_user - before:.0f} s of CPU"
            report(
                f"{search} search", fit.seconds / p_seconds(), "P", at_most=target, detail=detail
            )
            report(f"{search} search, memory", fit.megabytes, "MB", at_most=2000)
            rankings[search] = {row["model"]: row for row in json.loads(fit.stdout)["ranking"]}
        query = "select count(*) as runs from model_realizations where stage = 'search'"
        [searched] = json.loads(command("sql", query, "--format", "json", *common).stdout)
    check(searched["runs"] == 102_515, f"the grid has {searched['runs']} realizations")
    for model, grid in rankings["grid"].items():
        adaptive = rankings["adaptive"][model]
        ratio = adaptive["mean_kl"] / grid["mean_kl"]
        detail = f"{_described(adaptive)} against {_described(grid)}"
        report(f"{model}, adaptive score over the grid's", ratio, "x", at_most=1, detail=detail)


def _described(row: dict[str, Any]) -> str:
    mean = f"{'>=' * row['is_bound']}{row['mean_kl']:.3f}"
    return f"{mean} ({row['kl_low']:.3f} to {row['kl_high']:.3f}) at {row['parameters']}"
