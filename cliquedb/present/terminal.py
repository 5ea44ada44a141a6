"""Renders documents for a terminal."""

import io
import shutil
import sys
from typing import IO, Any

from rich import box
from rich.console import Console, Group, RenderableType
from rich.table import Table as Grid
from rich.text import Text

from cliquedb.present.document import Bar, Block, Charts, Document, Facts, Heading, Note, Table
from cliquedb.text import printable

_UNBOUNDED = 10_000


def show(document: Document, *, wide: bool = False) -> None:
    """Print to stdout. Off a terminal, `wide` output is never wrapped."""
    width = _UNBOUNDED if wide and not sys.stdout.isatty() else shutil.get_terminal_size().columns
    _print(document, sys.stdout, width=width)


def as_text(document: Document) -> str:
    """Return what `show` would print at 80 columns, without styles."""
    _print(document, buffer := io.StringIO(), width=80, color_system=None)
    return buffer.getvalue().rstrip()


def _print(document: Document, stream: IO[str], **how: Any) -> None:
    plain: dict[str, Any] = dict.fromkeys(("markup", "emoji", "highlight", "force_jupyter"), False)
    Console(file=stream, **plain, **how).print(Group(*map(_rendered, document)))


def _rendered(block: Block | Bar) -> RenderableType:
    match block:
        case str():
            return Text(printable(block))
        case Heading(text) | Note(text):
            return Text(printable(text), "bold" if isinstance(block, Heading) else "dim")
        case Bar():
            whole, eighths = divmod(round(8 * block.length), 8)
            return Text("█" * whole + " ▏▎▍▌▋▊▉"[eighths].strip())
        case Table():
            return _table(block)
        case Facts(groups):
            grid = Grid.grid(padding=(0, 2))
            for label, lines in groups.items():
                grid.add_row(_rendered(Heading(label)), Group(*map(_rendered, lines)))
        case Charts(tables):
            grid = Grid.grid(padding=(0, 4))
            grid.add_row(*(Group(_rendered(Heading(t)), _table(own)) for t, own in tables.items()))
    return grid


def _table(table: Table) -> Grid:
    """No cell is ever cut off."""
    grid = Grid.grid(padding=(0, 1))
    if table.columns:
        grid = Grid(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for at, column in enumerate(table.columns or [""] * len(table.rows[0])):
        left = at in table.left
        grid.add_column(_rendered(column), justify="left" if left else "right", overflow="fold")
    for row in table.rows:
        grid.add_row(*map(_rendered, row))
    return grid
