"""Input past each limit in the manual is refused with a message, in little time and memory."""

import os
import random
import subprocess
import sys

import pytest
from helpers import COMMAND

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's limits on a process")

MOST_BYTES, MOST_SECONDS = 2 << 30, 10


def clique(nodes, first=0):
    return "".join(f"{a} {b}\n" for b in range(first, first + nodes) for a in range(first, b))


def dense(nodes, first):
    rows = clique(nodes, first).splitlines(keepends=True)
    return "".join(random.Random(1).sample(rows, len(rows) * 9 // 10))


def path(edges):
    return "".join(map("{} {}\n".format, range(edges), range(1, edges + 1), strict=True))


FILES = {
    "edge.txt": lambda: "a b\n",
    "clique.txt": lambda: clique(1100),
    "clique-and-more.txt": lambda: clique(1100) + dense(200, first=1100),
    "cliques.txt": lambda: "".join(clique(150, 150 * n) for n in range(40)),
    "path.txt": lambda: path(10_001),
    "long-path.txt": lambda: path(2_000_001),
    "long-row.txt": lambda: "a b\n" + "c" * (1 << 20) + " d\n",
    "comments.txt": lambda: ("# " + "x" * 998 + "\n") * 50_100 + "a b\n",
    "digits.txt": lambda: "a b 1e-30\nb c 1e30\n",
    "declared.mtx": lambda: (
        "%%MatrixMarket matrix coordinate pattern symmetric\n200000001 200000001 1\n2 1\n"
    ),
}

SWEEP = "sweep gnp --nodes 100 --measure giant_share"
REFUSED = {
    "count clique.txt --per edge": "8 GiB",
    "count cliques.txt --per edge": "8 GiB",
    "analyze clique.txt --row-order --every-edge": "8 GiB",
    "analyze cliques.txt --row-order --every-edge": "8 GiB",
    "analyze long-path.txt --row-order --every-edge": "2,000,000",
    "analyze path.txt --row-order --every-edge --estimate": "2,000",
    "describe path --every-edge": "10,000",
    "count long-row.txt": "1048576",
    "count comments.txt": "50",
    "load digits.txt --columns 1,2,3": "38",
    "load declared.mtx --keep-isolated": "200",
    "generate gnp --nodes 1000000 --set p=0.5": "max-edges",
    "generate barabasi-albert --nodes 60000000 --set m=2": "max-edges",
    "generate forest-fire --nodes 1000000 --set forward=0.9,backward=0.9": "max-edges",
    "generate copying --nodes 100 --set p=0.5 --replicates 100001": "100,000",
    "compare path --replicates 10001": "10,000",
    f"{SWEEP} --vary mean_degree=0:3:1e-10": "10,000",
    f"{SWEEP} --vary mean_degree=0:3:1 --replicates 300000": "1,000,000",
    "count clique-and-more.txt --estimate": "1e308",
    "count edge.txt --threads 1025": "1,024",
}


@pytest.fixture(scope="module")
def inputs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("limits")
    for name, make in FILES.items():
        (folder / name).write_text(make())
    subprocess.run([*COMMAND, "load", "path.txt", "--row-order"], cwd=folder, check=True)
    return folder


def capped(command, folder):
    """Run a command that is killed if it passes the caps. The time is the processor's."""
    import resource

    def cap():
        resource.setrlimit(resource.RLIMIT_DATA, (MOST_BYTES, MOST_BYTES))
        resource.setrlimit(resource.RLIMIT_CPU, (MOST_SECONDS, MOST_SECONDS))
        os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:2])

    options = {"capture_output": True, "text": True, "timeout": 120}
    return subprocess.run([*COMMAND, *command.split()], cwd=folder, preexec_fn=cap, **options)


@pytest.mark.slow
@pytest.mark.parametrize("command", REFUSED)
def test_a_limit_is_met_with_a_message(inputs, command):
    done = capped(command, inputs)
    assert done.returncode in (1, 2), done.stderr
    assert REFUSED[command] in done.stderr
    assert "Traceback" not in done.stderr
