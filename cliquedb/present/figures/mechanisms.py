"""Paints how a network's links formed."""

from collections.abc import Sequence

from matplotlib.axes import Axes
from pandas import DataFrame

from cliquedb.present.figures import choices, marks, scales, style
from cliquedb.present.figures.choices import Models

_NO_PREFERENCE = "no preference"
_FEW_NODES = 20
_RATIO = "Attachment ratio"


def attachment(
    ax: Axes, names: Sequence[str], totals: DataFrame, compared: DataFrame, *, models: Models = None
) -> None:
    """Each network's overall ratio, beside those of the models that it was compared with."""
    compared = choices.of_models(compared.sort_values("model_order"), models)
    rows = marks.Rows(names, list(dict.fromkeys(compared.model)), observed=True)
    seen = rows.places(totals)
    marks.points(ax, totals.attachment_ratio, seen, style.pen(0), "observed", joined=False)
    ax.plot(
        totals.interval_attachment_ratio, seen, "k+", markersize=6, label="mean of its intervals"
    )
    for label, pen, cells in marks.each_model(compared, "network"):
        places = rows.places(cells)
        marks.points(
            ax, cells["mean"], places, pen, rows.key(label), rows.doubts(cells), joined=False
        )
        marks.bars(ax, places, cells.low, cells.high, pen, marks.spread(compared), sideways=True)
    ax.axvline(1, color=style.GREY, linestyle=":", linewidth=0.8, label=_NO_PREFERENCE)
    rows.label(ax, compared)
    style.finish(ax, _RATIO, "", rows.title)


def attachment_growth(
    ax: Axes, names: Sequence[str], intervals: DataFrame, *, x: str = "nodes"
) -> None:
    """The ratio of the nodes that arrived in each interval."""
    along = scales.Along(x, intervals)
    for label, pen, rows in marks.each_network(names, intervals, "snapshot"):
        few = {f"under {_FEW_NODES} nodes": rows.attachment_nodes < _FEW_NODES}
        marks.points(ax, along.of(rows), rows.attachment_ratio, pen, label, few)
    ax.axhline(1, color=style.GREY, linestyle=":", linewidth=0.8, label=_NO_PREFERENCE)
    style.finish(ax, along.scale(ax), _RATIO)


def link_distance(
    ax: Axes,
    names: Sequence[str],
    intervals: DataFrame,
    compared: DataFrame,
    *,
    models: Models = None,
    x: str = "nodes",
) -> None:
    """How far apart nodes were just before they linked, and how far random pairs were."""
    rows, along = intervals.sort_values("snapshot"), scales.Along(x, intervals)
    linked, null = style.pen(0), style.Pen(style.GREY, "", "--")
    marks.points(
        ax, along.of(rows), rows.link_distance, linked, "links", {"estimated": ~rows.exact}
    )
    marks.curve(ax, along.of(rows), rows.random_distance, null._replace(marker="."), "random pairs")
    for pen, kind in ((linked, "link"), (null, "random")):
        low, high = rows[f"{kind}_distance_low"], rows[f"{kind}_distance_high"]
        marks.band(ax, along.of(rows), low, high, pen, "95% interval")
    compared = choices.of_models(compared.sort_values("model_order"), models)
    for label, pen, cells in marks.each_model(compared, "network"):
        mean, label = cells["mean"].iloc[0], f"{label}, overall"
        ax.axhline(mean, color=pen.color, linestyle=pen.dash, linewidth=0.8, label=label)
    style.finish(ax, along.scale(ax), "Mean distance before linking", style.literal(names[0]))


def link_histogram(ax: Axes, names: Sequence[str], bins: DataFrame) -> None:
    """The share of links, and of random pairs, at each distance."""
    for shift, shares, color, label in (
        (-0.2, bins.share, style.pen(1).color, "links" + " (estimated)" * (not bins.exact.all())),
        (0.2, bins.random_share, "0.7", "random pairs (estimated)"),
    ):
        ax.bar(bins.distance + shift, shares, 0.4, color=color)
        style.note(ax, label, color=color, marker="s", markersize=6)
    scales.whole(ax.xaxis)
    style.finish(ax, "Distance before linking", "Share of pairs", style.literal(names[0]))
