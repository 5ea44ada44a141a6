"""Reads a figure's rows, lets go of the database, and paints them on axes or into a file."""

from __future__ import annotations

import inspect
import io
import pkgutil
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from cliquedb.errors import ParameterError
from cliquedb.present.figures.catalogue import ANALYZE, FIGURES
from cliquedb.present.figures.figure import Figure

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from pandas import DataFrame

    from cliquedb.store.connection import Connection, Store
    from cliquedb.store.files import PathLike

FORMATS = ("png", "svg", "pdf")
MOST_PANELS = 50
_WEB_DPI = 220

# Without a date, the same results give the same bytes.
_UNDATED = {"png": {}, "svg": {"Date": None}, "pdf": {"CreationDate": None}}


def draw(
    store: Store,
    figure: str | Figure,
    names: Sequence[str],
    ax: Axes | None = None,
    **options: object,
) -> Axes:
    """Draw a figure of stored results.

    Parameters
    ----------
    store : Store
    figure : str or Figure
        One of `FIGURES`.
    names : sequence of str
        The networks, or the sweep. With none, every network that has the results.
    ax : matplotlib.axes.Axes, optional
        Where to draw, in your own style. By default, a new pyplot figure of column width.
    **options
        The figure's own options.

    Raises
    ------
    ParameterError
        If the results are missing. It names the command that computes them.
    """
    panels = _prepare(store, figure := find(figure), names, options)
    if ax is not None:
        if len(panels) > 1:
            raise ParameterError(
                f"the {figure.name} figure has a panel for each network, so it takes ax with one"
            )
        panels[0](ax)
        return ax
    from matplotlib import pyplot

    from cliquedb.present.figures import style

    page = pyplot.figure()
    try:
        return style.fill(page, panels, figure.by_size)
    except BaseException:
        pyplot.close(page)
        raise


def render(
    store: Store, figure: str | Figure, names: Sequence[str], format: str, **options: object
) -> bytes:
    """Return a figure as a file's bytes, in one of `FORMATS`. It needs no display."""
    if format not in FORMATS:
        raise ParameterError(f"a figure's format is one of {', '.join(FORMATS)}; got {format!r}")
    panels = _prepare(store, figure := find(figure), names, options)
    import matplotlib.figure

    from cliquedb.present.figures import style

    file = io.BytesIO()
    with style.for_files():
        page = matplotlib.figure.Figure()
        style.fill(page, panels, figure.by_size)
        page.savefig(file, format=format, metadata=_UNDATED[format])
    return file.getvalue()


def for_web(store: Store, figure: Figure, names: Sequence[str], among: Sequence[str]) -> bytes:
    """Return a figure as a PNG of few colours, whose size does not grow with its points.

    Networks take their pens from their places `among` these, so that several figures agree.
    """
    panels = _prepare(store, figure, names, {}, among)
    import matplotlib.figure
    from matplotlib.backends.backend_agg import FigureCanvasAgg
    from PIL import Image

    from cliquedb.present.figures import style

    with style.for_files():
        canvas: Any = FigureCanvasAgg(page := matplotlib.figure.Figure(dpi=_WEB_DPI))
        style.fill(page, panels, figure.by_size)
        canvas.draw()
    image = Image.frombytes("RGBA", canvas.get_width_height(), canvas.buffer_rgba()).convert("RGB")
    image.quantize(method=Image.Quantize.MAXCOVERAGE).save(file := io.BytesIO(), "png")
    return file.getvalue()


def save(
    store: Store,
    figure: str | Figure,
    names: Sequence[str],
    path: PathLike,
    overwrite: bool = False,
    **options: object,
) -> None:
    """Write a figure in the format that `path` ends in, counting cliques first if need be."""
    from cliquedb.store.files import replacing

    if (suffix := Path(path).suffix.lower()[1:]) not in FORMATS:
        raise ParameterError(
            f"cannot tell a format from the name {Path(path).name}. End it in .png, .svg or .pdf."
        )
    with replacing(store, path, overwrite) as draft:
        count_if_needed(store, figure, names)
        draft.write_bytes(render(store, figure, names, suffix, **options))


def count_if_needed(store: Store, figure: str | Figure, names: Sequence[str]) -> None:
    """Count the cliques of those networks that lack them, if the figure needs nothing more."""
    from cliquedb.studies.analyze import ensure_analyzed

    if (figure := find(figure)).step == ANALYZE:
        with store.reading() as connection:
            _check_names(connection, figure, names)
        for name in names:
            ensure_analyzed(store, name)


def left_out(store: Store, figure: str) -> list[str]:
    """Return the networks that a figure of them all leaves out."""
    from cliquedb.store import networks

    with store.reading() as connection:
        return find(figure).lacking(connection, networks.names(connection))


def find(figure: str | Figure) -> Figure:
    """Return the figure of that name, or say which there are."""
    if isinstance(figure, Figure):
        return figure
    if found := FIGURES.get(str(figure).lower().replace("_", "-")):
        return found
    raise ParameterError(f"no figure is named {figure!r}. Choose from {', '.join(FIGURES)}.")


def _prepare(
    store: Store,
    figure: Figure,
    names: Sequence[str],
    options: dict[str, object],
    among: Sequence[str] = (),
) -> list[Callable[[Axes], None]]:
    """Read all that the figure needs in one transaction, and return what paints each panel."""
    from cliquedb.analysis.counting import size_limit
    from cliquedb.store import figures

    names = [names] if isinstance(names, str) else list(dict.fromkeys(names))
    _check_options(figure, options)
    options = dict(options)
    most = size_limit(options.pop("max_k", None), 2)
    with store.reading() as connection:
        names = names or _all_that_have(connection, figure)
        _check_names(connection, figure, names)
        for name in figure.lacking(connection, names):
            raise ParameterError(figure.explain(connection, name))
        tables = figures.read(connection, figure.name, figure.subject, names)
    if figure.by_size:
        tables = {key: _up_to(most, table) for key, table in tables.items()}
    order = {name: at for at, name in enumerate(among or names)}
    tables = {key: rows.assign(pen=rows[figure.subject].map(order)) for key, rows in tables.items()}
    panels = []
    for own in [names] if figure.several else [[name] for name in names]:
        held = {key: rows[rows[figure.subject].isin(own)] for key, rows in tables.items()}
        if next(iter(held.values())).empty:
            raise ParameterError(f"{own[0]} has nothing to show up to --max-k {most}")
        if figure.finder:
            held |= pkgutil.resolve_name(f"cliquedb.studies.{figure.finder}")(store, *own)
        panels.append(partial(figure.paint, names=own, **held, **options))
    return list(panels)


def _up_to(most: int | None, rows: DataFrame) -> DataFrame:
    """Leave out larger sizes, and note the largest that is left, which panels take colours from."""
    if "k" not in rows:
        return rows
    rows = rows if most is None else rows[rows.k <= most]
    return rows.assign(largest_k=rows.k.max())


def _all_that_have(connection: Connection, figure: Figure) -> list[str]:
    from cliquedb.store import networks

    stored = networks.names(connection) if figure.subject == "network" else []
    if not stored:
        raise ParameterError(f"name a {figure.subject} for the {figure.name} figure")
    lacking = figure.lacking(connection, stored)
    return [name for name in stored if name not in lacking] or stored


def _check_options(figure: Figure, options: dict[str, object]) -> None:
    parameters = inspect.signature(figure.paint).parameters.values()
    known = [each.name for each in parameters if each.kind is each.KEYWORD_ONLY]
    known += ["max_k"] * figure.by_size
    if unknown := [name for name in options if name not in known]:
        takes = f"It takes {', '.join(known)}." if known else "It takes none."
        raise ParameterError(f"the {figure.name} figure has no option {unknown[0]!r}. {takes}")


def _check_names(connection: Connection, figure: Figure, names: Sequence[str]) -> None:
    from cliquedb.store import networks, sweeps

    if len(names) > 1 and figure.subject == "sweep":
        raise ParameterError(f"the sweep figure shows one sweep, and {len(names)} were named")
    if len(names) > MOST_PANELS and not figure.several:
        raise ParameterError(
            f"the {figure.name} figure has at most {MOST_PANELS} panels, not {len(names)}. "
            "Name some of the networks."
        )
    for name in names:
        if figure.subject == "sweep":
            sweeps.run_of(connection, name)
        elif networks.get(connection, name).kind == "static" and figure.growing:
            raise ParameterError(f"{name} has no times, and the {figure.name} figure shows growth")
