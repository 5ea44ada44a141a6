"""The clique counter against pivoterpy, igraph and NetworKit."""

import csv
import os
import statistics
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import igraph
import networkit
import numpy as np

import cliquedb
from benchmarks import harness
from benchmarks.harness import MATH_OVERFLOW, check, report, simple_edges, timed, timed_in_turn
from cliquedb import _core, count_cliques, models
from cliquedb.analysis import jobs
from cliquedb.readers import read
from cliquedb.schedules import Schedule
from cliquedb.timeline import arrange

GRAPHS = {
    "Enron": "static/email-Enron.txt.gz",
    "Math Overflow": MATH_OVERFLOW,
    "Epinions": "static/soc-Epinions1.txt.gz",
    "DBLP": "static/com-dblp.csv.gz",
    "ca-HepPh": "static/ca-HepPh.txt.gz",
    "keller4": "static/keller4.clq",
}
FACEBOOK = "static/facebook_combined.txt.gz"


@contextmanager
def instructions(name: str) -> Iterator[None]:
    os.environ["CLIQUEDB_INSTRUCTIONS"] = name
    yield
    del os.environ["CLIQUEDB_INSTRUCTIONS"]


def as_dict(counts: list[int]) -> dict[int, int]:
    return {k: count for k, count in enumerate(counts) if k and count}


def against_pivoterpy() -> None:
    ratios: dict[str, list[float]] = {name: [] for name in _core.instruction_sets()}
    for label, file in GRAPHS.items():
        theirs, solver = harness.pivoterpy_count(file)
        for name, found in ratios.items():
            with instructions(name):
                ours, counts = timed(partial(count_cliques, simple_edges(file), threads=1), 7)
            check(counts == as_dict(solver.global_counts), f"{label} on {name}")
            found.append(theirs / ours)
        best, *others = ratios
        slower = ", ".join(f"{name} {ratios[name][-1]:.1f}x" for name in others)
        peak = harness.command("count", harness.data(file), "--threads", 1).megabytes
        detail = f"{theirs / ratios[best][-1] * 1000:.1f} ms, {peak:.0f} MB; {slower}"
        report(f"{label}, one thread", ratios[best][-1], "x", at_least=25, detail=detail)
    for name, found in ratios.items():
        target = {"avx512": 40, "avx2": 32}.get(name, 22)
        report(f"Geometric mean, {name}", statistics.geometric_mean(found), "x", at_least=target)


def fresh_graphs() -> None:
    """Graphs of other kinds, which the counter was not tuned on."""
    import pivoterpy

    cases = {
        "G(600, 0.35)": models.create("gnp", p=0.35).edges(600, 11),
        "LPAM(0.42, 0.9), 8,000 nodes": models.LPAM(p=0.42, r=0.9).edges(8_000, 11),
        "Forest Fire, 20,000 nodes": models.create("forest-fire", forward=0.37, backward=0.3).edges(
            20_000, 11
        ),
        "Barabási-Albert(8), 200,000 nodes": models.create("barabasi-albert", m=8).edges(
            200_000, 11
        ),
        "Watts-Strogatz, 50,000 nodes": models.create("watts-strogatz", neighbours=12, p=0.1).edges(
            50_000, 11
        ),
    }
    for label, edges in cases.items():
        graph = pivoterpy.from_edge_list([tuple(pair) for pair in edges.tolist()])
        theirs, solver = timed(partial(pivoterpy.pivoter, graph), 1)
        ours, counts = timed(partial(count_cliques, edges, threads=1))
        check(counts == as_dict(solver.global_counts), label)
        report(label, theirs / ours, "x", at_least=10, detail=f"{ours * 1000:.1f} ms")


def dense_and_temporal() -> None:
    with harness.data("expected/facebook_combined.csv").open() as file:
        expected = {int(row["k"]): int(row["count"]) for row in csv.DictReader(file)}
    timeline = arrange(read(harness.data(MATH_OVERFLOW))).timeline
    cuts = Schedule().cut(timeline).edges.tolist()
    final = as_dict(harness.pivoterpy_count(MATH_OVERFLOW)[1].global_counts)

    def one_pass(threads: int) -> dict:
        return jobs.count(timeline.nodes, timeline.pairs, cuts, None, jobs.Where(threads), None)

    for position, name in enumerate(_core.instruction_sets()):
        with instructions(name):
            dense, counts = timed(partial(count_cliques, simple_edges(FACEBOOK), threads=1))
            temporal, found = timed(partial(one_pass, 1))
        check(counts == expected, "facebook_combined")
        last = found["small"][found["snapshot"] == len(cuts) - 1].tolist()
        check(last == list(final.values())[1:], "the last snapshot")
        for label, seconds, target in (
            ("facebook_combined", dense, 0.1),
            ("Math Overflow's snapshots", temporal, 0.15),
        ):
            ratio = seconds / harness.p_seconds()
            report(f"{label}, one thread, {name}", ratio, "P", at_most=None if position else target)

    core = models.create("gnp", p=0.9).edges(110, 1)
    for label, work in {
        "Math Overflow's snapshots": lambda threads: one_pass(threads)["small"].tolist(),
        "facebook_combined": lambda threads: count_cliques(simple_edges(FACEBOOK), threads=threads),
        "one dense core, G(110, 0.9)": lambda threads: count_cliques(core, threads=threads),
    }.items():
        (one, first), (two, second) = timed_in_turn([partial(work, 1), partial(work, 2)])
        check(first == second, label)
        report(f"Two threads, {label}", one / two, "x", at_least=1.85)


def small_sizes() -> None:
    networkit.setNumberOfThreads(1)
    for label, file in GRAPHS.items():
        edges = simple_edges(file)
        limits = (None, 3, 4, 5)
        (every, counts), *limited = timed_in_turn(
            [partial(count_cliques, edges, max_k, threads=1) for max_k in limits]
        )
        seconds = {}
        for max_k, (taken, found) in zip(limits[1:], limited, strict=True):
            seconds[max_k] = taken
            check(found == {k: counts[k] for k in range(1, max_k + 1)}, f"{label} to {max_k}")
        report(
            f"{label}: slowest max_k of 3 to 5, over all k",
            max(seconds.values()) / every,
            "x",
            at_most=1,
        )

        graph = igraph.Graph(edges=edges)
        triples = sum(degree * (degree - 1) // 2 for degree in graph.degree())
        (ours, _), (by_igraph, share) = timed_in_turn(
            [partial(count_cliques, edges, 3, threads=1), graph.transitivity_undirected]
        )
        check(round(share * triples / 3) == counts[3], f"{label}: igraph's triangles")
        other = networkit.GraphFromCoo(tuple(np.ascontiguousarray(edges.T)), graph.vcount())
        other.indexEdges()
        by_networkit = min(
            timed(partial(networkit.globals.ClusteringCoefficient.exactGlobal, other))[0],
            timed(lambda other=other: networkit.sparsification.TriangleEdgeScore(other).run())[0],
        )
        detail = f"igraph {by_igraph * 1000:.1f} ms, NetworKit {by_networkit * 1000:.1f} ms"
        ratio = min(by_igraph, by_networkit) / ours
        report(f"{label}: triangles", ratio, "x", at_least=2, detail=detail)


def per_node() -> None:
    theirs, solver = harness.pivoterpy_count(MATH_OVERFLOW, "vertex")
    ours, frame = timed(partial(count_cliques, simple_edges(MATH_OVERFLOW), threads=1, per="node"))
    expected = solver.vertex_counts
    for node, row in zip(frame.index, frame.to_numpy().tolist(), strict=True):
        # pivoterpy leaves out the nodes that are in no triangle.
        check(as_dict([0, *row]) == as_dict(expected.get(int(node), [0, *row[:2]])), f"node {node}")
    report("Math Overflow per node, one thread", theirs / ours, "x", at_least=5)


def whole_processes() -> None:
    p = harness.p_seconds()
    with tempfile.TemporaryDirectory() as folder:
        runs = [
            harness.command(
                "analyze", harness.data(MATH_OVERFLOW), "--db", Path(folder, f"{n}.duckdb")
            )
            for n in range(5)
        ]
        counts = cliquedb.connect(Path(folder, "0.duckdb"))["sx-mathoverflow"].clique_counts()
        final = harness.pivoterpy_count(MATH_OVERFLOW)[1].global_counts
        check(counts["count"][counts.snapshot == 79].tolist() == final[2:31], "analyze")
        seconds = min(run.seconds for run in runs)
        report(
            "cliquedb analyze, Math Overflow",
            seconds / p,
            "P",
            at_most=0.6,
            detail=f"{seconds:.2f} s",
        )
        report("  its peak memory", max(run.megabytes for run in runs), "MB", at_most=400)
        tiny = Path(folder, "tiny.txt")
        tiny.write_text("a b\nb c\nc a\n")
        for label, arguments, target in (
            ("--help", ["--help"], 0.1),
            ("count, a tiny file", ["count", tiny], 0.2),
        ):
            seconds = min(harness.command(*arguments).seconds for _ in range(7))
            report(f"cliquedb {label}", seconds / p, "P", at_most=target, detail=f"{seconds:.2f} s")


def run() -> None:
    report("P: pivoterpy on Math Overflow", harness.p_seconds(), "s")
    against_pivoterpy()
    fresh_graphs()
    dense_and_temporal()
    small_sizes()
    per_node()
    whole_processes()
