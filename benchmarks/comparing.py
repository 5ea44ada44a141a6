"""`compare` with its defaults, as a user runs it: from start-up to the last row."""

import csv
import io
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.harness import MATH_OVERFLOW, check, command, data, p_seconds, report

# File, its triangles, and the target in P.
NETWORKS = [("temporal/CollegeMsg.txt.gz", 14_319, 5), (MATH_OVERFLOW, 1_403_919, 8)]


def run() -> None:
    for file, triangles, target in NETWORKS:
        with TemporaryDirectory() as folder:
            db = "--db", Path(folder) / "study.duckdb"
            command("load", data(file), "--name", "net", *db)
            done = command("compare", "net", "--seed", 1, "--format", "csv", *db)
        rows = list(csv.DictReader(io.StringIO(done.stdout)))
        seen = {float(row["observed"]) for row in rows if row["measure"] == "cliques_3"}
        check(seen == {triangles}, f"{file} has {triangles} triangles, not {seen}")
        check(all(row["left_out"] == "0" for row in rows), f"{file}: replicates were left out")
        graphs = len({row["model"] for row in rows}) * int(rows[0]["replicates"])
        detail = f"{done.seconds:.1f} s, {done.megabytes:.0f} MB, {graphs} replicates"
        report(Path(file).name, done.seconds / p_seconds(), "P", at_most=target, detail=detail)
