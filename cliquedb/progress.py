"""Progress bars on stderr: only on a terminal, and only for work that turns out to be slow."""

import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from cliquedb.text import printable

Report = Callable[[int, int], None]
"""Takes the units of work done and the units in all, which is 0 when unknown."""

QUIET_SECONDS = 0.4
_REDRAW_SECONDS = 0.1

# One bar at a time: a task within another leaves the screen to the outer one.
_SCREEN = threading.Lock()
_thread = threading.local()


@contextmanager
def reported_to(report: Report) -> Iterator[None]:
    """Send the progress of this thread's tasks to `report`, and not to the screen."""
    _thread.report = report
    try:
        yield
    finally:
        del _thread.report


@contextmanager
def task(label: str, if_slow: tuple[float, str] | None = None) -> Iterator[Report]:
    """Yield the function that moves a bar, which pulses until then and is erased at the end.

    `if_slow` is a number of seconds, and what to print if less than a tenth is done by then.
    """
    if hasattr(_thread, "report"):
        yield _thread.report
        return
    started, state = time.monotonic(), (0, 0)

    def report(done: int, total: int) -> None:
        nonlocal state, if_slow
        state = done, total
        if if_slow and time.monotonic() - started > if_slow[0]:
            if 10 * done < total:
                print(if_slow[1], file=sys.stderr)
            if_slow = None

    if not (sys.stderr and sys.stderr.isatty() and _SCREEN.acquire(blocking=False)):
        yield report
        return
    finished = threading.Event()
    painter = threading.Thread(target=_paint, args=(label, lambda: state, finished), daemon=True)
    try:
        painter.start()
        yield report
    finally:
        finished.set()
        _SCREEN.release()
        painter.join()


def _paint(label: str, state: Callable[[], tuple[int, int]], finished: threading.Event) -> None:
    if finished.wait(QUIET_SECONDS):
        return
    from rich import progress
    from rich.console import Console

    with progress.Progress(
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TimeElapsedColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
    ) as display:
        shown = display.add_task(printable(label), total=None)
        while not finished.wait(_REDRAW_SECONDS):
            done, total = state()
            display.update(shown, completed=done, total=total or None)
