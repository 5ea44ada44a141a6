"""Runs a study's tasks on local threads or on a cluster, by one code path.

A task is a function and arguments that can be pickled. It returns its result and never opens the
database: only the driver writes.
"""

import os
import pickle
import threading
import warnings
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future, ThreadPoolExecutor
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from functools import partial
from queue import Empty, SimpleQueue
from typing import Any

from cliquedb import progress
from cliquedb.errors import CliqueDBError, ParameterError

_POLL_SECONDS = 0.1
_CONNECT_SECONDS = 10
_thread = threading.local()


class ClusterError(CliqueDBError):
    """The cluster cannot be reached, or gave up on a task."""


def checkpoint(done: int = 0, total: int = 0) -> None:
    """End the calling task if its study has stopped. Give it to the core as the progress report."""
    stopped: threading.Event | None = getattr(_thread, "stopped", None)
    if stopped is not None and stopped.is_set():
        raise CancelledError


@contextmanager
def open_executor(
    executor: Any = None, scheduler: str | None = None, threads: int | None = None
) -> Iterator[Executor]:
    """Yield the executor that a user asked for, or else local threads.

    Parameters
    ----------
    executor : concurrent.futures.Executor or distributed.Client, optional
        It is left open.
    scheduler : str, optional
        The address of a Dask scheduler.
    threads : int, optional
        The number of local threads. By default, all cores.
    """
    if executor is not None and scheduler is not None:
        raise ParameterError("give only one of an executor and a scheduler")
    with ExitStack() as stack:
        if scheduler is not None:
            executor = stack.enter_context(_dask_client(scheduler))
        if executor is None:
            executor = stack.enter_context(_local_threads(threads))
        elif hasattr(executor, "get_executor"):
            executor = _Cluster(executor)
        if not isinstance(executor, Executor):
            raise ParameterError(
                f"executor must be a concurrent.futures.Executor or a Dask client, got {executor!r}"
            )
        yield executor


def if_asked(executor: Any, scheduler: str | None) -> AbstractContextManager[Executor | None]:
    """Do as `open_executor` does, for work that the core itself shares among local threads."""
    is_local = executor is None and scheduler is None
    return nullcontext() if is_local else open_executor(executor, scheduler)


def workers(executor: Executor) -> int:
    """Return about how many tasks an executor runs at once."""
    if isinstance(executor, _Cluster):
        return executor.threads()
    return int(getattr(executor, "_max_workers", _cores()))


@contextmanager
def sent_once[Item](executor: Executor, value: Item) -> Iterator[Item]:
    """Yield what stands for a large argument of many tasks. Each worker keeps a copy."""
    if not isinstance(executor, _Cluster):
        yield value
        return
    held = executor.hold(value)
    try:
        yield held
    finally:
        held.release()


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def _local_threads(threads: int | None) -> Iterator[Executor]:
    stopped = threading.Event()
    pool = ThreadPoolExecutor(
        threads or _cores(), "cliquedb", setattr, (_thread, "stopped", stopped)
    )
    try:
        yield pool
    finally:
        stopped.set()
        pool.shutdown(cancel_futures=True)


class _Cluster(Executor):
    """A Dask client as an executor.

    The client's own executor fails, or waits for ever, if a worker is lost while a result is being
    fetched from it. Awaiting the task has it run again.
    """

    def __init__(self, client: Any) -> None:
        self._client = client

    def threads(self) -> int:
        return max(sum(self._client.nthreads().values()), 1)

    def hold(self, value: object) -> Any:
        """Scattered data would be lost with its worker. As a task, the scheduler keeps it too."""
        with warnings.catch_warnings(), _explaining_failure():
            warnings.filterwarnings("ignore", "Sending large graph")
            return self._client.submit(_itself, _Packed(value), pure=False)

    def submit[Result](
        self, fn: Callable[..., Result], /, *args: Any, **kwargs: Any
    ) -> Future[Result]:
        import asyncio

        import distributed

        async def fetch(task: Any) -> Any:
            try:
                return (await task).value
            finally:
                task.release()  # which also cancels it, if it has not run

        packed = [arg if isinstance(arg, distributed.Future) else _Packed(arg) for arg in args]
        task = self._client.submit(_call, _Packed(partial(fn, **kwargs)), *packed, pure=False)
        return asyncio.run_coroutine_threadsafe(fetch(task), self._client.loop.asyncio_loop)


class _Packed:
    """A value as one string of bytes. Dask would send arrays apart, and leave them misaligned."""

    def __init__(self, value: object) -> None:
        import cloudpickle  # type: ignore[import-untyped]

        self._bytes = cloudpickle.dumps(value)

    @property
    def value(self) -> Any:
        """One copy for all of a worker's threads, even if two of them race to make it."""
        if "_value" not in vars(self):
            vars(self).setdefault("_value", pickle.loads(self._bytes))
        return vars(self)["_value"]

    def __getstate__(self) -> dict[str, bytes]:
        return {"_bytes": self._bytes}


def _call(function: _Packed, *arguments: _Packed) -> _Packed:
    return _Packed(function.value(*(argument.value for argument in arguments)))


def _itself[Item](value: Item) -> Item:
    return value


def require_version(version: str) -> None:
    """Refuse to work for a driver that has another version."""
    from cliquedb._core import __version__

    if version != __version__:
        raise ClusterError(
            f"a worker has cliquedb {__version__}, and this is {version}. "
            "Install the same version on both."
        )


def _dask_client(address: str) -> Any:
    try:
        import distributed
    except ImportError:
        raise ParameterError(
            "a scheduler needs Dask. Install it with: pip install 'cliquedb[cluster]'"
        ) from None
    connect: Any = distributed.Client
    try:
        return connect(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise ClusterError(f"cannot reach a Dask scheduler at {address}: {error}") from None


class Tasks[Tag, Result]:
    """Tasks in flight, each with a tag. Leaving its ``with`` block cancels those that remain."""

    def __init__(self, executor: Executor) -> None:
        self._executor = executor
        self._tags: dict[Future[Result], Tag] = {}
        self._ended: SimpleQueue[Future[Result]] = SimpleQueue()

    def submit(self, tag: Tag, function: Callable[..., Result], *arguments: object) -> None:
        """Start a task."""
        with _explaining_failure():
            future = self._executor.submit(function, *arguments)
        self._tags[future] = tag
        future.add_done_callback(self._ended.put)

    def results(self, tick: Callable[[], None]) -> Iterator[tuple[Tag, Result]]:
        """Yield results as they come, until no task is left. More can be submitted meanwhile.

        `tick` is called after each result, and several times a second while waiting.
        """
        while self._tags:
            try:
                future = self._ended.get(timeout=_POLL_SECONDS)
            except Empty:
                pass
            else:
                with _explaining_failure():
                    result = future.result()
                yield self._tags.pop(future), result
            tick()

    def __len__(self) -> int:
        return len(self._tags)

    def __enter__(self) -> Tasks[Tag, Result]:
        return self

    def __exit__(self, *exception: object) -> None:
        for future in self._tags:
            future.cancel()


@contextmanager
def _explaining_failure() -> Iterator[None]:
    try:
        yield
    except Exception as error:
        from_dask = type(error).__module__.startswith("distributed")
        if from_dask or isinstance(error, CancelledError | BrokenExecutor):
            cause = str(error) or "it was cancelled"
            raise ClusterError(f"the cluster gave up on a task: {cause}") from error
        raise


def run_all[Item, Result](
    executor: Executor, function: Callable[[Item], Result], items: Sequence[Item], label: str
) -> list[Result]:
    """Return `function` of each item, in order, with a progress bar. Each item is one task."""
    results: dict[int, Result] = {}
    with progress.task(label) as report, Tasks[int, Result](executor) as tasks:
        for position, item in enumerate(items):
            tasks.submit(position, function, item)
        for position, result in tasks.results(lambda: report(len(results), len(items))):
            results[position] = result
    return [results[position] for position in range(len(items))]
