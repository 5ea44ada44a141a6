"""Paints a network beside null and fitted models."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import BoundaryNorm
from pandas import DataFrame

from cliquedb.present.figures import choices, marks, scales, style, words
from cliquedb.present.figures.choices import Models

_RATIOS = [0.01, 0.1, 0.5, 0.9, 1.1, 2, 10, 100]

_DISTRIBUTIONS = {
    "degree": ("Degree $k$", "Share of nodes with degree $\\geq k$"),
    "distance": ("Distance $h$", "Share of connected pairs"),
    "link_distance": ("Distance before linking", "Share of links"),
    "component_size": ("Component size $s$", "Components of size $\\geq s$"),
    "clique_size": ("Clique size $k$", "Cliques"),
}


def measures(
    ax: Axes,
    names: Sequence[str],
    cells: DataFrame,
    *,
    measure: str | None = None,
    models: Models = None,
) -> None:
    """Every measure's ratio of model to network, or one measure's values."""
    cells = choices.of_models(cells, models, some=True)
    cells = cells.sort_values(["model_order", "model", "measure_order"])
    if measure is None:
        _grid(ax, names[0], cells)
    else:
        _one_measure(ax, names[0], *choices.one(cells, "measure", measure))


def _grid(ax: Axes, name: str, cells: DataFrame) -> None:
    models = list(dict.fromkeys(cells.model))
    listed = list(dict.fromkeys(cells.sort_values("measure_order", kind="stable").measure))
    x, y = cells.model.map(models.index), cells.measure.map(listed.index)
    ratios = np.full((len(listed), len(models)), np.nan)
    ratios[y, x] = cells.ratio.clip(upper=1e300)
    shades = style.shades("RdBu_r", len(_RATIOS) + 1, 0.12, 0.88)
    drawn = ax.pcolormesh(
        range(len(models)),
        range(len(listed)),
        ratios,
        cmap=shades,
        norm=BoundaryNorm(_RATIOS, shades.N, extend="both"),
        edgecolor="white",
        linewidth=0.4,
    )
    inexact = ~cells.exact | (cells.observed_status == "estimated")
    inside = cells.outside.eq(False).fillna(False).astype(bool)
    signs = [
        (inside, "o", "black", 0, "network within replicates' range"),
        (cells.matched & cells.ratio.notna(), "_", "black", 0, "matched"),
        (cells.ratio.isna(), "x", "0.65", 0, "no value"),
        (inexact & cells.ratio.notna(), "$\\sim$", "black", 0.32, "estimated"),
    ]
    for where, marker, color, shift, meaning in signs:
        if where.any():
            at = x[where] + shift, y[where]
            ax.plot(*at, linestyle="none", marker=marker, color=color, mew=0.5, label=meaning)
    ax.set_xticks(range(len(models)), map(words.marking(cells), models), rotation=90)
    style.list_rows(ax, [words.measure(each) for each in listed])
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)
    bar = style.colorbar(ax, drawn, "Model's mean / network's value")
    bar.set_ticks(_RATIOS, labels=[f"{ratio:g}" for ratio in _RATIOS])
    style.finish(ax, "", "", style.literal(name))


def _one_measure(ax: Axes, name: str, measure: str, cells: DataFrame) -> None:
    rows = np.arange(len(cells))
    pen = style.pen(1)._replace(marker="o")
    doubts = {"estimated": ~cells.exact}
    marks.points(ax, cells["mean"], rows, pen, "mean of replicates", doubts, joined=False)
    marks.bars(ax, rows, cells.low, cells.high, pen, marks.spread(cells), sideways=True)
    for row, (mean, left_out) in enumerate(zip(cells["mean"], cells.left_out, strict=True)):
        if np.isnan(mean):
            why = "left out as too costly" if left_out else "no value"
            ax.text(0.03, row, why, transform=ax.get_yaxis_transform(), **style.ASIDE)
    for seen in cells.dropna(subset="observed").head(1).to_dict("records"):
        label = style.literal(name) + " (estimated)" * (seen["observed_status"] == "estimated")
        ax.axvline(seen["observed"], color="black", linewidth=0.8, label=label)
    style.list_rows(ax, list(map(words.marking(cells), cells.model)))
    scales.logarithmic_if_wide(ax, "x", [*cells.low, *cells.high, *cells.observed], 100)
    style.finish(ax, words.measure(measure), "")


def distributions(
    ax: Axes,
    names: Sequence[str],
    bins: DataFrame,
    *,
    distribution: str | None = None,
    models: Models = None,
) -> None:
    """One distribution of the network, and its mean in each model."""
    bins = choices.of_models(bins, models, some=True)
    bins = bins.assign(place=bins.distribution.map(list(_DISTRIBUTIONS).index))
    distribution, bins = choices.one(bins.sort_values("place"), "distribution", distribution)
    bins = bins.sort_values(["model_order", "value"])
    # Heavy tails are too noisy to tell apart bin by bin.
    tail = "_at_least" if distribution in ("degree", "component_size") else ""
    shares = distribution.endswith("distance")
    seen = bins[(bins.observed > 0) | shares].drop_duplicates("value").sort_values("value")
    label = style.literal(names[0])
    doubts = {"estimated": seen.observed_estimated}
    marks.points(ax, seen.value, seen[f"observed{tail}"], style.pen(0), label, doubts, not tail)
    for label, pen, rows in marks.each_model(bins, "value"):
        rows = rows[(rows["mean"] > 0) | shares]
        label += " (estimated)" * bool(rows.estimated.any())
        marks.curve(ax, rows.value, rows[f"mean{tail}"], pen, label, steps=bool(tail))
    if not tail:
        scales.whole(ax.xaxis)
    if not shares:
        scales.logarithmic(ax, "xy" if tail else "y")
    style.finish(ax, *_DISTRIBUTIONS[distribution])


def excess(ax: Axes, names: Sequence[str], ratios: DataFrame, *, x: str = "nodes") -> None:
    """Each size's cliques over those of the rewired networks, as the network grows."""
    colour, along = scales.SizeColours(ratios, 3), scales.Along(x, ratios)
    for _, rows in ratios.sort_values("snapshot").groupby("k"):
        k, dots = int(rows.k.iloc[0]), "." if len(rows) < 16 else ""
        look: dict[str, Any] = {
            "color": colour(k),
            "linestyle": "-" if rows.exact.all() else ":",
        }
        ax.plot(along.of(rows), rows.ratio, marker=dots, gid=f"k={k}", **look)
    if not ratios.exact.all():
        style.note(ax, "estimated", linestyle=":")
    ax.axhline(1, color=style.GREY, linestyle="--", linewidth=0.8, label="as the degrees give")
    scales.logarithmic(ax, "y")
    colour.explain(ax)
    style.finish(ax, along.scale(ax), "Observed / expected cliques", style.literal(names[0]))
