"""How long a fit takes on Math Overflow and in the demo, and how the search compares with the grid.

One part alone: `python -m benchmarks.fitting PART`.
"""

import json
import sys
import tempfile
from functools import partial
from pathlib import Path
from typing import Any

from benchmarks.harness import MATH_OVERFLOW, Process, check, command, data, p_seconds, report
from cliquedb.studies.fit.defaults import PAPER_MODELS

SEEDS = (101, 102, 103)
SMALLER = [
    "temporal/CollegeMsg.txt.gz",
    "temporal/email-Eu-core-temporal.txt.gz",
    "temporal/soc-sign-bitcoinalpha.csv.gz",
]


def _fit(file: str, *options: object) -> tuple[Process, dict[str, Any]]:
    """Fit the paper's models by the command. Return its process, and each model's row."""
    with tempfile.TemporaryDirectory() as folder:
        common = ["--db", Path(folder, "fit.duckdb"), "--threads", 2, "--format", "json"]
        command("analyze", data(file), "--name", "net", *common)
        fit = command("fit", "net", "--models", ",".join(PAPER_MODELS), *options, *common)
    return fit, {row["model"]: row for row in json.loads(fit.stdout)["ranking"]}


def speed(score: str, target: float) -> None:
    """Time Math Overflow's fit on several seeds."""
    for seed in SEEDS:
        fit, ranking = _fit(MATH_OVERFLOW, "--score", score, "--seed", seed)
        errors = ", ".join(f"{name} {row['mean_count_error']:.2f}" for name, row in ranking.items())
        detail = f"{fit.seconds:.1f} s, {fit.megabytes:.0f} MB; {errors}"
        work = f"Math Overflow, {score}, seed {seed}"
        report(work, fit.seconds / p_seconds(), "P", at_most=target, detail=detail)


def demo() -> None:
    """Time the whole demo, its report included."""
    with tempfile.TemporaryDirectory() as folder:
        done = command("demo", "-o", Path(folder, "demo.html"))
    check("lpam could have made" in " ".join(done.stdout.split()), "the demo does not find LPAM")
    report("the demo", done.seconds / p_seconds(), "P", at_most=10, detail=f"{done.seconds:.1f} s")


def against_the_grid(files: list[str]) -> None:
    """Set the adaptive search's KL beside the top of the grid's interval, on the same seeds."""
    for file in files:
        options = ["--score", "kl", "--seed", SEEDS[0]]
        (slow, grid), (fast, ours) = _fit(file, "--search", "grid", *options), _fit(file, *options)
        print(f" {Path(file).name}: the grid takes {slow.seconds:.0f} s, ours {fast.seconds:.1f} s")
        for model, theirs in grid.items():
            detail = f"the grid: {theirs['mean_kl']:.3f} at {theirs['parameters']}"
            top = round(theirs["kl_high"], 4)
            report(f"mean KL of {model}", ours[model]["mean_kl"], "", at_most=top, detail=detail)


PARTS = {
    "history": partial(speed, "history", 12),
    "counts": partial(speed, "counts", 20),
    "demo": demo,
    "grid": partial(against_the_grid, SMALLER),
    "large-grid": partial(against_the_grid, [MATH_OVERFLOW]),
}


def run() -> None:
    for part in PARTS.values():
        part()


if __name__ == "__main__":
    PARTS[sys.argv[1]]()
