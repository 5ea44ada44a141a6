"""One dense core on two Dask workers against one, and sampling congress-bills to a stated error."""

from functools import partial

import distributed

from benchmarks.harness import check, p_seconds, report, simple_edges, timed
from cliquedb import count_cliques, estimate_cliques, models


def on_workers(workers: int) -> tuple[float, dict[int, int]]:
    local = {"host": "127.0.0.1", "dashboard_address": None, "scheduler_port": 0}
    quiet = {"scheduler_kwargs": {"dashboard": False, "dashboard_address": "127.0.0.1:0"}}
    edges = models.create("gnp", p=0.9).edges(150, 1)
    with distributed.LocalCluster(n_workers=workers, threads_per_worker=1, **local, **quiet) as own:
        return timed(partial(count_cliques, edges, scheduler=own.scheduler_address), 1)


def to_an_error(max_k: int | None) -> None:
    edges = simple_edges("groups/congress-bills-nverts.txt.gz")
    seconds, found = timed(partial(estimate_cliques, edges, max_k, error=0.05, seed=21), 1)
    promised = found[found.k.between(5, 200)]
    widest = (promised.high / promised["count"]).max() - 1
    report("congress-bills: widest interval, k = 5 to 200", 100 * widest, "%", at_most=5)
    report(
        f"  its time, with max_k={max_k}",
        seconds / p_seconds(),
        "P",
        at_most=10,
        detail=f"{seconds:.0f} s",
    )


def run() -> None:
    (one, first), (two, second) = on_workers(1), on_workers(2)
    check(first == second, "the counts on one worker and on two")
    detail = f"{two:.0f} s against {one:.0f} s"
    report("G(150, 0.9): two workers against one", one / two, "x", at_least=1.7, detail=detail)
    to_an_error(None)
    to_an_error(200)
