"""Paints clique counts and what follows from them."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike, NDArray
from pandas import DataFrame

from cliquedb.errors import ParameterError
from cliquedb.present.figures import choices, marks, scales, style
from cliquedb.present.figures.choices import Models

_ESTIMATED = "estimated, with 95% interval"
_FEWEST_SIZES = 10
_TENTATIVE = "tentative"
_INEXACT = "estimated or rounded"


def growth(
    ax: Axes,
    names: Sequence[str],
    counts: DataFrame,
    snapshots: DataFrame,
    envelope: DataFrame,
    *,
    x: str = "nodes",
) -> None:
    """One curve for each clique size, over the envelope."""
    snapshots, along = snapshots.sort_values("snapshot"), scales.Along(x, snapshots)
    counts, snapshots = counts.assign(x=along.of(counts)), snapshots.assign(x=along.of(snapshots))
    largest, colour = int(counts.k.max()), scales.SizeColours(counts)
    for _, rows in counts.sort_values("snapshot").groupby("k"):
        k = int(rows.k.iloc[0])
        look: dict[str, Any] = {"color": colour(k), "linewidth": 0.9 if largest < 50 else 0.5}
        dots = "." if len(snapshots) < 16 or rows.x.nunique() == 1 else ""
        exact = rows.log10_count.where(rows.exact)
        ax.plot(rows.x, exact, marker=dots, gid=f"k={k}", **look)
        if not rows.exact.all():
            _estimated_growth(ax, rows, look)
    if not counts.exact.all():
        label = _ESTIMATED if counts.count_high.notna().any() else _INEXACT
        style.note(ax, label, marker="o", mfc="white", linestyle=":")
    if snapshots.log10_envelope.notna().any():
        label = "envelope"
        lawful = envelope[~_is_closed(envelope) & (x == "nodes")]
        for slope in lawful.dropna(subset="exponent").itertuples():
            label += f", exponent {slope.exponent:.2f}" + " (tentative)" * bool(slope.tentative)
        look = {"color": "#E69F00", "linewidth": 3.5, "alpha": 0.6, "zorder": 1}
        ax.plot(snapshots.x, snapshots.log10_envelope, label=label, gid="envelope", **look)
    if not snapshots.fitted.all():
        window = snapshots.x[snapshots.fitted]
        ax.axvspan(window.min(), window.max(), color="0.92", linewidth=0, zorder=0)
        style.note(ax, "fit window", color="0.85", marker="s", markersize=7)
    if not snapshots.complete.all():
        style.note(ax, f"counted only to $k$ = {snapshots.max_k.max()}")
    scales.powers_of_ten(ax)
    colour.explain(ax)
    style.finish(
        ax,
        along.scale(ax),
        "Cliques of size $k$",
        style.literal(names[0]) + " (closed)" * bool(_is_closed(envelope).any()),
    )


def _estimated_growth(ax: Axes, rows: DataFrame, look: dict[str, Any]) -> None:
    reached = ~rows.exact | ~rows.exact.shift(-1, fill_value=True)
    ax.plot(rows.x, rows.log10_count.where(reached), ":", **look)
    guesses = rows[~rows.exact]
    ax.plot(guesses.x, guesses.log10_count, "o", markersize=2, mfc="white", mew=0.4, **look)
    ax.vlines(guesses.x, *_interval(guesses), **look)


def _interval(rows: DataFrame) -> list[Any]:
    """The logarithms of estimates' limits. A size that was seen has at least one clique."""
    return [np.log10(rows[end].astype(float).clip(lower=1)) for end in ("count_low", "count_high")]


def exponents(
    ax: Axes, names: Sequence[str], slopes: DataFrame, fitted: DataFrame, *, models: Models = None
) -> None:
    """Each size's exponent, with its range over fit windows."""
    several = len(names) > 1
    for place, (label, pen, rows) in enumerate(_each_network(ax, names, slopes, "k")):
        # Side by side, so that each range can be matched to its network.
        shift = 0.7 * (place - (len(names) - 1) / 2) / len(names)
        doubts: dict[str, ArrayLike] = {
            _TENTATIVE: rows.tentative,
            "inexact": ~rows.exact,
            "closed": _is_closed(rows),
        }
        label += (" (closed)" if several else " (closed: no law in $N$)") * bool(rows.closed.any())
        marks.points(ax, rows.k + shift, rows.exponent, pen, label, doubts, joined=False)
        if several:
            rows = rows[~_is_closed(rows) & rows.exact]
        rows = rows if rows.tentative.all() else rows[~rows.tentative]
        marks.bars(
            ax, rows.k + shift, rows.exponent_low, rows.exponent_high, pen, "range over fit windows"
        )
    fitted = _chosen(names, fitted, models)
    fitted = fitted[fitted.k <= slopes.k.max()]
    shown = fitted.k.map(slopes.groupby("k").exponent.first())
    _fitted_data(ax, fitted, ~np.isclose(fitted.observed, shown) & fitted.observed.notna())
    # An exponent that few realizations have is that of the luckiest, and a tentative one is noise.
    steady = ~fitted.tentative | fitted.groupby("model").tentative.transform("all")
    fitted = fitted[steady & (fitted.realizations > fitted.fresh / 2)]
    _models(ax, fitted, "k")
    _frame_the_reliable(ax, slopes, fitted)
    scales.whole(ax.xaxis)
    style.finish(ax, "Clique size $k$", "Scaling exponent")


def _is_closed(rows: DataFrame) -> NDArray[np.bool_]:
    return rows.closed.to_numpy(bool, na_value=False)


def _frame_the_reliable(ax: Axes, slopes: DataFrame, fitted: DataFrame) -> None:
    """Set the axes by the exponents that can be trusted, as one from two points can be anything."""
    firm = slopes[~slopes.tentative]
    lawful = firm[~_is_closed(firm) & firm.exact]
    if (firm := lawful if len(lawful) else firm).empty:
        return
    last = max(firm.k.max() + 2, _FEWEST_SIZES)
    ends = firm.exponent, firm.exponent_low, firm.exponent_high, fitted["mean"][fitted.k <= last]
    values = np.concatenate([end.to_numpy(float, na_value=np.nan) for end in ends])
    low, high = np.nanmin(values), np.nanmax(values)
    margin = 0.15 * max(high - low, 1)
    low, high = max(low - margin, ax.get_ylim()[0]), min(high + margin, ax.get_ylim()[1])
    ax.set(ylim=(low, high), xlim=(1.5, min(last, slopes.k.max()) + 0.5))
    if (~slopes.exponent.between(low, high) | (slopes.k > last)).any():
        style.note(ax, "some of those are off the axes")


def sizes(
    ax: Axes, names: Sequence[str], counts: DataFrame, fitted: DataFrame, *, models: Models = None
) -> None:
    """The counts of the last snapshot."""
    for label, pen, rows in _each_network(ax, names, counts, "k"):
        label += f", $N$ = {rows.nodes.iloc[0]:,}"
        marks.points(ax, rows.k, rows.log10_count, pen, label, {_INEXACT: ~rows.exact})
        low, high = _interval(rows)
        marks.bars(ax, rows.k, low, high, pen, "95% interval")
    fitted = _chosen(names, fitted, models)
    smaller = fitted.max_nodes != counts.nodes.iloc[0]
    _fitted_data(ax, fitted, smaller)
    # A range that reaches down to no clique at all is drawn down to one.
    _models(ax, fitted.dropna(subset="high").fillna({"low": 0}), "k", "median", smaller.any())
    scales.whole(ax.xaxis)
    scales.powers_of_ten(ax)
    style.finish(ax, "Clique size $k$", "Cliques")


def mean_size(
    ax: Axes,
    names: Sequence[str],
    snapshots: DataFrame,
    fitted: DataFrame,
    *,
    models: Models = None,
    x: str = "nodes",
) -> None:
    """The mean clique size at each snapshot."""
    along = scales.Along(x, snapshots)
    for label, pen, rows in _each_network(ax, names, snapshots, "snapshot"):
        marks.points(ax, along.of(rows), rows.mean_clique_size, pen, label, {_INEXACT: ~rows.exact})
    if x == "nodes":  # Models share nothing else with the network.
        _models(ax, _chosen(names, fitted, models), "nodes")
    style.finish(ax, along.scale(ax), "Mean clique size")


def _chosen(names: Sequence[str], fitted: DataFrame, models: Models) -> DataFrame:
    """The fitted models to show, best first. Several networks leave no room for any."""
    if len(names) > 1 and models:
        raise ParameterError("models are drawn beside one network, and several were named")
    return choices.of_models(
        fitted.sort_values(["rank", "model"]), models if len(names) == 1 else []
    )


def _models(
    ax: Axes, fitted: DataFrame, x: str, middle: str = "mean", sized: object = False
) -> None:
    for label, pen, rows in marks.each_model(fitted, x):
        if sized:
            label += f", $N$ = {rows.max_nodes.iloc[0]:,}"
        if rows.is_bound.any():
            label += "*"
            style.note(ax, "* without its densest runs")
        marks.curve(ax, rows[x], rows[middle], pen, label)
        # Compared models have no rank, and their ranges hold another share than fitted ones'.
        spread = marks.band if rows["rank"].notna().all() else marks.bars
        spread(ax, rows[x], rows.low, rows.high, pen, marks.spread(rows))


def _fitted_data(ax: Axes, fitted: DataFrame, differs: ArrayLike) -> None:
    """Add the data as a fit saw it, where that was on other snapshots than the figure's."""
    others = fitted[fitted.model.isin(fitted.model[np.asarray(differs, bool)])]
    for position, (_, rows) in enumerate(others.groupby("max_nodes")):
        rows = rows.dropna(subset="observed").drop_duplicates("k").sort_values("k")
        pen = style.pen(position + 5)._replace(color=style.GREY)
        label = f"as fitted, to $N$ = {int(rows.max_nodes.iloc[0]):,}"
        marks.points(
            ax, rows.k, rows.observed, pen, label, {_TENTATIVE: rows.observed_tentative}, False
        )


def _each_network(
    ax: Axes, names: Sequence[str], table: DataFrame, order: str
) -> Iterator[tuple[str, style.Pen, DataFrame]]:
    """Yield each network's label, pen and rows, and note where its counting stopped."""
    for label, pen, rows in marks.each_network(names, table, order):
        yield label, pen, rows
        if rows.max_k.notna().any():
            style.note(ax, f"counted only to $k$ = {rows.max_k.max()}")
