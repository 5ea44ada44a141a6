"""Axes whose ticks read well over any range, from a handful of nodes to counts past 1e308."""

import math

from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.ticker import (
    FuncFormatter,
    LogLocator,
    MaxNLocator,
    NullFormatter,
    NullLocator,
)

_STEPS = [1, 2, 5, 10]


def whole(axis: Axis) -> None:
    """Tick only whole numbers."""
    axis.set_major_locator(MaxNLocator("auto", integer=True, steps=_STEPS, min_n_ticks=1))


def logarithmic(ax: Axes, which: str) -> None:
    """Make the axes named in `which`, such as "xy", logarithmic. Call it after plotting."""
    for letter in which:
        ax.set(**{f"{letter}scale": "log"})
        label_logarithms(ax.xaxis if letter == "x" else ax.yaxis)


def label_logarithms(axis: Axis) -> None:
    """Give a short logarithmic axis plain numbers, as it may hold no power of ten."""
    low, high = sorted(axis.get_view_interval())
    if high < 60 * low:
        close = MaxNLocator(4, steps=_STEPS, integer=bool(low >= 0.9 and high >= 2))
        axis.set_major_locator(LogLocator(subs=(1, 2, 5)) if high > 5 * low else close)
        axis.set_major_formatter(FuncFormatter(lambda value, _: _plain(value)))
        axis.set_minor_locator(NullLocator())
    axis.set_minor_formatter(NullFormatter())


def powers_of_ten(ax: Axes) -> None:
    """Label a y axis that holds log10 of counts, since the counts need not fit a double."""
    low, high = ax.get_ylim()
    if high - low < 2:
        ax.set_ylim(math.floor(max(low, 0)) - 0.05, max(math.ceil(high), 1) + 0.05)
    locator = MaxNLocator(7, integer=True, steps=_STEPS)
    ax.yaxis.set_major_locator(locator)
    ax.yaxis.set_major_formatter(FuncFormatter(lambda power, _: f"$10^{{{round(power)}}}$"))


def _plain(value: float) -> str:
    return f"{value:,.0f}" if 1000 <= value < 1e9 else f"{value:g}"
