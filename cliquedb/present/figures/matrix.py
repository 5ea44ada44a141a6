"""Paints an adjacency matrix."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LogNorm
from matplotlib.ticker import MaxNLocator
from pandas import DataFrame

from cliquedb.present.figures import scales, style


def adjacency(
    ax: Axes, names: Sequence[str], summary: DataFrame, blocks: DataFrame, *, directed: bool = False
) -> None:
    """Each entry, or for a large network the density of each block."""
    blocks = blocks[blocks.directed == bool(directed)]
    nodes, side = int(summary.nodes.iloc[0]), int(blocks.side.iloc[0])
    across = -(-nodes // side)
    image = np.full((across, across), np.nan)
    image[blocks.block_row, blocks.block_column] = blocks.density
    # The palest shade must still differ from an empty block, which is white.
    shades = style.shades("Blues", 256, 0.3, 1)
    sparsest = min(blocks.density.min(), blocks.density.max() / 2)
    end = across * side - 0.5
    drawn = ax.imshow(
        image,
        cmap=shades,
        norm=LogNorm(sparsest, blocks.density.max()),
        extent=(-0.5, end, end, -0.5),
        interpolation="none",
    )
    ax.set(xlim=(-0.5, nodes - 0.5), ylim=(nodes - 0.5, -0.5))
    ax.spines[:].set_visible(True)
    for axis in (ax.xaxis, ax.yaxis):
        axis.set_major_locator(MaxNLocator(4, integer=True, steps=[1, 2, 5, 10]))
        axis.set_major_formatter("{x:,.0f}")
    if side > 1:
        bar = style.colorbar(ax, drawn, f"Density of {side:,}$\\times${side:,} blocks")
        scales.label_logarithms(bar.ax.yaxis)
    order = "" if summary.kind.iloc[0] == "static" else ", by arrival"
    x, y = ("Target", "Source") if directed else ("Node", "Node")
    style.finish(ax, x + order, y + order, style.literal(names[0]))
