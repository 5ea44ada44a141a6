"""Paints the members of the largest cliques."""

from collections.abc import Sequence
from itertools import combinations
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from pandas import DataFrame

from cliquedb.present.figures import style
from cliquedb.present.numbers import plural

_MOST_NODES = 60
_LONGEST_LABEL = 14


def largest(ax: Axes, names: Sequence[str], summary: DataFrame, cliques: DataFrame) -> None:
    """A ring of members. Each node and edge has the colour of the first clique that holds it."""
    places: dict[str, int] = {}
    drawn: list[tuple[str, int, list[int]]] = []
    for born, members in zip(cliques.born, cliques.members, strict=True):
        if drawn and len(places.keys() | members) > _MOST_NODES:
            break
        for member in members[:_MOST_NODES]:
            places.setdefault(member, len(places))
        drawn.append((born, len(members), [places[member] for member in members[:_MOST_NODES]]))
    angles = np.pi / 2 - 2 * np.pi * np.arange(len(places)) / len(places)
    points = np.column_stack([np.cos(angles), np.sin(angles)])

    linked: set[tuple[int, int]] = set()
    seen = 0
    for at, (born, size, own) in enumerate(drawn):
        pen, edges = style.pen(at + 1), set(combinations(sorted(own), 2)) - linked
        lines = [points[list(edge)] for edge in sorted(edges)]
        width = min(1.0, 8 / len(own))
        ax.add_collection(LineCollection(lines, colors=pen.color, linewidths=width, zorder=1))
        label = f"{plural(size, 'node')}{born and f', born {born}'}"
        new = points[[place for place in own if place >= seen]]
        look: dict[str, Any] = {"color": pen.color, "marker": pen.marker, "linestyle": "none"}
        ax.plot(*new.T, **look)
        ax.plot([], [], label=label, **look)
        linked, seen = linked | edges, max(seen, max(own) + 1)
    if drawn[0][1] > _MOST_NODES:
        style.note(ax, f"only the first {_MOST_NODES} members are drawn")

    for name, angle, (x, y) in zip(places, np.degrees(angles), points, strict=True):
        left = x < 0
        ax.text(
            1.08 * x,
            1.08 * y,
            style.literal(
                name if len(name) <= _LONGEST_LABEL else f"{name[: _LONGEST_LABEL - 1]}…"
            ),
            rotation=angle + 180 * left,
            rotation_mode="anchor",
            ha="right" if left else "left",
            va="center",
            fontsize="x-small",
        )
    reach = 1.15 + 0.07 * min(max(map(len, places)), _LONGEST_LABEL)
    ax.set(xlim=(-reach, reach), ylim=(-reach, reach), xticks=[], yticks=[], aspect="equal")
    ax.spines[:].set_visible(False)
    style.finish(ax, "", "", style.literal(names[0]))
