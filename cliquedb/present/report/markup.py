"""Turns terminal summaries into blocks, and fills the templates. All text is escaped."""

import html
import re
from dataclasses import dataclass, field
from functools import cache

import jinja2
from markupsafe import Markup
from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from cliquedb.text import printable

_BAR = re.compile("█*[▏▎▍▌▋▊▉]?")
_POWER = re.compile(r"\b([Nk])\^(~?)(-?\d[\d,]*\.\d+)")


@dataclass(frozen=True)
class Line:
    """A sentence. Its style is ``bold``, ``dim`` or empty."""

    text: str
    style: str = ""

    @property
    def bar(self) -> float:
        """Its length in characters if it is only a drawn bar, and otherwise 0."""
        if not _BAR.fullmatch(self.text):
            return 0
        return sum((ord("▏") + 1 - ord(part)) / 8 for part in self.text)

    @property
    def drawn(self) -> bool:
        """Whether it has a bar after some text, and so needs letters of equal width."""
        return any(_BAR.findall(self.text)) and not self.bar


@dataclass(frozen=True)
class Grid:
    """A table, each cell of which is some lines. With no `columns` it only lays text out."""

    columns: list[str]
    rows: list[list[list[Line]]]
    right: list[int] = field(default_factory=list)
    """The columns that are aligned right."""


Block = Line | Grid


def blocks(summary: RenderableType) -> list[Block]:
    """Return the lines and tables of a summary. A blank line is a `Line` with no text."""
    if isinstance(summary, Group):
        return [block for part in summary.renderables for block in blocks(part)]
    if isinstance(summary, Table):
        cells = [list(map(_lines, column.cells)) for column in summary.columns]
        return [
            Grid(
                [str(column.header) for column in summary.columns if summary.show_header],
                list(map(list, zip(*cells, strict=True))),
                [at for at, column in enumerate(summary.columns) if column.justify == "right"],
            )
        ]
    return [Line(str(summary), str(summary.style) if isinstance(summary, Text) else "")]


def render(template: str, **values: object) -> str:
    """Fill a template."""
    return _templates().get_template(template).render(**values)


def _lines(cell: RenderableType) -> list[Line]:
    return [block for block in blocks(cell) if isinstance(block, Line)]


def _raise_powers(text: str) -> Markup:
    def raised(power: re.Match[str]) -> str:
        # A small tilde would read as a minus.
        return f"{'about ' if power[2] else ''}<i>{power[1]}</i><sup>{power[3]}</sup>"

    return Markup(_POWER.sub(raised, html.escape(text)))


def _visible(value: object) -> object:
    return printable(value) if type(value) is str else value


@cache
def _templates() -> jinja2.Environment:
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        finalize=_visible,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters["powers"] = _raise_powers
    return templates
