"""Every clique size in sliding windows: on Math Overflow, and as windows or time grow tenfold."""

import tempfile
from contextlib import chdir

import numpy as np

import cliquedb
from benchmarks import harness
from benchmarks.harness import check, report, timed
from cliquedb.studies.windows import Sliding

DAILY = ["--window", "365 days", "--every", "1 day"]


def contacts(days: int) -> np.ndarray:
    """Rows among 2,000 nodes of skewed activity, at 2,000 a day."""
    rng = np.random.default_rng(days)
    pairs = (2000 * rng.random((2000 * days, 2)) ** 3).astype(np.int64)
    return np.column_stack([pairs, np.sort(rng.integers(0, 1000 * days, len(pairs)))])


def tenfold(what: str, smaller: list[object], larger: list[object]) -> None:
    before, after = (harness.command("analyze", *each) for each in (smaller, larger))
    report(f"Ten times the {what}: time", after.seconds / before.seconds, "x", at_most=10)
    report(f"Ten times the {what}: memory", after.megabytes / before.megabytes, "x", at_most=10)


def run() -> None:
    p, file = harness.p_seconds(), harness.data(harness.MATH_OVERFLOW)
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        db = cliquedb.connect("cliquedb.duckdb")
        net = db.load(file, "net")
        sliding = Sliding.read(db.store, net.record, "365 days", "1 day")
        seconds, found = timed(lambda: sliding.count(None, 1, lambda *_: None))
        windows = list(net.windows("365 days", "1 day"))
        for at in range(0, len(windows), 500):
            own = found["small"][found["snapshot"] == at].tolist()
            check(own == list(windows[at].count_cliques().values())[1:], f"window {at}")
        report(f"{len(windows):,} windows, counted on one thread", seconds / p, "P", at_most=1)
        seconds = harness.command("analyze", "net", *DAILY).seconds
        report("The same as a command, stored", seconds / p, "P", at_most=1.5)
        tenfold("windows", ["net", *DAILY], ["net", *DAILY[:3], "144 minutes"])
        for days in (200, 2000):
            db.load(contacts(days), str(days), columns="1,2,3")
        sliding_by = ["--window", 30_000, "--every", 1000]
        tenfold("span", [200, *sliding_by], [2000, *sliding_by])
