"""Axes whose ticks read well over any range, from a handful of nodes to counts past 1e308."""

import math
from importlib import import_module
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.cm import ScalarMappable
from matplotlib.colors import LogNorm, Normalize, to_hex
from matplotlib.ticker import (
    FuncFormatter,
    LogLocator,
    MaxNLocator,
    NullFormatter,
    NullLocator,
)
from numpy.typing import ArrayLike, NDArray
from pandas import DataFrame

from cliquedb.errors import ParameterError
from cliquedb.present.figures import style

_STEPS = [1, 2, 5, 10]
_MOST_EVEN_SIZES = 12
dates: Any = import_module("matplotlib.dates")  # It has no types.


def whole(axis: Axis) -> None:
    """Tick only whole numbers."""
    axis.set_major_locator(MaxNLocator("auto", integer=True, steps=_STEPS, min_n_ticks=1))


def logarithmic(ax: Axes, which: str) -> None:
    """Make the axes named in `which`, such as "xy", logarithmic. Call it after plotting."""
    for letter in which:
        ax.set(**{f"{letter}scale": "log"})
        label_logarithms(ax.xaxis if letter == "x" else ax.yaxis)


def logarithmic_if_wide(ax: Axes, which: str, values: ArrayLike, span: float) -> None:
    """Make one axis logarithmic if its values span this factor, keeping a place for any zero."""
    values = np.asarray(values, float)
    positive = values[np.isfinite(values) & (values > 0)]
    if not len(positive) or positive.max() < span * positive.min() or (values < 0).any():
        return
    if not (values == 0).any():
        logarithmic(ax, which)
        return
    least = 10.0 ** math.floor(math.log10(positive.min()))
    gap = max(math.log10(positive.max() / least) / 8, 0.5)
    getattr(ax, f"set_{which}scale")("symlog", linthresh=least, linscale=gap)
    getattr(ax, f"{which}axis").get_major_locator().set_params(numticks=7)
    ax.autoscale_view()
    ax.set(**{f"{which}lim": (-0.3 * least, None)})


def label_logarithms(axis: Axis) -> None:
    """Give a short logarithmic axis plain numbers, as it may hold no power of ten."""
    low, high = sorted(axis.get_view_interval())
    if high < 60 * low:
        close = MaxNLocator(3, steps=_STEPS, integer=bool(low >= 0.9 and high >= 2))
        axis.set_major_locator(LogLocator(subs=(1, 3)) if high > 5 * low else close)
        axis.set_major_formatter(FuncFormatter(lambda value, _: _plain(value)))
        axis.set_minor_locator(NullLocator())
    else:
        axis.set_major_formatter(FuncFormatter(lambda value, _: ten_to(math.log10(value))))
        if high > 1000 * low:
            axis.set_minor_locator(NullLocator())
    axis.set_minor_formatter(NullFormatter())


def powers_of_ten(ax: Axes) -> None:
    """Label a y axis that holds log10 of counts, since the counts need not fit a double."""
    low, high = ax.get_ylim()
    if high < 2.5:
        counts = [1, 2, 5, 10, 20, 50, 100, 200]
        ax.set_yticks(np.log10(counts), map(str, counts))
        ax.set_ylim(min(low, -0.05), max(high, 0.35))
        return
    if high - low < 2:
        ax.set_ylim(math.floor(low), math.ceil(high))
    ax.yaxis.set_major_locator(MaxNLocator(7, integer=True, steps=_STEPS))
    ax.yaxis.set_major_formatter(FuncFormatter(lambda power, _: ten_to(power)))


def ten_to(power: float) -> str:
    """Write a power of ten as plain text, which is far quicker to draw than mathematics."""
    return "10" + str(round(power)).translate(str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"))


def _plain(value: float) -> str:
    return f"{value:,.0f}" if 1000 <= value < 1e9 else f"{value:g}"


class SizeColours:
    """A colour for each clique size, from `least` to the largest in any panel."""

    def __init__(self, rows: DataFrame, least: int = 2) -> None:
        largest = int(rows.largest_k.iloc[0])
        # On an even scale, one network's large cliques would leave the small sizes all alike.
        self._is_wide = largest > _MOST_EVEN_SIZES
        norm = (LogNorm if self._is_wide else Normalize)(least - 0.5, largest + 0.5)
        shades = style.shades("viridis", 256 if self._is_wide else largest - least + 1)
        self._colours = ScalarMappable(norm, shades)

    def __call__(self, k: int) -> str:
        return to_hex(self._colours.to_rgba(np.array([k]))[0])

    def explain(self, ax: Axes) -> None:
        """Add their colour bar."""
        axis = style.colorbar(ax, self._colours, "Clique size $k$").ax.yaxis
        whole(axis)
        if self._is_wide:
            axis.set_major_locator(LogLocator(subs=(1, 2, 5)))
            axis.set_major_formatter(FuncFormatter(lambda value, _: _plain(value)))
            axis.set_minor_locator(NullLocator())


class Along:
    """The x axis that the option `x` chooses: nodes, edges, or time, as dates if there are any."""

    def __init__(self, x: str, rows: DataFrame) -> None:
        if x not in ("time", "nodes", "edges"):
            raise ParameterError(f"x must be time, nodes or edges, got {x!r}")
        self._column, self._dated = x, x == "time" and bool(rows.timestamp.notna().all())
        if x == "time" and rows.time.isna().any():
            raise ParameterError("a network that has only counts has no times. Choose another --x.")
        if x == "time" and rows.timestamp.notna().any() and not self._dated:
            raise ParameterError("only some of these networks have dates. Choose another --x.")

    def of(self, rows: DataFrame) -> NDArray[np.float64]:
        """Return each row's place on it."""
        if self._dated:
            return np.asarray(dates.date2num(rows.timestamp.to_numpy("datetime64[us]")), float)
        return rows[self._column].to_numpy(float)

    def scale(self, ax: Axes) -> str:
        """Set its scale and ticks, after plotting, and return its label."""
        if self._column != "time":
            logarithmic(ax, "x")
            return "Nodes $N$" if self._column == "nodes" else "Edges"
        if self._dated:
            ax.xaxis.set_major_locator(locator := dates.AutoDateLocator(minticks=3, maxticks=7))
            ax.xaxis.set_major_formatter(dates.ConciseDateFormatter(locator))
            ax.xaxis.labelpad = 10  # which clears the year and month
        return "Date (UTC)" if self._dated else "Time"
