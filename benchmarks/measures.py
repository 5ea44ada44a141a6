"""Distances against igraph and NetworKit, and the commands that measure a network."""

import json
from pathlib import Path
from tempfile import TemporaryDirectory

import igraph
import networkit
import numpy as np

import cliquedb
from benchmarks import harness
from benchmarks.harness import MATH_OVERFLOW, check, report, timed
from cliquedb.analysis import properties
from cliquedb.models import LPAM

LARGE_NODES = 2_100_000


def run() -> None:
    _distances()
    with TemporaryDirectory() as folder:
        _commands(Path(folder) / "measures.duckdb")


def _distances() -> None:
    pairs = harness.simple_edges(MATH_OVERFLOW)
    nodes, edges = int(pairs.max()) + 1, pairs.astype(np.uint32)
    seconds, found = timed(lambda: properties.measure(nodes, edges, ["diameter"]))
    ours = found.tables["distance_histogram"]["pairs"]

    peer, histogram = timed(igraph.Graph(nodes, pairs.tolist()).path_length_hist, 1)
    check([count for *_, count in histogram.bins()] == ours.tolist(), "igraph's histogram")
    detail = f"{seconds:.2f} s against {peer:.1f} s"
    report(
        "exact distance histogram, against igraph", peer / seconds, "x", at_least=30, detail=detail
    )

    # NetworKit's exact neighbourhood function searches from every node, on all cores.
    graph = networkit.Graph(nodes)
    for u, v in pairs.tolist():
        graph.addEdge(u, v)
    giant = networkit.components.ConnectedComponents.extractLargestConnectedComponent(graph, True)
    peer, function = timed(networkit.distance.NeighborhoodFunction(giant).run, 1)
    within = np.diff(function.getNeighborhoodFunction(), prepend=0) // 2
    check(within[3:].tolist() == ours[3:].tolist(), "NetworKit's histogram")
    detail = f"{peer:.1f} s, on the giant component"
    report("the same, against NetworKit", peer / seconds, "x", at_least=2, detail=detail)


def _commands(path: Path) -> None:
    with cliquedb.connect(path) as db:
        db.load(harness.data(MATH_OVERFLOW), name="mo")
        edges = db.generate(LPAM(p=0.41, r=0.5), nodes=LARGE_NODES, seed=1, name="large").edges
    check(edges >= 10_000_000, "the size of the large network")

    def measured(work: str, most: float, *arguments: str) -> tuple[dict, float]:
        done = harness.command(*arguments, "--db", path, "--format", "json")
        ratio = done.seconds / harness.p_seconds()
        report(work, ratio, "P", at_most=most, detail=f"{done.seconds:.2f} s")
        return json.loads(done.stdout), done.megabytes

    found, _ = measured("describe --all-snapshots", 10, "describe", "mo", "--all-snapshots")
    check(len(found["properties"]) == 80, "the number of snapshots")
    found, _ = measured("mechanisms", 2, "mechanisms", "mo")
    check(round(found["attachment_ratio"], 5) == 2.88336, "the attachment ratio")
    found, megabytes = measured(f"describe, {edges:,} edges", 30, "describe", "large")
    check(found["properties"][0]["giant_nodes"] == LARGE_NODES, "the giant component")
    report("its peak memory", megabytes / 1024, "GB", at_most=3)
