"""A fit depends on its seed, and not on dropping, threads, workers or interruptions."""

import signal
import time
from concurrent.futures import Future, ThreadPoolExecutor

import pytest
from helpers import run, run_csv, start
from pandas.testing import assert_frame_equal

import cliquedb
from cliquedb.errors import CliqueDBError, StoreError
from cliquedb.models import LPAM

GRID = {"search": "grid", "step": 0.2, "replicates": 4, "keep": 8}
ADAPTIVE = {"effort": 0.25, "keep": 8}
searches = pytest.mark.parametrize("search", [GRID, ADAPTIVE], ids=["grid", "adaptive"])


def network(path=None):
    return cliquedb.connect(path).generate(LPAM(0.4, 0.8), nodes=120, seed=3, name="net")


def fit(net=None, **options):
    return (net or network()).fit(**{"seed": 5, "fresh": 6, "max_steps": 640_000} | options)


def assert_same(first, second):
    for table in ("ranking", "ranges", "finalists", "checks", "measures", "realizations"):
        frames = (getattr(each, table).drop(columns="run_id") for each in (first, second))
        assert_frame_equal(*frames, check_exact=True)


class Watched(ThreadPoolExecutor):
    """Counts realizations, and calls `act` when so many have been submitted."""

    def __init__(self, after=None, act=None):
        super().__init__(1)
        self.after, self.act, self.submitted = after, act, 0

    def submit(self, work, jobs, limits):
        self.submitted += len(jobs)
        if self.act and self.submitted >= self.after:
            act, self.act = self.act, None
            act()
        return super().submit(work, jobs, limits)


def interrupt():
    raise KeyboardInterrupt


@pytest.mark.parametrize("score", ["kl", "counts"])
def test_dropping_loses_nothing(score):
    dropped, whole = (fit(**GRID, score=score, drop=drop) for drop in (True, False))
    some, every = dropped.realizations, whole.realizations
    assert (some.status == "dropped").mean() > 0.5
    assert set(every.status) == {"complete", "over limit"}
    assert some.kept.sum() == 3 * 8
    columns = ["model", "realization", "parameters", "seed", "kl", "count_error", "mean_mle"]
    assert_frame_equal(some[some.kept][columns], every[every.kept][columns], check_exact=True)
    assert (some.score <= every.score).all()
    columns = ["model", "parameters", "mean_kl", "kl_low", "kl_high"]
    assert_frame_equal(dropped.ranking[columns], whole.ranking[columns], check_exact=True)


@searches
def test_threads_do_not_matter_but_the_seed_does(search):
    one = fit(**search, threads=1)
    assert_same(one, fit(**search, threads=2))
    assert set(one.realizations.seed).isdisjoint(fit(**search, seed=6).realizations.seed)


@searches
def test_an_interrupted_fit_resumes(search, tmp_path):
    whole = Watched()
    expected = fit(**search, executor=whole)
    net = network(tmp_path / "study.duckdb")
    for after in (whole.submitted // 2, whole.submitted // 2):
        with pytest.raises(KeyboardInterrupt):
            fit(net, **search, executor=Watched(after, interrupt))
    assert cliquedb.connect(net.store.path).sql("from model_ranking").empty
    rest, again = Watched(), Watched()
    assert_same(fit(net, **search, executor=rest), expected)
    assert rest.submitted < whole.submitted * 0.7
    assert_same(fit(net, **search, executor=again), expected)
    assert again.submitted == 0


@pytest.mark.slow
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_the_command_resumes_after_a_signal(folder, stop):
    # The model waits for as long as the file `pause` exists, once it has run 20 times.
    (folder / "slow.py").write_text(
        "import itertools, os, time\n"
        "from cliquedb.models import Copying, bounds\n"
        "calls = itertools.count()\n"
        "@bounds(p=(0, 0.6))\n"
        "def slow(nodes, rng, p):\n"
        "    if next(calls) > 80 and os.path.exists('pause'):\n"
        "        time.sleep(0.5)\n"
        "    return Copying(p).edges(nodes, int(rng.integers(2**32)))\n"
    )
    (folder / "pause").touch()
    command = ["fit", "net", "--models", "slow.py:slow", "--search", "grid", "--step", 0.025]
    command += ["--fresh", 6, "--threads", 1, "--max-steps", 10**7]
    network("cliquedb.duckdb"), network("clean.duckdb")
    process = start(*command)
    deadline = time.monotonic() + 60
    while not cliquedb.connect("cliquedb.duckdb").rows("from _internal.fit_attempts").rows:
        assert process.poll() is None and time.monotonic() < deadline
        time.sleep(0.2)
    process.send_signal(stop)
    _, errors = process.communicate(timeout=30)
    assert stop != signal.SIGINT or (process.returncode == 130 and "resumes" in errors)
    (folder / "pause").unlink()
    assert run_csv(*command) == run_csv(*command, "--db", "clean.duckdb")
    assert len(run_csv("sql", "from _internal.fits")) == 1
    run("drop", "net")
    assert run_csv("sql", "from _internal.fit_attempts") == []


def test_a_network_that_changes_meanwhile_is_noticed(db):
    net = db.generate(LPAM(0.4, 0.8), nodes=120, seed=3, name="net")
    with pytest.raises(StoreError, match="changed"):
        fit(net, **ADAPTIVE, executor=Watched(100, lambda: db.drop("net")))
    assert db.sql("from _internal.fit_attempts").empty


def test_a_cancelled_task_is_an_error_with_a_message():
    class Cancelling(ThreadPoolExecutor):
        def submit(self, *arguments):
            future = Future()
            future.cancel()
            return future

    with pytest.raises(CliqueDBError, match="gave up on a task"):
        fit(**GRID, models="copying", executor=Cancelling(1))
