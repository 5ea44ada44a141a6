"""The marks that figures are made of. An open marker always means a value to doubt."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike
from pandas import DataFrame

from cliquedb.present.figures import style
from cliquedb.present.figures.style import Pen

_CROWD = 40
_THRONG = 5000


def each_network(
    names: Sequence[str], table: DataFrame, order: str
) -> Iterator[tuple[str, Pen, DataFrame]]:
    """Yield each network's label, pen and sorted rows."""
    for position, name in enumerate(names):
        rows = table[table.network == name].sort_values(order)
        yield style.literal(name), style.pen(position), rows


def points(
    ax: Axes,
    x: ArrayLike,
    y: ArrayLike,
    pen: Pen,
    label: str,
    doubts: Mapping[str, ArrayLike] | None = None,
    joined: bool = True,
) -> None:
    """Draw a series. `doubts` gives the points to leave open, by the reason for the legend."""
    x, y = np.asarray(x, float), np.asarray(y, float)
    look: dict[str, Any] = {"color": pen.color, "marker": pen.marker, "zorder": 3}
    look |= {"markersize": 3.5 if len(x) < _CROWD else 2.2, "rasterized": len(x) > _THRONG}
    line = "-" if joined else "none"
    ax.plot(x, y, linestyle=line, linewidth=0.7, label=label, **look)
    if reasons := {why: at for why, at in (doubts or {}).items() if np.any(at)}:
        doubted = np.any([np.asarray(at, bool) for at in reasons.values()], axis=0)
        ax.plot(x[doubted], y[doubted], linestyle="none", mfc="white", gid="open", **look)
        style.note(ax, " or ".join(reasons), marker="o", mfc="white")


def bars(ax: Axes, x: ArrayLike, low: ArrayLike, high: ArrayLike, pen: Pen, meaning: str) -> None:
    """Draw a range at each point that has one, and say in the legend what it is."""
    x, low, high = (np.asarray(each, float) for each in (x, low, high))
    if (known := np.isfinite(low) & np.isfinite(high)).any():
        ax.vlines(x[known], low[known], high[known], color=pen.color, linewidth=0.6, alpha=0.6)
        style.note(ax, meaning, marker="|", markersize=7)
