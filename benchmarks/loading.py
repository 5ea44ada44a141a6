"""Loading and storing ten million rows, against pandas reading and preparing them in memory."""

import tempfile
from pathlib import Path

import duckdb

from benchmarks.harness import check, command, data, p_seconds, process, report

ROWS = 10_000_000

# Sources are skewed, as in real networks, so that some pairs repeat.
_EVENTS = f"""
select
    (pow(hash(row, 1) % 1000000 / 1e6, 4) * 2e6)::bigint as source,
    (pow(hash(row + {ROWS}, 2) % 999983 / 1e6, 4) * 2e6)::bigint as target,
    (1200000000 + hash(row + 2 * {ROWS}, 3) % 300000000)::bigint as time
from range({ROWS}) as rows (row)
"""

# Each case: the columns to write, how to write them, and how pandas is told to read them.
_CASES = {
    "numbers": ("*", "delimiter ' ', header false", "sep=' ', names=['source', 'target', 'time']"),
    "names and dates": (
        "'user' || source as source, 'user' || target as target, "
        "make_timestamp(time * 1000000) as time",
        "header true",
        "parse_dates=['time']",
    ),
}

_CLIQUEDB = """
import sys, cliquedb
with cliquedb.connect(sys.argv[2]) as db:
    network = db.load(sys.argv[1], name="big")
    print(network.nodes, network.edges)
"""

_PANDAS = """
import sys, numpy as np, pandas as pd
rows = pd.read_csv(sys.argv[1], {options})
rows = rows[rows.source != rows.target].sort_values("time", kind="stable")
ends, names = pd.factorize(pd.concat([rows.source, rows.target]))
u, v = ends.reshape(2, -1)
edges = pd.DataFrame({{"u": np.minimum(u, v), "v": np.maximum(u, v), "time": rows.time}})
print(len(names), len(edges.drop_duplicates(["u", "v"])))
"""

_DUCKDB = """
import sys, duckdb
db = duckdb.connect(sys.argv[2])
db.read_csv(sys.argv[1], sep=sys.argv[3], names=["u", "v", "t"]).create("rows")
db.sql("create table edges as select least(u, v), greatest(u, v), min(t) from rows group by all")
"""


def run() -> None:
    """Time edge lists against pandas, and group events against P."""
    edge_lists()
    groups()


def groups() -> None:
    """Time the command that takes tags-math-sx from its three files to exponents."""
    runs = []
    for _ in range(3):
        with tempfile.TemporaryDirectory() as folder:
            file = data("groups/tags-math-sx-nverts.txt.gz")
            runs.append(command("analyze", file, "--db", Path(folder, "store.duckdb")))
    check("91,685 edges" in runs[0].stdout and "2,915,901" in runs[0].stdout, "tags-math-sx")
    best = min(run.seconds for run in runs)
    work, detail = "tags-math-sx, from its groups to exponents", f"{best:.2f} s"
    report(work, best / p_seconds(), "P", at_most=2, detail=detail)


def edge_lists() -> None:
    """Time both as whole processes, and check that they find the same nodes and edges."""
    for case, (columns, dialect, options) in _CASES.items():
        with tempfile.TemporaryDirectory() as folder, duckdb.connect() as writer:
            file, database = Path(folder, "edges.txt"), Path(folder, "store.duckdb")
            query = f"copy (select {columns} from ({_EVENTS})) to ? (format csv, {dialect})"
            writer.execute(query, [str(file)])
            ours = process(["-c", _CLIQUEDB, file, database])
            theirs = process(["-c", _PANDAS.format(options=options), file])
            separator = " " if case == "numbers" else ","
            plain = process(["-c", _DUCKDB, file, Path(folder, "peer.duckdb"), separator])
        check(ours.stdout == theirs.stdout, f"{case}: {ours.stdout} against {theirs.stdout}")
        detail = f"{ours.seconds:.1f} s against {theirs.seconds:.1f} s"
        work = f"Load 10 million rows of {case}"
        report(
            f"{work}, against pandas", theirs.seconds / ours.seconds, "x", at_least=2, detail=detail
        )
        ratio, detail = plain.seconds / ours.seconds, f"{plain.seconds:.1f} s"
        report(f"{work}, against DuckDB", ratio, "x", at_least=1, detail=detail)
        report(
            f"{work}, memory",
            ours.megabytes,
            "MB",
            at_most=2000,
            detail=f"pandas: {theirs.megabytes:,.0f} MB",
        )
