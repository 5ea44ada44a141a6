"""Ways to run the command line from a test, and what several tests start from."""

import csv
import io
import lzma
import subprocess
import sys
from pathlib import Path

from click.testing import CliRunner

from cliquedb.cli import cli

COMMAND = [sys.executable, "-m", "cliquedb"]


def run(*arguments, ok=True, **options):
    """Run a command in this process. A failure must be a short message, with no traceback."""
    result = CliRunner().invoke(cli, list(map(str, arguments)), catch_exceptions=False, **options)
    assert (result.exit_code == 0) == ok, result.output
    if not ok:
        assert result.stdout == ""
        assert 0 < len(result.stderr) < 1000
    return result


def run_csv(*arguments):
    return list(csv.DictReader(io.StringIO(run(*arguments, "--format", "csv").stdout)))


def start(*arguments, **options):
    """Start a command as a process of its own."""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    return subprocess.Popen([*COMMAND, *map(str, arguments)], **pipes | options)


def released_database():
    """The bytes of a database that release 0.1.0 wrote, with every kind of result."""
    return lzma.decompress((Path(__file__).parent / "releases" / "0.1.0.duckdb.xz").read_bytes())


def loopback_cluster(workers):
    """Start Dask on this machine's loopback address alone."""
    import distributed

    local = {"host": "127.0.0.1", "dashboard_address": None, "scheduler_port": 0}
    quiet = {"scheduler_kwargs": {"dashboard": False, "dashboard_address": "127.0.0.1:0"}}
    return distributed.LocalCluster(n_workers=workers, threads_per_worker=1, **local, **quiet)
