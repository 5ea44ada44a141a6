"""Paints how well growth models fit."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import LogNorm
from pandas import DataFrame

from cliquedb.present.figures import choices, marks, scales, style, words
from cliquedb.present.figures.choices import Models

_SCORES = {"kl": "Mean KL divergence", "counts": "Mean count error"}
_BOUND = "lower bound"


def ranking(ax: Axes, names: Sequence[str], ranks: DataFrame, *, models: Models = None) -> None:
    """Each model's mean score on fresh seeds, beside its best single realization."""
    ranks = choices.of_models(ranks.sort_values(["rank", "model"]), models, some=True)
    rows = marks.Rows(names, list(dict.fromkeys(ranks.model)))
    for label, pen, fits in marks.each_model(ranks, "network"):
        places, bound = rows.places(fits), fits.is_bound.to_numpy()
        means = fits.mean_kl.mask(bound)
        marks.points(ax, means, places, pen, rows.key(label), rows.doubts(fits), joined=False)
        interval = fits.kl_low.mask(bound), fits.kl_high.mask(bound)
        marks.bars(ax, places, *interval, pen, "95% interval of the mean", sideways=True)
        if bound.any():
            ax.plot(fits.mean_kl[bound], places[bound], color=pen.color, **marks.RIGHTWARD)
            style.note(ax, _BOUND, **marks.RIGHTWARD)
        ax.plot(fits.best_kl, places, "x", color=pen.color, gid="best")
    style.note(ax, "best single realization", marker="x")
    if (ranks.groupby("network").basis.nunique() > 1).any():
        style.note(ax, "fitted on different terms: not comparable")
    scales.logarithmic_if_wide(ax, "x", [*ranks.best_kl, *ranks.mean_kl, *ranks.kl_high], 5)
    rows.label(ax, ranks)
    style.finish(ax, _SCORES["kl"], "", rows.title)


def realizations(
    ax: Axes, names: Sequence[str], ranks: DataFrame, counts: DataFrame, *, model: str | None = None
) -> None:
    """The clique sizes of each fresh realization of one fitted model, behind the network's."""
    model, fit = choices.one(ranks.sort_values("rank"), "model", model)
    counts = counts[counts.model == model].sort_values("k")
    pen = style.model_pens([model])[model]
    for number, rows in counts[~counts.is_data].groupby("realization"):
        look: dict[str, Any] = {"color": pen.color, "linewidth": 0.5, "alpha": 0.5}
        dot = "." if len(rows) == 1 else ""
        ax.plot(rows.k, rows.log10_count, marker=dot, gid=f"realization={number}", **look)
    seen = counts[counts.is_data]
    label = f"{style.literal(names[0])}, $N$ = {seen.nodes.iloc[0]:,}"
    marks.points(ax, seen.k, seen.log10_count, style.pen(0), label)
    fresh, costly = int(fit.fresh.iloc[0]), int(fit.fresh_over_limit.iloc[0])
    style.note(ax, f"{fresh - costly} realizations", color=pen.color, linestyle="-", linewidth=0.5)
    if costly:
        style.note(ax, f"{costly} denser ones were too costly")
    scales.whole(ax.xaxis)
    scales.powers_of_ten(ax)
    style.finish(ax, "Clique size $k$", "Cliques", words.marking(fit)(model))


def plane(
    ax: Axes,
    names: Sequence[str],
    ranks: DataFrame,
    points: DataFrame,
    ranges: DataFrame,
    *,
    model: str | None = None,
) -> None:
    """The mean score at each point that the search tried, and the fitted values."""
    ranks = ranks[ranks.model.isin(ranges.model)].sort_values("rank")
    model, fit = choices.one(ranks, "model", model)
    points, ranges = points[points.model == model], ranges[ranges.model == model]
    ranges = ranges.set_index("parameter")
    score = _SCORES.get(fit.score.iloc[0], _SCORES["counts"])
    x, y = points.x_name.iloc[0], points.y_name.iloc[0]
    if points.y.isna().all():
        _line(ax, points, ranges.loc[x], style.model_pens([model])[model])
    else:
        _map(ax, points, ranges.loc[x], ranges.loc[y], score)
        score = words.parameter(y)
    title = f"{style.literal(names[0])}: {words.marking(fit)(model)}"
    style.finish(ax, words.parameter(x), score, title)


def _line(ax: Axes, points: DataFrame, fitted: Any, pen: style.Pen) -> None:
    known, bounds = points[~points.is_bound], points[points.is_bound]
    marks.points(ax, known.x, known.mean_score, pen._replace(marker="o"), "mean", joined=False)
    if len(bounds):
        look: dict[str, Any] = {"color": style.GREY, "mfc": "none", "markersize": 3, "mew": 0.5}
        ax.plot(bounds.x, bounds.mean_score, "^", label=_BOUND, **look)
    ax.axvline(fitted.estimate, color="black", linewidth=0.8, label="fitted value")
    ax.axvspan(fitted.low, fitted.high, color="0.9", linewidth=0, zorder=0)
    style.note(ax, "its range", color="0.85", marker="s", markersize=6)
    scales.logarithmic_if_wide(ax, "y", points.mean_score, 10)


def _map(ax: Axes, points: DataFrame, across: Any, up: Any, score: str) -> None:
    points = points.sort_values("mean_score", ascending=False)
    known, bounds = points[~points.is_bound], points[points.is_bound]
    scores = points.mean_score[points.mean_score > 0]
    least = scores.min() if len(scores) else 1e-3
    norm = LogNorm(least, max(points.mean_score.max(), 2 * least), clip=True)
    colors = ScalarMappable(norm, style.shades("viridis", 256))
    # Markers shrink as they multiply, until those of a full grid just fill the plane.
    area = float(np.clip(24_000 / len(points), 2.4, 14))
    look: dict[str, Any] = {"rasterized": len(points) > 2000, "clip_on": False}
    for rows, marker, size in ((bounds, "^", 0.7 * area), (known, "s" if area < 14 else "o", area)):
        shades = colors.to_rgba(rows.mean_score.clip(lower=least).to_numpy())
        is_open = rows is bounds and area > 5
        fill = {"facecolors": "none", "edgecolors": shades} if is_open else {"facecolors": shades}
        ax.scatter(rows.x, rows.y, size, marker=marker, linewidths=0.5 * is_open, **fill | look)
        if len(rows):
            meaning = _BOUND if rows is bounds else "mean"
            style.note(ax, meaning, marker=marker, mfc="none" if is_open else style.GREY)
    red = style.pen(2).color
    ax.plot([across.low, across.high], [up.estimate] * 2, color=red, clip_on=False)
    ax.plot([across.estimate] * 2, [up.low, up.high], color=red, clip_on=False)
    star: dict[str, Any] = {"color": red, "markersize": 8, "mec": "white", "mew": 0.5}
    ax.plot(across.estimate, up.estimate, "*-", label="fit, with its ranges", **star)
    scales.label_logarithms(style.colorbar(ax, colors, score).ax.yaxis)
