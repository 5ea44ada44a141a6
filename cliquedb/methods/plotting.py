"""Draws a network's results."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cliquedb.methods.base import StoredNetwork

if TYPE_CHECKING:
    from matplotlib.axes import Axes


class NetworkFigures(StoredNetwork):
    """The methods that draw a network's results."""

    def plot(self, figure: str, ax: Axes | None = None, **options: object) -> Axes:
        """Draw a figure of this network. Clique counts are computed if it needs them.

        Parameters
        ----------
        figure : str
            Such as ``"clique-growth"`` or ``"exponents"``. `cliquedb plot --help` lists them.
        ax : matplotlib.axes.Axes, optional
            Where to draw, in your own style. By default, a new pyplot figure of column width.
        **options
            The figure's own options, such as ``model="lpam"``.

        Returns
        -------
        matplotlib.axes.Axes
            Save it with ``ax.figure.savefig(path)``.
        """
        from cliquedb.present import figures

        figures.count_if_needed(self.store, figure, [self.name])
        return figures.draw(self.store, figure, [self.name], ax, **options)
