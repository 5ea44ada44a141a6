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
_PACE_SECONDS = 2
_UNITS = {"s": 1, "min": 60, "hours": 3600, "days": 86_400}

# One bar at a time: a task within another leaves the screen to the outer one.
_SCREEN = threading.Lock()
_thread = threading.local()


class _State:
    """How far some work has come. Its pace is taken since its first report, as it may resume."""

    def __init__(self) -> None:
        self.done = self.total = 0
        self._first: tuple[float, int] | None = None

    def update(self, done: int, total: int) -> None:
        if total and (self._first is None or done < self.done):
            self._first = time.monotonic(), done
        self.done, self.total = done, total

    def left(self) -> str:
        """Say how long the rest will take, once that can be told."""
        since, before = self._first or (time.monotonic(), self.done)
        if (seconds := time.monotonic() - since) < _PACE_SECONDS or self.done <= before:
            return ""
        return time_left(seconds * (self.total - self.done) / (self.done - before))


def time_left(seconds: float) -> str:
    """Word a rough time to finish.

    Examples
    --------
    >>> time_left(42), time_left(200), time_left(1e9)
    ('about 40 s left', 'about 3 min left', 'over a year left')
    """
    if seconds > 365 * _UNITS["days"]:
        return "over a year left"
    unit = max((u for u in _UNITS if seconds >= 2 * _UNITS[u]), key=_UNITS.__getitem__, default="s")
    count = max(seconds / _UNITS[unit], 1)
    return f"about {round(count, -(count >= 25)):.0f} {unit} left"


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

    `if_slow` is a number of seconds, and what to print if less than a tenth is done by then,
    with ``{left}`` for the time to finish.
    """
    if hasattr(_thread, "report"):
        yield _thread.report
        return
    started, state = time.monotonic(), _State()

    def report(done: int, total: int) -> None:
        nonlocal if_slow
        state.update(done, total)
        if if_slow and time.monotonic() - started > if_slow[0]:
            if 10 * done < total:
                print(if_slow[1].format(left=state.left() or "no end in sight"), file=sys.stderr)
            if_slow = None

    if not (sys.stderr and sys.stderr.isatty() and _SCREEN.acquire(blocking=False)):
        yield report
        return
    finished = threading.Event()
    painter = threading.Thread(target=_paint, args=(label, state, finished), daemon=True)
    try:
        painter.start()
        yield report
    finally:
        finished.set()
        _SCREEN.release()
        painter.join()


def _paint(label: str, state: _State, finished: threading.Event) -> None:
    if finished.wait(QUIET_SECONDS):
        return
    from rich import progress
    from rich.console import Console

    with progress.Progress(
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TimeElapsedColumn(),
        progress.TextColumn("{task.fields[left]}"),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
    ) as display:
        shown = display.add_task(printable(label), total=None, left="")
        while not finished.wait(_REDRAW_SECONDS):
            display.update(
                shown, completed=state.done, total=state.total or None, left=state.left()
            )
