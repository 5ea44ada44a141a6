"""Timing, peak memory and reporting, shared by every benchmark."""

import compileall
import os
import platform
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

import cliquedb
from cliquedb import _core
from cliquedb.readers import read

MATH_OVERFLOW = "temporal/sx-mathoverflow.txt.gz"

# A child starts with its parent's peak memory, so a small process stands between the two.
_MEASURE = """
import resource, subprocess, sys, time
start = time.perf_counter()
status = subprocess.run(sys.argv[1:]).returncode
seconds, peak = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
print(f"\\n{seconds} {peak / (2**20 if sys.platform == 'darwin' else 2**10)}", file=sys.stderr)
sys.exit(status)
"""


@dataclass(frozen=True)
class Process:
    """A finished process."""

    seconds: float
    megabytes: float
    stdout: str


def machine() -> str:
    """Describe what the benchmarks run on."""
    processor = f"{platform.machine()} ({_core.instruction_sets()[0]})"
    return f"cliquedb {cliquedb.__version__}, {processor}, {os.cpu_count()} cores"


def data(name: str) -> Path:
    """Return a file of the public data."""
    folder = os.environ.get("CLIQUEDB_REFERENCE_DATA")
    if not folder:
        sys.exit("Set CLIQUEDB_REFERENCE_DATA to the folder of public networks.")
    return Path(folder).resolve() / name


@cache
def simple_edges(name: str) -> NDArray[np.int64]:
    """Return a public network's distinct pairs, numbered from 0, as every peer is given them."""
    pairs = np.sort(read(data(name), timed=False).pairs, axis=1).astype(np.int64)
    pairs = np.unique(pairs[pairs[:, 0] != pairs[:, 1]], axis=0)
    return np.unique(pairs, return_inverse=True)[1].reshape(-1, 2)


def timed[T](work: Callable[[], T], repeats: int = 3) -> tuple[float, T]:
    """Return the least seconds that `work` took, and its result."""
    best = float("inf")
    for _ in range(repeats):
        start = time.perf_counter()
        result = work()
        best = min(best, time.perf_counter() - start)
    return best, result


def timed_in_turn[T](works: Sequence[Callable[[], T]], repeats: int = 15) -> list[tuple[float, T]]:
    """Do as `timed` does for each, by turns, so that a busy spell cannot favour one of them."""
    rounds = [[timed(work, 1) for work in works] for _ in range(repeats)]
    return [min(runs, key=lambda run: run[0]) for runs in zip(*rounds, strict=True)]


def process(arguments: Sequence[object]) -> Process:
    """Run Python with these arguments, such as ``["-m", "cliquedb", "list"]``, once."""
    compileall.compile_dir(Path(cliquedb.__file__).parent, quiet=1)  # as installing a wheel does
    command = [sys.executable, "-c", _MEASURE, sys.executable, *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"{arguments} failed:\n{done.stderr}")
    seconds, megabytes = map(float, done.stderr.split()[-2:])
    return Process(seconds, megabytes, done.stdout)


def command(*arguments: object) -> Process:
    """Run a cliquedb command once."""
    return process(["-m", "cliquedb", *arguments])


@cache
def pivoterpy_count(name: str, resolution: str = "global") -> tuple[float, Any]:
    """Return pivoterpy's seconds on one thread, without building its graph, and its solver."""
    import pivoterpy

    graph = pivoterpy.from_edge_list([tuple(pair) for pair in simple_edges(name).tolist()])
    return timed(lambda: pivoterpy.pivoter(graph, resolution), 3 if resolution == "global" else 1)


def p_seconds() -> float:
    """Return P, the unit of most targets: pivoterpy's time on Math Overflow's final graph."""
    return pivoterpy_count(MATH_OVERFLOW)[0]


def check(right: object, what: str) -> None:
    """Stop at a wrong answer, whose speed means nothing."""
    if not right:
        sys.exit(f"WRONG ANSWER: {what}")


def report(
    work: str,
    value: float,
    unit: str,
    *,
    at_least: float | None = None,
    at_most: float | None = None,
    detail: str = "",
) -> None:
    """Print one figure, such as ``report("Enron", 14.2, "x", at_least=10)``."""
    verdict = ""
    if at_least is not None:
        verdict = f">= {at_least:g}: {'met' if value >= at_least else 'MISSED'}"
    if at_most is not None:
        verdict = f"<= {at_most:g}: {'met' if value <= at_most else 'MISSED'}"
    figure = f"{value:,.0f}" if value >= 100 else f"{value:.3g}"
    print(f"  {work:<52}{figure:>8} {unit:<3} {verdict:<16}{detail}".rstrip(), flush=True)
