"""The ten largest cliques with their births, beside igraph."""

import tempfile
from functools import partial
from pathlib import Path

import cliquedb
from benchmarks.harness import MATH_OVERFLOW, check, command, data, p_seconds, report, timed

TAGS = "groups/tags-math-sx-nverts.txt.gz"
CASES = {"Math Overflow": (MATH_OVERFLOW, 0.5), "tags-math-sx": (TAGS, 1)}


def run() -> None:
    for label, (file, target) in CASES.items():
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder) / "members.duckdb"
            with cliquedb.connect(path, threads=1) as db:
                net = db.load(data(file), name="net")
                seconds, found = timed(net.cliques)
                graph = net.to_igraph()
            as_command = min(command("cliques", "net", "--db", path).seconds for _ in range(3))
        detail = f"{as_command:.2f} s; the call {seconds:.3f} s"
        report(f"{label}: command", as_command / p_seconds(), "P", at_most=target, detail=detail)
        if file != MATH_OVERFLOW:
            continue  # igraph takes too long.
        # It is told the least size, which a user would first have to find.
        theirs, cliques = timed(partial(graph.maximal_cliques, found["size"].min()), 1)
        births = [(-len(c), max(graph.subgraph(c).es["time"])) for c in cliques]
        check(sorted(births)[:10] == list(zip(-found["size"], found.born, strict=True)), label)
        detail = f"igraph {theirs:.2f} s"
        report(
            f"{label}: call, faster than igraph", theirs / seconds, "x", at_least=20, detail=detail
        )
