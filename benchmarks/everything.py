"""Every command, Python call and view, on a small and a large network.

Each stands beside a peer that does the same job. Where there is none, the baseline is P.
"""

import os
import re
import tempfile
from collections.abc import Callable
from contextlib import chdir
from functools import partial
from itertools import count
from pathlib import Path
from unittest.mock import patch

import igraph
import pivoterpy

import cliquedb
from benchmarks import harness
from benchmarks.harness import check, timed
from cliquedb.models import LPAM
from cliquedb.store import schema

INPUTS = {"small": "temporal/CollegeMsg.txt.gz", "large": harness.MATH_OVERFLOW}
FIT = {"models": "lpam", "max_nodes": 2000, "effort": 0.25}

# What a researcher would write without cliquedb. Each script gets the file and the database.
READ = """
import sys, numpy as np, pandas as pd
rows = pd.read_csv(sys.argv[1], sep=" ", names=["u", "v", "t"]).sort_values("t", kind="stable")
rows = rows[rows.u != rows.v]
ends = pd.factorize(rows[["u", "v"]].to_numpy().ravel())[0].reshape(-1, 2)
first = ~pd.DataFrame(np.sort(ends)).duplicated().to_numpy()
edges, pairs = rows[first], ends[first]
"""
COUNT = """
import pivoterpy
count = lambda m: pivoterpy.pivoter(pivoterpy.from_edge_list(list(map(tuple, pairs[:m].tolist()))))
"""
STORE = "rows.to_parquet('rows.parquet')\nedges.to_parquet('edges.parquet')"
IGRAPH = "import igraph\ngraph = igraph.Graph(edges=pairs)\n"
QUERY = "import sys, duckdb\nprint(duckdb.connect(sys.argv[2]).sql({!r}).df())"
PEERS = {
    "load": ("pandas", READ + STORE),
    "count": ("pivoterpy", READ + COUNT + "count(len(pairs))"),
    "analyze": (
        "pivoterpy",
        READ + COUNT + "seen, n = np.maximum.accumulate(pairs.max(axis=1)) + 1, 10\n"
        "while n <= seen[-1]: count(np.searchsorted(seen, n) + 1); n = (11 * n + 9) // 10\n"
        "count(len(pairs))",
    ),
    "path": ("igraph", READ + IGRAPH + "graph.get_shortest_path(0, 500)"),
    "cliques": (
        "igraph",
        READ + IGRAPH + "graph.maximal_cliques(graph.clique_number() - 1)",
    ),
    "nodes": (
        "pivoterpy",
        READ + "import pivoterpy\n"
        "pivoterpy.pivoter(pivoterpy.from_edge_list(list(map(tuple, pairs.tolist()))), 'vertex')",
    ),
    "filter": ("pandas", READ + "edges[edges.u > 100].to_parquet('some.parquet')"),
    "export": ("pandas", READ + "edges.to_csv('peer.csv')"),
    "sql": ("DuckDB", QUERY.format("from scaling_exponents")),
    "list": ("DuckDB", QUERY.format("from network_summary")),
    "generate": (
        "igraph",
        "import igraph\nigraph.Graph.Barabasi({nodes}, 8).write_edgelist('peer.txt')",
    ),
}


def show(work: str, seconds: float, peer: tuple[str, float] | None = None) -> None:
    if peer is None:
        harness.report(work, seconds / harness.p_seconds(), "P", detail=f"{seconds:.3f} s")
    else:
        detail = f"{seconds:.3f} s, against {peer[0]}"
        harness.report(work, peer[1] / seconds, "x", at_least=2, detail=detail)


def commands(file: Path, nodes: int, ends: tuple[str, str]) -> None:
    fit = [f"--{key.replace('_', '-')}={value}" for key, value in FIT.items()]
    arguments = {
        "load": [file, "--name", "copy"],
        "drop": ["copy"],
        "count": [file],
        "analyze": [file, "--name", "net"],
        "describe": ["net"],
        "mechanisms": ["net"],
        "path": ["net", *ends],
        "cliques": ["net"],
        "nodes": ["net"],
        "milestones": ["net"],
        "filter": ["net", "--where", "source::integer > 100", "--name", "some"],
        "fit": ["net", *fit],
        "compare": ["net", "--against", "gnm,rewired", "--seed", 1],
        "generate": [
            "barabasi-albert",
            "--nodes",
            nodes,
            "--set",
            "m=8",
            "--seed",
            1,
            "-o",
            "g.txt",
        ],
        "sweep": [
            "gnp",
            "--nodes",
            nodes,
            "--vary",
            "mean_degree=0.5:2:0.5",
            "--measure",
            "giant_share",
        ],
        "plot": ["net", "clique-growth", "-o", "growth.png"],
        "report": ["net", "-o", "report.html"],
        "export": ["net", "-o", "edges.csv"],
        "sql": ["from scaling_exponents"],
        "list": [],
        "datasets": [],
    }
    for name, given in arguments.items():
        seconds, peer = harness.command(name, *given).seconds, None
        if name in PEERS:
            label, script = PEERS[name]
            script = script.replace("{nodes}", str(nodes))
            peer = label, harness.process(["-c", script, file, "cliquedb.duckdb"]).seconds
        show(f"cliquedb {name}", seconds, peer)


def calls(file: Path, ends: tuple[str, str]) -> None:
    db, names = cliquedb.connect("cliquedb.duckdb"), map("copy {}".format, count())
    net, fresh = db["net"], db.load(file, "fresh")
    whole, frame = net.at(), net.at().to_frame()[["source", "target", "time"]]
    graph, pairs = whole.to_igraph(), whole.to_igraph().get_edgelist()
    check(graph.clique_number() == len(whole.largest_clique()), "the largest clique")

    def by_igraph() -> igraph.Graph:
        return igraph.Graph.DataFrame(frame, directed=False, use_vids=False)

    def by_pivoterpy(resolution: str = "global") -> object:
        return pivoterpy.pivoter(pivoterpy.from_edge_list(pairs), resolution)

    def by_pandas() -> None:
        with patch("sys.argv", ["", file]):
            exec(PEERS["load"][1], {})

    work: dict[str, tuple[Callable[[], object], str | None, Callable[[], object] | None]] = {
        "db.load": (lambda: db.load(file, next(names)), "pandas", by_pandas),
        "count_cliques(igraph)": (
            partial(cliquedb.count_cliques, graph),
            "pivoterpy",
            by_pivoterpy,
        ),
        "count_cliques(pairs)": (partial(cliquedb.count_cliques, pairs), "pivoterpy", by_pivoterpy),
        "snapshot.count_cliques(per='edge')": (
            partial(whole.count_cliques, per="edge"),
            "pivoterpy",
            partial(by_pivoterpy, "edge"),
        ),
        "largest_clique": (partial(cliquedb.largest_clique, graph), "igraph", graph.clique_number),
        "snapshot.to_igraph": (whole.to_igraph, "igraph", by_igraph),
        "net.path": (
            partial(net.path, *ends),
            "igraph",
            lambda: by_igraph().get_shortest_path(*ends),
        ),
        "net.export": (
            partial(net.export, "edges.csv"),
            "pandas",
            partial(frame.to_csv, "peer.csv"),
        ),
    }
    for label, (ours, peer, theirs) in work.items():
        seconds = timed(ours)[0]
        show(label, seconds, (peer, timed(theirs, 3 if seconds < 0.5 else 1)[0]))
    for label, ours in {
        "estimate_cliques": partial(cliquedb.estimate_cliques, graph),
        "snapshot.to_frame": whole.to_frame,
        "net.analyze": fresh.analyze,
        "net.analyze(every_edge=True)": partial(db["copy 0"].analyze, every_edge=True),
        "db.drop": partial(db.drop, "copy 0"),
        "net.clique_counts": net.clique_counts,
        "net.exponents": net.exponents,
        "net.at": partial(net.at, nodes=1000),
        "net.snapshots": lambda: list(net.snapshots()),
        "net.analyze(window=)": partial(fresh.analyze, window="28 days", every="7 days"),
        "net.window": lambda: net.window(frame.time.median()).count_cliques(),
        "net.cliques": net.cliques,
        "net.nodes_by_cliques": net.nodes_by_cliques,
        "net.milestones": net.milestones,
        "net.describe": fresh.describe,
        "net.mechanisms": fresh.mechanisms,
        "net.fit": partial(fresh.fit, **FIT),
        "net.compare": partial(fresh.compare, "gnm,rewired", seed=1),
        "net.plot": partial(net.plot, "clique-growth"),
        "db.generate": partial(db.generate, LPAM(p=0.4, r=0.8), whole.nodes, seed=1),
        "db.list": db.list,
    }.items():
        show(label, timed(ours, 1)[0])


def views() -> None:
    db = cliquedb.connect("cliquedb.duckdb")
    names = re.findall(r"replace view ([\w.]+)", "".join(schema.views().values()))
    seconds = {name: timed(partial(db.sql, f"from {name}"), 2)[0] for name in names}
    ranked = sorted(seconds, key=seconds.__getitem__, reverse=True)
    for name in ranked[:5]:
        show(f"from {name}", seconds[name])
    show(f"each of the other {len(ranked) - 5} views, at most", seconds[ranked[5]])


def run() -> None:
    os.environ.pop("CLIQUEDB_DB", None)
    os.environ["MPLBACKEND"] = "agg"
    for size, name in INPUTS.items():
        file = harness.data(name)
        print(f" {size}: {file.name}")
        graph = cliquedb.connect().load(file).to_igraph()
        ends = graph.vs[0]["name"], graph.vs[500]["name"]
        with tempfile.TemporaryDirectory() as folder, chdir(folder):
            commands(file, graph.vcount(), ends)
            views()
            calls(file, ends)
