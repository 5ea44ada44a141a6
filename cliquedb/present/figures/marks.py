"""The marks that figures are made of. An open marker always means a value to doubt."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike, NDArray
from pandas import DataFrame

from cliquedb.present.figures import style, words
from cliquedb.present.figures.style import Pen

_FEW = 6
_CROWD = 40
_THRONG = 5000

RIGHTWARD: dict[str, Any] = {"linestyle": "none", "marker": ">", "mfc": "white", "markersize": 5}
"""A lower bound on a value that runs along the x axis."""


@dataclass(frozen=True)
class Rows:
    """Lays models out in rows: one each for a single network, or side by side within several."""

    names: Sequence[str]
    models: Sequence[str]
    observed: bool = False
    """Whether the network itself comes before its models."""

    @property
    def title(self) -> str:
        return style.literal(self.names[0]) if len(self.names) == 1 and self.models else ""

    def places(self, table: DataFrame) -> NDArray[np.float64]:
        """Return the height of each row of a table. Without a model, it is the network's own."""
        slots = table.model.map(self.models.index) + self.observed if "model" in table else 0
        if self.title:
            return np.full(len(table), slots, float)
        middle = (len(self.models) + self.observed - 1) / 2
        heights = table.network.map(list(self.names).index) * self._pitch + (slots - middle) / 2
        return np.asarray(heights, float)

    def key(self, label: str) -> str:
        """Return a model's label in the legend, or none if its row names it."""
        return "" if self.title else label

    def doubts(self, table: DataFrame) -> dict[str, ArrayLike]:
        """Return the points to leave open. A single network's rows say that in their names."""
        return {} if self.title else {"rejected": table.rejected}

    def label(self, ax: Axes, table: DataFrame) -> None:
        """Name the rows, for the models in a table."""
        if self.title:
            named = map(words.marking(table), self.models)
            style.list_rows(ax, ["Observed"] * self.observed + [*named])
            return
        style.list_rows(ax, [style.literal(name) for name in self.names], self._pitch)
        for row in range(1, len(self.names), 2):
            edges = (row - 0.5) * self._pitch, (row + 0.5) * self._pitch
            ax.axhspan(*edges, color="0.95", linewidth=0, zorder=0)

    @property
    def _pitch(self) -> float:
        return (len(self.models) + self.observed + 1) / 2


def each_network(
    names: Sequence[str], table: DataFrame, order: str
) -> Iterator[tuple[str, Pen, DataFrame]]:
    """Yield each network's label, pen and sorted rows."""
    for name in names:
        rows = table[table.network == name].sort_values(order)
        yield style.literal(name), style.pen(int(rows.pen.iloc[0])), rows


def each_model(table: DataFrame, order: str) -> Iterator[tuple[str, Pen, DataFrame]]:
    """Yield each model's label, pen and sorted rows, in the order of the table."""
    models = list(dict.fromkeys(table.model))
    pens, named = style.model_pens(models), words.marking(table)
    for model in models:
        yield named(model), pens[model], table[table.model == model].sort_values(order)


def points(
    ax: Axes,
    x: ArrayLike,
    y: ArrayLike,
    pen: Pen,
    label: str,
    doubts: Mapping[str, ArrayLike] | None = None,
    joined: object = True,
) -> None:
    """Draw a series. `doubts` gives the points to leave open, by the reason for the legend."""
    x, y = np.asarray(x, float), np.asarray(y, float)
    look: dict[str, Any] = {"color": pen.color, "marker": pen.marker, "zorder": 3}
    look |= {"markersize": 3.5 if len(x) < _CROWD else 2.2, "rasterized": len(x) > _THRONG}
    ax.plot(x, y, linestyle="-" if joined else "none", linewidth=0.7, label=label, **look)
    if reasons := {why: at for why, at in (doubts or {}).items() if np.any(at)}:
        doubted = np.any([np.asarray(at, bool) for at in reasons.values()], axis=0)
        ax.plot(x[doubted], y[doubted], linestyle="none", mfc="white", gid="open", **look)
        _explain_open(ax, list(reasons))


def _explain_open(ax: Axes, reasons: list[str]) -> None:
    """Keep one line in the legend for open markers, with the reasons of every series."""
    for earlier in [line for line in ax.lines if line.get_gid() == "doubts"]:
        reasons = [*str(earlier.get_label()).split(" or "), *" or ".join(reasons).split(" or ")]
        earlier.remove()
    style.note(ax, " or ".join(dict.fromkeys(reasons)), marker="o", mfc="white", gid="doubts")


def curve(ax: Axes, x: ArrayLike, y: ArrayLike, pen: Pen, label: str, steps: bool = False) -> None:
    """Draw a model's line. With `steps`, each value holds back to the one before."""
    x, y = np.asarray(x, float), np.asarray(y, float)
    ax.plot(
        x,
        y,
        color=pen.color,
        linestyle=pen.dash,
        marker=pen.marker if np.isfinite(y).sum() < _FEW else "",
        markersize=2.5,
        drawstyle="steps-pre" if steps else "default",
        label=label,
        zorder=3.5,
    )


def bars(
    ax: Axes,
    at: ArrayLike,
    low: ArrayLike,
    high: ArrayLike,
    pen: Pen,
    meaning: str,
    sideways: bool = False,
) -> None:
    """Draw a range at each point that has one, and say in the legend what it is."""
    at, low, high = (np.asarray(each, float) for each in (at, low, high))
    if (known := np.isfinite(low) & np.isfinite(high) & (low < high)).any():
        lines = ax.hlines if sideways else ax.vlines
        lines(at[known], low[known], high[known], color=pen.color, linewidth=0.7, alpha=0.7)
        style.note(ax, meaning, marker="_" if sideways else "|", markersize=7)


def band(ax: Axes, x: ArrayLike, low: ArrayLike, high: ArrayLike, pen: Pen, meaning: str) -> None:
    """Shade a range along a series, and say in the legend what it is."""
    x, low, high = (np.asarray(each, float) for each in (x, low, high))
    if len(x) == 1:
        bars(ax, x, low, high, pen, meaning)
    elif (low < high).any():
        ax.fill_between(x, low, high, color=pen.color, alpha=0.14, linewidth=0)
        style.note(ax, meaning, color="0.82", marker="s", markersize=6)


def along_top(ax: Axes, x: ArrayLike, meaning: str) -> None:
    """Cross out places on the x axis that have no value."""
    x = np.asarray(x, float)
    where = ax.get_xaxis_transform()
    ax.plot(x, np.full(len(x), 0.98), "x", color=style.GREY, transform=where, gid="missing")
    style.note(ax, meaning, marker="x")


def spread(rows: DataFrame) -> str:
    """Say what share of a model's runs its range holds."""
    return f"{rows.coverage.min():.0%} range of runs"
