"""Studies outlive the loss of a worker, at whatever moment it comes."""

import asyncio
import os
import random
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import numpy as np
import pandas as pd
import pytest
from helpers import loopback_cluster
from pandas.testing import assert_frame_equal

import cliquedb
from cliquedb.analysis import jobs
from cliquedb.executor import ClusterError, Tasks, open_executor, run_all

distributed = pytest.importorskip("distributed")

MOMENTS = ["running", "finished", "before the fetch", "after the fetch"]


class Saboteur(distributed.SchedulerPlugin):
    """Cuts off a task's worker when a moment comes for the nth time, and then hires another."""

    def __init__(self, cluster):
        self.cluster, self.scheduler = cluster, cluster.scheduler
        self.moment, self.countdown, self.lost = None, 0, []
        self.staffing = asyncio.Lock()
        self.scheduler.add_plugin(self)
        self.scheduler.handlers["gather"] = self.gather

    def arm(self, moment, countdown, workers):
        self.cluster.sync(self.staff, workers)
        self.moment, self.countdown, self.lost = moment, countdown, []

    async def staff(self, workers):
        local = {"host": "127.0.0.1", "dashboard": False, "dashboard_address": "127.0.0.1:0"}
        async with self.staffing:
            for address in list(self.scheduler.workers)[workers:]:
                await self.scheduler.remove_worker(address, stimulus_id="spare")
            while len(self.scheduler.workers) < workers:
                self.cluster.hired.append(await distributed.Worker(self.scheduler.address, **local))

    def victim(self, moment, key):
        task = self.scheduler.tasks.get(key)
        worker = task and (task.processing_on or next(iter(task.who_has or ()), None))
        if worker and moment == self.moment:
            self.countdown -= 1
            return self.countdown == 0 and worker.address

    async def cut_off(self, address):
        if address:
            self.lost.append(address)
            await self.scheduler.remove_worker(address, stimulus_id="lost")
            # The news must reach the client before whatever the scheduler sends next.
            await asyncio.sleep(5 * self.scheduler.client_comms[self.client].interval)
            self.scheduler.loop.add_callback(self.staff, len(self.scheduler.workers) + 1)

    def add_client(self, scheduler, client):
        self.client = client

    def transition(self, key, start, finish, *arguments, **options):
        moment = {"processing": "running", "memory": "finished"}.get(finish, "other")
        self.scheduler.loop.add_callback(self.cut_off, self.victim(moment, key))

    async def gather(self, keys, **options):
        await self.cut_off(self.victim("before the fetch", keys[0]))
        found = await self.scheduler.gather(keys, **options)
        await self.cut_off(self.victim("after the fetch", keys[0]))
        return found


@pytest.fixture(scope="module")
def saboteur():
    """A cluster on the loopback address, whose workers are threads and so quick to replace."""
    local = {"host": "127.0.0.1", "protocol": "tcp://", "dashboard_address": None}
    quiet = {"scheduler_kwargs": {"dashboard": False, "dashboard_address": "127.0.0.1:0"}}
    with distributed.LocalCluster(n_workers=0, processes=False, **local, **quiet) as cluster:
        cluster.hired = []
        yield Saboteur(cluster)
        for worker in cluster.hired:
            cluster.sync(worker.close)


def fit(**options):
    network = cliquedb.connect().generate("copying", 100, p=0.4, seed=3)
    settings = {"search": "grid", "step": 0.05, "replicates": 4, "keep": 5, "fresh": 5, "seed": 5}
    return network.fit("copying", max_steps=1_000_000, **settings, **options)


@pytest.fixture(scope="module")
def undisturbed():
    return fit()


def lose_a_worker(saboteur, undisturbed, moment, countdown, workers):
    saboteur.arm(moment, countdown, workers)
    found = fit(scheduler=saboteur.cluster.scheduler_address)
    assert len(saboteur.lost) == 1
    for table in ("ranking", "realizations"):
        assert_frame_equal(getattr(found, table), getattr(undisturbed, table), check_exact=True)


@pytest.mark.parametrize("moment", MOMENTS)
def test_a_fit_outlives_a_worker(saboteur, undisturbed, moment):
    lose_a_worker(saboteur, undisturbed, moment, countdown=2, workers=1)


@pytest.mark.slow
@pytest.mark.parametrize("turn", range(50))
def test_a_fit_outlives_a_worker_every_time(saboteur, undisturbed, turn):
    countdown, workers = random.Random(turn).randint(1, 4), turn % 3 + 1
    lose_a_worker(saboteur, undisturbed, MOMENTS[turn % 4], countdown, workers)


def dense_core(nodes=112):
    return cliquedb.connect().generate("gnp", nodes, p=0.9, seed=4)


def growing_core():
    edges = np.random.default_rng(2).permutation(dense_core(104).to_frame().iloc[:, :2].to_numpy())
    rows = pd.DataFrame(edges, columns=["source", "target"]).assign(time=range(len(edges)))
    return cliquedb.connect().load(rows, name="core")


COUNTS = {
    "count": lambda **where: cliquedb.count_cliques(dense_core(), **where),
    "estimate": lambda **where: cliquedb.estimate_cliques(
        dense_core(170), samples=2000, **where
    ).to_csv(),
    "analyze": lambda **where: growing_core().analyze(**where).count_rows(),
    "windows": lambda **where: growing_core().analyze(window=2500, **where).count_rows(),
}


@pytest.mark.parametrize(("work", "moment"), list(zip(COUNTS, MOMENTS, strict=True)))
def test_a_count_outlives_a_worker(saboteur, work, moment):
    saboteur.arm(moment, 1 if work == "windows" else 3, workers=2)
    found = COUNTS[work](scheduler=saboteur.cluster.scheduler_address)
    assert len(saboteur.lost) == 1
    assert found == COUNTS[work]()


def test_one_dense_core_is_shared_out_and_each_worker_prepares_it_once(saboteur, monkeypatch):
    saboteur.arm(None, 0, workers=2)
    graphs, work = [], jobs.Prepared.get
    monkeypatch.setattr(jobs.Prepared, "get", lambda graph: graphs.append(graph) or work(graph))
    cliquedb.count_cliques(dense_core(118), scheduler=saboteur.cluster.scheduler_address)
    assert len(graphs) > 4
    assert len(set(map(id, graphs))) <= 2


def test_workers_in_other_processes_count_alike():
    small = dense_core(100)
    with loopback_cluster(1) as cluster, ProcessPoolExecutor(1, get_context("spawn")) as pool:
        for where in ({"scheduler": cluster.scheduler_address}, {"executor": pool}):
            assert cliquedb.count_cliques(small, **where) == cliquedb.count_cliques(small)
            for work in ("estimate", "windows"):
                assert COUNTS[work](**where) == COUNTS[work]()


@pytest.mark.slow
def test_a_study_on_other_processes_is_the_same():
    def study(**where):
        db = cliquedb.connect()
        return db.study(db.generate("copying", 80, p=0.4, seed=2), **where).rows()

    with loopback_cluster(2) as cluster:
        assert study(scheduler=cluster.scheduler_address) == study()


def test_a_task_s_own_error_comes_back_and_the_other_tasks_are_dropped(saboteur):
    saboteur.arm(None, 0, workers=1)
    with distributed.Client(saboteur.cluster, set_as_default=False) as client:
        with open_executor(client) as pool, Tasks(pool) as tasks:
            tasks.submit("bad", int, "x")
            for _ in range(20):
                tasks.submit("waiting", distributed.Event("never", client).wait, 5)
            with pytest.raises(ValueError, match="invalid literal"):
                list(tasks.results(lambda: None))
        client.sync(asyncio.sleep, 0)
        assert not client.futures
        distributed.Event("never", client).set()


def test_a_pool_that_loses_a_process_says_so():
    pool = ProcessPoolExecutor(1, get_context("spawn"))
    with pool, pytest.raises(ClusterError, match="terminated abruptly"):
        run_all(pool, os._exit, [1], "Exiting")
