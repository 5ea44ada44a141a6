"""Paints cliques over time."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import FuncFormatter
from pandas import DataFrame

from cliquedb import windows
from cliquedb.present.figures import choices, marks, scales, style


def counts(
    ax: Axes,
    names: Sequence[str],
    counts: DataFrame,
    shuffled: DataFrame,
    *,
    window: str | None = None,
    x: str = "time",
) -> None:
    """One curve for each clique size, over the range of shuffled timestamps if it was compared."""
    window, counts = _of_width(counts.sort_values("run_id", ascending=False), window)
    along, colour = scales.Along(x, counts), scales.SizeColours(counts)
    every = counts.drop_duplicates("snapshot").set_index("snapshot")
    every = every.reindex(range(every.index.max() + 1))
    for _, rows in counts.groupby("k"):
        k = int(rows.k.iloc[0])
        # A window without such a clique breaks the curve.
        rows = every.assign(log10_count=rows.set_index("snapshot").log10_count)
        look: dict[str, Any] = {"color": colour(k), "marker": ".", "markersize": 1.5}
        look["linestyle"] = "-" if x == "time" else "none"
        ax.plot(along.of(rows), rows.log10_count, gid=f"k={k}", linewidth=0.8, **look)
    if not counts.exact.all():
        style.note(ax, "some counts are estimated")
    if x == "time":
        for _, rows in shuffled[shuffled.width == window].sort_values("snapshot").groupby("k"):
            pen = style.Pen(colour(int(rows.k.iloc[0])), "", "-")
            low, high = (np.log10(rows[end].clip(lower=1)) for end in ("low", "high"))
            marks.band(ax, along.of(rows), low, high, pen, "range with shuffled times")
        _shade_partial(ax, along, counts)
    scales.powers_of_ten(ax)
    colour.explain(ax)
    style.finish(ax, along.scale(ax), "Cliques of size $k$", _title(names[0], window))


def sizes(ax: Axes, names: Sequence[str], counts: DataFrame, *, window: str | None = None) -> None:
    """The cliques of each size over time: in the latest windows, or else in the snapshots."""
    counts = counts.sort_values(["windowed", "run_id"], ascending=False)
    window, counts = _of_width(counts, window)
    along, largest = scales.Along("time", counts), int(counts.k.max())
    moments = counts.drop_duplicates("snapshot").sort_values("snapshot")
    at, numbers = along.of(moments), moments.snapshot.to_numpy()
    step = np.median(np.diff(at) / np.diff(numbers)) if len(at) > 1 else 1
    # Each lasts until the next. The windows between, which have no rows, are empty.
    edges = np.interp(
        np.arange(numbers[0], numbers[-1] + 2), [*numbers, numbers[-1] + 1], [*at, at[-1] + step]
    )
    image = np.full((largest - 1, len(edges) - 1), np.nan)
    image[counts.k - 2, counts.snapshot - numbers[0]] = counts.log10_count
    colors: dict[str, Any] = {"cmap": style.shades("viridis", 256), "vmin": 0, "rasterized": True}
    drawn = ax.pcolormesh(edges, np.arange(1.5, largest + 1), image, **colors)
    bar = style.colorbar(ax, drawn, "Cliques")
    scales.whole(bar.ax.yaxis)
    bar.ax.yaxis.set_major_formatter(FuncFormatter(lambda power, _: scales.ten_to(power)))
    _shade_partial(ax, along, counts)
    scales.whole(ax.yaxis)
    style.finish(ax, along.scale(ax), "Clique size $k$", _title(names[0], window))


def _of_width(counts: DataFrame, window: object) -> tuple[str, DataFrame]:
    return choices.one(counts, "width", None if window is None else windows.label(window))


def _shade_partial(ax: Axes, along: scales.Along, rows: DataFrame) -> None:
    if len(partial := along.of(rows[rows.partial])):
        ax.axvline(partial.min(), color=style.GREY, linestyle=":", label="partial from here on")


def _title(name: str, width: str) -> str:
    return style.literal(name) + (
        "" if width == "cumulative" else f", windows of {style.literal(width)}"
    )
