"""Paints the distributions of a described snapshot."""

from collections.abc import Iterator, Sequence
from typing import Any

from matplotlib.axes import Axes
from pandas import DataFrame, Series

from cliquedb.errors import ParameterError
from cliquedb.present.figures import marks, scales, style
from cliquedb.present.figures.figure import command_for

_WIDE = 20


def degrees(
    ax: Axes,
    names: Sequence[str],
    bins: DataFrame,
    *,
    cumulative: bool = False,
    directed: bool | None = None,
    nodes: int | None = None,
) -> None:
    """P(k), with the power law that was fitted to its tail."""
    tail = "_at_least" if cumulative else ""
    bins = _snapshots(names, bins, directed, nodes)
    bins = bins[~bins.directed | (bins.direction != "all")]
    for label, pen, rows in _series(names, bins, "direction", "degree"):
        # The law goes on below one node, where it would only stretch the axis.
        law = rows[rows[f"law{tail}"] >= 0.5 / rows.nodes]
        slope = f", exponent {law.exponent.iloc[0]:.2f}" if len(law) > 1 else ""
        label += slope * (len(names) > 1)
        marks.points(ax, rows.degree, rows[f"share{tail}"], pen, label, joined=False)
        if slope:
            label = f"power law{slope}" if len(names) == 1 else ""
            color = pen.color if len(names) > 1 or bins.directed.any() else style.pen(2).color
            ax.plot(law.degree, law[f"law{tail}"], "--", color=color, label=label, zorder=4)
            if len(names) > 1:
                style.note(ax, "power law", linestyle="--")
    _scale(ax, bins.degree, bins[f"share{tail}"])
    shown = "Share of nodes with degree $\\geq k$" if cumulative else "Share of nodes $P(k)$"
    style.finish(ax, "Degree $k$", shown)


def clustering(
    ax: Axes, names: Sequence[str], bins: DataFrame, *, nodes: int | None = None
) -> None:
    """C(k), with its exponent in the legend."""
    bins = _snapshots(names, bins, None, nodes)
    for label, pen, rows in marks.each_network(names, bins, "degree"):
        label += f", $N$ = {rows.nodes.iloc[0]:,}"
        if rows.clustering_exponent.notna().all():
            label += f", slope ${rows.clustering_exponent.iloc[0]:.2f}$"
        marks.points(ax, rows.degree, rows.clustering, pen, label, joined=False)
    _scale(ax, bins.degree, bins.clustering)
    style.finish(ax, "Degree $k$", "Mean clustering $C(k)$")


def components(
    ax: Axes,
    names: Sequence[str],
    bins: DataFrame,
    *,
    directed: bool | None = None,
    nodes: int | None = None,
) -> None:
    """How many components there are of each size."""
    bins = _snapshots(names, bins, directed, nodes)
    for label, pen, rows in _series(names, bins, "kind", "size"):
        marks.points(ax, rows["size"], rows["count"], pen, label, joined=False)
    scales.whole(ax.yaxis)
    _scale(ax, bins["size"], bins["count"])
    style.finish(ax, "Component size $s$", "Components")


def distances(
    ax: Axes,
    names: Sequence[str],
    bins: DataFrame,
    *,
    directed: bool | None = None,
    nodes: int | None = None,
) -> None:
    """The share of connected pairs at each distance."""
    bins = _snapshots(names, bins, directed, nodes)
    for label, pen, rows in marks.each_network(names, bins, "distance"):
        label += f", $N$ = {rows.nodes.iloc[0]:,}" + ", directed" * bool(rows.directed.any())
        doubts = {"estimated": ~rows.exact}
        marks.points(ax, rows.distance, rows.share, pen, label, doubts, joined=len(names) > 1)
        marks.bars(ax, rows.distance, rows.share_low, rows.share_high, pen, "95% interval")
    if len(names) == 1:
        ax.bar(bins.distance, bins.share, color="0.82")
        about = "" if bins.exact.all() else "$\\approx$ "
        lines = {"mean": bins.mean_distance, "90% within": bins.effective_diameter}
        for position, (meaning, values) in enumerate(lines.items(), 1):
            pen, label = style.pen(position), f"{meaning} {about}{values.iloc[0]:.2f}"
            ax.axvline(values.iloc[0], color=pen.color, linestyle=pen.dash, label=label)
    scales.whole(ax.xaxis)
    ax.set_ylim(bottom=-0.02 * bins.share.max())
    style.finish(ax, "Distance $h$", "Share of connected pairs")


def _scale(ax: Axes, x: Series[Any], y: Series[Any]) -> None:
    """Use logarithms for heavy tails, and plain axes from zero for all else."""
    scales.whole(ax.xaxis)
    scales.logarithmic_if_wide(ax, "x", x, _WIDE)
    scales.logarithmic_if_wide(ax, "y", y, _WIDE)
    if ax.get_yscale() == "linear":
        top = max(y) or 1
        ax.set_ylim(-0.04 * top, 1.08 * top)


def _series(
    names: Sequence[str], bins: DataFrame, kind: str, order: str
) -> Iterator[tuple[str, style.Pen, DataFrame]]:
    """Yield a label, a pen and rows for each network, and each of its kinds if it is directed."""
    position = 0
    for name, own, held in marks.each_network(names, bins, order):
        for which, rows in held.groupby(kind):
            label = f"{name}, $N$ = {rows.nodes.iloc[0]:,}"
            pen = style.pen(position) if bins.directed.any() else own
            yield label + f", {which}" * bool(rows.directed.any()), pen, rows
            position += 1


def _snapshots(
    names: Sequence[str], bins: DataFrame, directed: bool | None, nodes: int | None
) -> DataFrame:
    """Keep one described snapshot of each network: by default the largest, undirected if it can."""
    if directed is not None:
        bins = bins[bins.directed == bool(directed)]
    if nodes is not None:
        bins = bins[bins.nodes == nodes]
    for name in set(names) - set(bins.network):
        flags = " --directed" * bool(directed) + f" --at-nodes {nodes}" * (nodes is not None)
        command = command_for(f"cliquedb describe NAME{flags}", name)
        raise ParameterError(f"{name} has no such described snapshot. Run `{command}` first.")
    keys = ["network", "nodes", "directed", "edges", "time_exact"]
    ranked = bins[keys].sort_values(keys, ascending=[True, False, True, False, False])
    return bins.merge(ranked.drop_duplicates("network"))
