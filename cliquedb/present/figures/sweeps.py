"""Paints a measure of a model over a grid of its parameters."""

from collections.abc import Sequence

from matplotlib.axes import Axes
from pandas import DataFrame

from cliquedb.errors import ParameterError
from cliquedb.present.figures import choices, marks, scales, style, words


def sweep(ax: Axes, names: Sequence[str], points: DataFrame, *, measure: str | None = None) -> None:
    """The mean and range of the replicates, beside theory where there is one."""
    measure, points = choices.one(points.sort_values("measure_order"), "measure", measure)
    if points["mean"].isna().all():
        raise ParameterError(f"the sweep {names[0]} has no value of {measure} at any point")
    model = words.model(points.model.iloc[0])
    curves = points.sort_values("point").fillna({"series": ""}).groupby("series", sort=False)
    for position, (series, rows) in enumerate(curves):
        rows, pen = rows.sort_values("x"), style.pen(position + 1)
        label = style.literal(series) if series else "mean of replicates"
        doubts = {"estimated": ~rows.exact}
        marks.points(ax, rows.x, rows["mean"], pen, label, doubts, joined=rows.theory.isna().all())
        marks.band(ax, rows.x, rows.low, rows.high, pen, marks.spread(rows))
        if rows.theory.notna().any():
            ax.plot(rows.x, rows.theory, color="black", linewidth=0.8, gid="theory")
            style.note(ax, "theory", color="black", linestyle="-", linewidth=0.8)
    if len(costly := points.x[points.left_out > 0]):
        marks.along_top(ax, costly, "left out as too costly")
    steps = points.x.drop_duplicates().sort_values().diff().dropna()
    if len(steps) > 1 and steps.max() > 3 * steps.min():
        scales.logarithmic_if_wide(ax, "x", points.x, 30)
    scales.logarithmic_if_wide(ax, "y", points["mean"], 1000)
    sizes = points.nodes.unique()
    title = model + (f", $N$ = {sizes[0]:,}" if len(sizes) == 1 else "")
    style.finish(ax, words.parameter(points.parameter.iloc[0]), words.measure(measure), title)
