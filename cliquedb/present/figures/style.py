"""The look that all figures share: column width, safe colours, and users' text kept as text."""

import re
import textwrap
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from typing import Any, NamedTuple

import matplotlib
import matplotlib.style
import numpy as np
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colorbar import Colorbar
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure
from matplotlib.legend import Legend
from matplotlib.lines import Line2D
from matplotlib.ticker import FixedLocator
from matplotlib.transforms import ScaledTranslation

from cliquedb.text import printable

WIDTH, FULL_WIDTH, HEIGHT = 3.4, 7.0, 2.3
"""Inches: a journal's column, and its page. Labels and a legend add to the height."""
_ROW = 0.15

GREY = "#666666"
ASIDE: dict[str, Any] = {"color": GREY, "fontsize": "small", "va": "center"}
_UNNAMED = re.compile(r"_child\d+")
_LONGEST_NAME = 32

_LOOK: dict[Any, Any] = {
    "font.size": 8,
    "axes.titlesize": 8,
    "axes.labelsize": 8,
    "xtick.labelsize": 7,
    "ytick.labelsize": 7,
    "legend.fontsize": 7,
    "axes.linewidth": 0.6,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "lines.linewidth": 1.0,
    "lines.markersize": 3.5,
    "lines.markeredgewidth": 0.7,
    "text.usetex": False,
    "text.parse_math": True,
}
# Journals refuse Type 3 fonts, which are matplotlib's default.
_FILES = {"savefig.dpi": 300, "pdf.fonttype": 42, "svg.hashsalt": "cliquedb"}


class Pen(NamedTuple):
    """A colour, with a marker and a dash that tell it apart without colour too."""

    color: str
    marker: str
    dash: Any


# Black; Okabe and Ito's palette without its yellow, which is faint on white; and then darker
# colours, most of them Paul Tol's. The three lists have lengths with no common factor.
_COLORS = [
    *["#000000", "#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9"],
    *["#882255", "#999933", "#332288", "#8C510A", "#AA33FF", "#888888", "#225522"],
    *["#EE3377", "#00C2C2"],
]
_MARKERS = "os^DvPX<>p*"
_DASHES = [(0, (6, 1)), "-", "--", "-.", (0, (3, 1, 1, 1, 1, 1)), ":", (0, (2, 2))]
_USUAL_MODELS = [
    *["lpam", "forest-fire", "copying", "active-core", "shuffled", "gnm", "barabasi-albert"],
    *["rewired", "rewired-growth", "kronecker", "lpam-links", "gnp", "watts-strogatz"],
]


def pen(position: int) -> Pen:
    """The pen of the series at a position. The first, black, is for the observed network."""
    color, marker = _COLORS[position % len(_COLORS)], _MARKERS[position % len(_MARKERS)]
    return Pen(color, marker, _DASHES[position % len(_DASHES)])


def model_pens(models: Sequence[str]) -> dict[str, Pen]:
    """Give each model a pen. The usual ones keep theirs in every figure."""
    order = list(dict.fromkeys([*_USUAL_MODELS, *models]))
    coloured = [position for position in range(2 * len(order)) if position % len(_COLORS)]
    return {model: pen(at) for model, at in zip(order, coloured, strict=False) if model in models}


def shades(name: str, count: int, first: float = 0, last: float = 0.9) -> ListedColormap:
    """Part of a colour map. By default it leaves out the end, which is too pale for thin marks."""
    return ListedColormap(matplotlib.colormaps[name](np.linspace(first, last, count)))


def for_files() -> AbstractContextManager[None]:
    """Settings under which a file looks the same for every user."""
    return matplotlib.style.context(["default", _LOOK | _FILES])


def fill(page: Figure, panels: Sequence[Callable[[Axes], None]], one_scale: bool = False) -> Axes:
    """Paint panels on an empty page, and make it tall enough for their legends.

    With `one_scale` their colours mean the same, and only the last column keeps its colour bars.
    """
    columns = min(len(panels), 2 if len(panels) <= 4 else 3)
    rows = -(-len(panels) // columns)
    heights = [0.0] * rows
    with matplotlib.rc_context(_LOOK):
        page.set_size_inches(WIDTH if columns == 1 else FULL_WIDTH, HEIGHT * rows)
        page.set_layout_engine("constrained")
        for at, paint in enumerate(panels):
            ax = page.add_subplot(rows, columns, at + 1)
            ax.tick_params(which="both", labelsize=_LOOK["xtick.labelsize"], width=0.6)
            paint(ax)
            if len(panels) > 1:
                title = f"({at + 1}) {ax.get_title('left')}"
                ax.set_title(textwrap.fill(title, 84 // columns), loc="left")
            if one_scale and (at + 1) % columns:
                for bar in list(ax.child_axes):
                    bar.remove()
            heights[at // columns] = max(heights[at // columns], _height(ax, columns > 2))
        page.set_figheight(sum(heights))
    return page.axes[0]


def _height(ax: Axes, is_small: bool) -> float:
    height = 0.75 * HEIGHT if is_small else HEIGHT
    if ax.yaxis_inverted() and isinstance(ax.yaxis.get_major_locator(), FixedLocator):
        bottom, top = ax.get_ylim()
        height = max(1.3, 0.4 + _ROW * (bottom - top))
    key = ax.get_legend()
    return height + _depth(ax) + (key.get_window_extent().height / ax.figure.dpi if key else 0)


def literal(name: object) -> str:
    """Return a user's text so that matplotlib prints it as it is, shortened if it is long."""
    text = printable(str(name))
    if len(text) > _LONGEST_NAME:
        text = f"{text[: _LONGEST_NAME // 2]}…{text[1 - _LONGEST_NAME // 2 :]}"
    return text.replace("$", r"\$")


def note(ax: Axes, text: str, **look: Any) -> None:
    """Add a line to the legend, with a sample of a line or a marker if `look` gives one."""
    if text not in [line.get_label() for line in ax.lines]:
        look = {"color": GREY, "linestyle": "none", **look}
        ax.plot([], [], label=text, **look)


def list_rows(ax: Axes, labels: Sequence[str], pitch: float = 1) -> None:
    """Name rows from the top down, at 0 and then every `pitch` lines of text."""
    ax.set_yticks(np.arange(len(labels)) * pitch, labels)
    ax.set_ylim((len(labels) - 0.5) * pitch, -0.5 * pitch)


def finish(ax: Axes, x: str, y: str, title: str = "") -> None:
    """Label the axes, and put the legend below them, where it can hide no data."""
    ax.set(xlabel=x, ylabel=y)
    if title:
        ax.set_title(title, loc="left")
    handles = [each for each in ax.lines if not _UNNAMED.fullmatch(str(each.get_label()))]
    if not handles:
        return
    handles.sort(key=lambda line: np.size(line.get_xydata()) == 0)  # notes go last
    # Before layout, axes take about four fifths of their share of the page.
    key = _legend(ax, handles, columns=2)
    if key.get_window_extent().width > 1.27 * ax.bbox.width:
        key = _legend(ax, handles, columns=1)
    beside = ax.yaxis.get_tightbbox()
    left = (ax.bbox.x0 - beside.x0) / ax.figure.dpi if beside and not ax.child_axes else 0
    shift = ScaledTranslation(-left / 2, -_depth(ax) - 0.03, ax.figure.dpi_scale_trans)
    key.set_bbox_to_anchor((0.5, 0), ax.transAxes + shift)


def _legend(ax: Axes, handles: list[Line2D], columns: int) -> Legend:
    key = ax.legend(
        handles,
        [""] * len(handles),
        loc="upper center",
        ncols=columns,
        frameon=False,
        borderaxespad=0,
        columnspacing=1.2,
        handletextpad=0.6,
        labelspacing=0.3,
    )
    # Given directly, a name that begins with an underscore would be left out.
    for text, line in zip(key.get_texts(), handles, strict=True):
        text.set_text(line.get_label())
    return key


def _depth(ax: Axes) -> float:
    """The inches that the ticks and the label take below the axes."""
    below = ax.xaxis.get_tightbbox()
    return (ax.bbox.y0 - below.y0) / ax.figure.dpi if below else 0


def colorbar(ax: Axes, colors: ScalarMappable, label: str, **options: Any) -> Colorbar:
    """Add a scale of colours that belongs to `ax`, and so leaves the user's layout alone."""
    bar = ax.figure.colorbar(colors, cax=ax.inset_axes((1.03, 0, 0.04, 1)), label=label, **options)
    bar.ax.tick_params(which="both", labelsize=ax.get_xticklabels()[0].get_fontsize(), width=0.6)
    return bar
