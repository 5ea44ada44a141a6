"""The counter against a release, whose installed package is in the folder `CLIQUEDB_RELEASE`."""

import os
import subprocess
import sys
import tempfile

import numpy as np

from benchmarks.harness import check, report, simple_edges

GRAPHS = {
    "static/cnr-2000.txt.xz": 2,
    "static/com-dblp.csv.gz": 2,
    "groups/tags-math-sx-nverts.txt.gz": 1.5,
    "static/facebook_combined.txt.gz": 1.5,
}
_COUNT = """
import timeit, numpy, cliquedb
count = lambda edges=numpy.load("edges.npy"): cliquedb.count_cliques(edges, threads=1)
print(min(timeit.repeat(count, number=1, repeat=7)), hash(tuple(count().values())))
"""


def run() -> None:
    if not (release := os.environ.get("CLIQUEDB_RELEASE")):
        print("  Set CLIQUEDB_RELEASE to a folder made by `pip install --target`.")
        return
    for file, target in GRAPHS.items():
        with tempfile.TemporaryDirectory() as folder:
            np.save(f"{folder}/edges.npy", simple_edges(file))
            ours, theirs = (
                subprocess.check_output(
                    [sys.executable, "-c", _COUNT], cwd=folder, env=os.environ | path, text=True
                ).split()
                for path in ({}, {"PYTHONPATH": release})
            )
        check(ours[1] == theirs[1], file)
        detail = f"{float(ours[0]) * 1000:.0f} ms"
        report(file, float(theirs[0]) / float(ours[0]), "x", at_least=target, detail=detail)
