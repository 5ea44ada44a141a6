"""Tables and sentences for a terminal. Nothing that is passed in is ever read as markup."""

import io
import shutil
import sys
from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import IO

from rich import box
from rich.console import Console, RenderableType
from rich.table import Table
from rich.text import Text

from cliquedb.text import printable

_UNBOUNDED = 10_000


def show(renderable: RenderableType, *, err: bool = False, wide: bool = False) -> None:
    """Print to stdout, or as a note to stderr. Off a terminal, `wide` output is never wrapped."""
    stream = sys.stderr if err else sys.stdout
    width = _UNBOUNDED if wide and not stream.isatty() else shutil.get_terminal_size().columns
    _console(stream, width).print(renderable)


def as_text(renderable: RenderableType) -> str:
    """Return what `show` would print at 80 columns, without styles."""
    buffer = io.StringIO()
    _console(buffer, 80, plain=True).print(renderable)
    return buffer.getvalue().rstrip()


def line(text: str, style: str = "") -> Text:
    """Return a line of text."""
    return Text(printable(text), style)


def table(columns: Sequence[str], rows: Iterable[Sequence[str]], left: Iterable[int] = ()) -> Table:
    """Return a table of text, aligned right except in the `left` columns. No cell is cut off."""
    result = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    aligned_left = set(left)
    for position, column in enumerate(columns):
        justify = "left" if position in aligned_left else "right"
        result.add_column(line(column), justify=justify, overflow="fold")  # type: ignore[arg-type]
    for row in rows:
        result.add_row(*map(line, row))
    return result


def value_table(columns: Sequence[str], rows: Sequence[Sequence[object]]) -> Table:
    """Return a table of values with all their digits, numbers aligned right."""
    numeric = (int, float, Decimal, type(None))
    left = [at for at in range(len(columns)) if not all(isinstance(r[at], numeric) for r in rows)]
    return table(columns, ([_cell(value) for value in row] for row in rows), left)


def count_text(count: int | float) -> str:
    """Write a count in full up to 15 digits. Past that, or if it is not exact, mark it with ``~``.

    Examples
    --------
    >>> count_text(1234567), count_text(2**1100)
    ('1,234,567', '~1.358e+331')
    """
    return f"{count:,}" if isinstance(count, int) and count < 10**15 else f"~{Decimal(count):.3e}"


def number(value: float | None, places: int = 2) -> str:
    """Write a statistic, or a dash if it is undefined."""
    return "-" if value is None else f"{value:,.{places}f}"


def plural(count: int, noun: str) -> str:
    """Write a count with its noun."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def bar(value: float, most: float, width: int) -> str:
    """Draw a value as a bar that is `width` long at `most`."""
    eighths = round(8 * width * min(max(value / most, 0), 1)) if most > 0 else 0
    return "█" * (eighths // 8) + " ▏▎▍▌▋▊▉"[eighths % 8].strip()


def _cell(value: object) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int):
        return str(Decimal(value))
    return "NULL" if value is None else str(value)


def _console(stream: IO[str], width: int, plain: bool = False) -> Console:
    return Console(
        file=stream,
        width=width,
        markup=False,
        emoji=False,
        highlight=False,
        force_jupyter=False,
        color_system=None if plain else "auto",
    )
