"""Figures of the stored results. They draw what the views hold, and compute no statistic.

Importing this package is quick: matplotlib and DuckDB wait until something is drawn.
"""

from cliquedb.present.figures.catalogue import FIGURES
from cliquedb.present.figures.drawing import (
    FORMATS,
    count_if_needed,
    draw,
    for_web,
    left_out,
    render,
    save,
)
from cliquedb.present.figures.figure import Figure

__all__ = [
    "FIGURES",
    "FORMATS",
    "Figure",
    "count_if_needed",
    "draw",
    "for_web",
    "left_out",
    "render",
    "save",
]
