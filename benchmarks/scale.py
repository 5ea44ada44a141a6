"""A synthetic network of 100 million edges, at a tenth of its size and in full."""

import json
import os
import tempfile
from pathlib import Path

import duckdb
import numpy as np

import cliquedb
from benchmarks import harness
from benchmarks.harness import check, report

NODES, EDGES, ROWS = 5_000_000, 100_600_000, 200_000_000
PLANTED_CLIQUE = 45
START, SPAN = 1_200_000_000, 240_000_000


def write_stand_in(path: Path, share: float) -> tuple[int, int]:
    """Write heavy-tailed contacts with a dense core, and return the numbers of nodes and edges."""
    rng = np.random.default_rng(1)
    nodes, edges, rows = (int(size * share) for size in (NODES, EDGES, ROWS))

    def popular(size: int) -> np.ndarray:
        """Draw node i with weight (i + offset)^-0.8, for a degree exponent of 2.25."""
        # Any less, and the hubs form a dense random core that is exponential to count.
        offset = 700 * share**0.4
        low, high = offset**0.2, (nodes + offset) ** 0.2
        return (rng.uniform(low, high, size) ** 5 - offset).astype(np.int64).clip(0, nodes - 1)

    core = np.transpose(np.triu_indices(110, 1))
    core = core[(core[:, 1] < PLANTED_CLIQUE) | (rng.random(len(core)) < 0.6)]
    sources = np.concatenate([core[:, 0], np.arange(nodes), popular(edges - nodes)])
    targets = np.concatenate([core[:, 1], popular(edges)])
    keys = np.minimum(sources, targets) * nodes + np.maximum(sources, targets)
    keys = np.sort(keys[sources != targets])
    keys = keys[np.diff(keys, prepend=-1) > 0]
    sources, targets = np.divmod(np.concatenate([keys, rng.choice(keys, rows - len(keys))]), nodes)

    # A contact falls at any time after both of its nodes have joined.
    joined = rng.random(nodes) ** 0.7
    both = np.maximum(joined[sources], joined[targets])
    times = START + (SPAN * (both + (1 - both) * rng.random(rows) ** 2)).astype(np.int64)
    names, order = rng.permutation(2 * nodes), rng.permutation(rows)
    table = {"source": names[sources[order]], "target": names[targets[order]], "time": times[order]}
    with duckdb.connect() as connection:
        connection.register("contacts", table)
        connection.sql("from contacts").to_csv(str(path), sep=" ", header=False)
    linked = np.zeros(nodes, bool)
    linked[sources] = linked[targets] = True
    return int(linked.sum()), len(keys)


def measure(share: float) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as folder:
        file, db = Path(folder, "stand-in.txt"), Path(folder, "scale.duckdb")
        nodes, edges = write_stand_in(file, share)
        print(f"  {nodes:,} nodes, {edges:,} edges, {int(ROWS * share):,} rows")
        runs = {
            command: harness.command(command, argument, "--db", db, "--format", "json")
            for command, argument in (
                ("load", file),
                ("analyze", "stand-in"),
            )
        }
        analysis = json.loads(runs["analyze"].stdout)
        check((analysis["nodes"], analysis["edges"]) == (nodes, edges), "the size")
        check(analysis["largest_clique"] >= PLANTED_CLIQUE, "the planted clique")
        last = {row["k"]: row["count"] for row in analysis["counts"]}
        static = cliquedb.connect(db)["stand-in"].at().count_cliques()
        check({1: nodes, **last} == static, "one pass against a count of the last snapshot")
        for command, done in runs.items():
            time, memory = done.seconds * 1e9 / edges, done.megabytes * 2**20 / edges
            detail = f"{done.seconds:.1f} s; {time:,.0f} ns and {memory:.0f} B an edge"
            report(command, done.megabytes, "MB", at_most=4096, detail=detail)
        report("the database file", db.stat().st_size / 2**20, "MB")
    return {command: done.seconds for command, done in runs.items()}


def run() -> None:
    tenth = measure(0.1)
    if os.environ.get("CLIQUEDB_BENCHMARK_TENTH_ONLY"):
        return
    for command, seconds in measure(1).items():
        report(f"{command}: time at ten times the size", seconds / tenth[command], "x")
