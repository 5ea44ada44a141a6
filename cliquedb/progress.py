"""Progress bars on stderr: only on a terminal, and only for work that turns out to be slow."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

Report = Callable[[int, int], None]
"""Takes the units of work done and the units in all, which is 0 when unknown."""

QUIET_SECONDS = 0.4


@contextmanager
def task(label: str, if_slow: tuple[float, str] | None = None) -> Iterator[Report]:
    """Yield the function that moves a bar. The bar is erased when the block ends.

    `if_slow` is a number of seconds, and what to print if less than a tenth is done by then.
    """
    started = time.monotonic()
    on_terminal = sys.stderr is not None and sys.stderr.isatty()
    bar: Report | None = None

    with ExitStack() as stack:

        def report(done: int, total: int) -> None:
            nonlocal bar, if_slow
            if if_slow and time.monotonic() - started > if_slow[0]:
                if 10 * done < total:
                    print(if_slow[1], file=sys.stderr)
                if_slow = None
            if bar is None and on_terminal and time.monotonic() - started > QUIET_SECONDS:
                bar = stack.enter_context(_bar(label))
            if bar is not None:
                bar(done, total)

        yield report


@contextmanager
def _bar(label: str) -> Iterator[Report]:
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
        shown = display.add_task(label, total=None)
        yield lambda done, total: display.update(shown, completed=done, total=total or None)
