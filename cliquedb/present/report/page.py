"""Lays out the report: findings, figures, tables, and what is needed to repeat them."""

import base64
import json
import platform
import shlex
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from typing import Any

from cliquedb import _core, catalogue, progress, sources
from cliquedb.errors import ParameterError
from cliquedb.present import (
    comparing,
    describing,
    figures,
    fitting,
    html,
    kronecker,
    mechanisms,
    scaling,
    studying,
    windows,
)
from cliquedb.present.document import Document
from cliquedb.present.loading import size_and_span
from cliquedb.present.report import findings
from cliquedb.store import networks, studies
from cliquedb.store.connection import Connection, Store
from cliquedb.store.figures import dull
from cliquedb.store.report import Results, read
from cliquedb.studies.kronecker import Initiator

MOST_NETWORKS = 50

_MAIN = ("exponents", "clique-sizes", "clique-growth", "excess", "window-cliques")
_COMPARISON_WIDTH = 100
_FILES = ("node_times", "node_attributes")
_LIBRARIES = ("duckdb", "numpy", "igraph", "matplotlib")


@dataclass(frozen=True)
class Picture:
    """A figure, and its PNG in base 64 or else why it could not be drawn."""

    figure: figures.Figure
    names: Sequence[str]
    data: str = ""
    problem: str = ""

    @property
    def has_panels(self) -> bool:
        return len(self.names) > 1 and not self.figure.several


def render(store: Store, names: Sequence[str], failed: Sequence[str] = ()) -> str:
    """Return the page for some networks, or with no names for all."""
    with store.reading() as connection:
        names = list(dict.fromkeys(names)) or networks.names(connection)
        if not names:
            raise ParameterError("no network is stored yet. Start with `cliquedb analyze FILE`.")
        if len(names) > MOST_NETWORKS:
            raise ParameterError(
                f"a report holds at most {MOST_NETWORKS} networks, not {len(names)}. Name some."
            )
        results = [read(store, name) for name in names]
        table = studies.summary(connection, names).records()
        wanted = list(_chosen(connection, names))
    pictures = []
    with progress.task("Drawing the figures") as report:
        for figure, subjects in wanted:
            pictures.append(_picture(store, figure, subjects, names))
            report(len(pictures), len(wanted))
    return html.render(
        "report.html",
        title=", ".join(names) if len(names) <= 3 else f"{len(names)} networks",
        table=studying.summary(
            table, {Path(each).name: "it could not be loaded." for each in failed}
        ),
        networks=[_section(store, found) for found in results],
        main=[picture for picture in pictures if picture.figure.name in _MAIN],
        further=[picture for picture in pictures if picture.figure.name not in _MAIN],
        kinds={run["kind"] for found in results for run in found.runs}
        | {"analyze" for found in results if found.scaling},
        credits={name: text for found in results for name, text in _credit(found)},
        version=_core.__version__,
        software=[f"Python {platform.python_version()}"]
        + [f"{library} {version(library)}" for library in _LIBRARIES],
    )


def _chosen(
    connection: Connection, names: Sequence[str]
) -> Iterator[tuple[figures.Figure, list[str]]]:
    """Yield each figure that has something to show, with its networks, the main ones first."""
    for figure in (figures.FIGURES[name] for name in dict.fromkeys([*_MAIN, *figures.FIGURES])):
        if figure.subject == "network" and (
            len(names) == 1 or figure.several or figure.name in _MAIN
        ):
            absent = {*figure.lacking(connection, names), *dull(connection, figure.name)}
            if having := [name for name in names if name not in absent]:
                yield figure, having


def _picture(
    store: Store, figure: figures.Figure, names: Sequence[str], among: Sequence[str]
) -> Picture:
    try:
        png = figures.for_web(store, figure, names, among)
    except ParameterError as error:
        return Picture(figure, names, problem=str(error))
    return Picture(figure, names, base64.b64encode(png).decode())


def _section(store: Store, found: Results) -> dict[str, Any]:
    name = found.record.name
    return {
        "record": found.record,
        "size": size_and_span(found.record),
        "findings": findings.sentences(found),
        "lacking": {
            what: _command(store, step, name) for step, what in findings.lacking(found).items()
        },
        "tables": list(_tables(found)),
        "runs": [run | {"settings": _settings(run["parameters"])} for run in found.runs],
    }


def _command(store: Store, step: str, name: str) -> str:
    own_file = store.path is not None and store.label != "cliquedb.duckdb"
    options = ["--db", store.label] if own_file else []
    words = [*options, "--", name] if name.startswith("-") else [name, *options]
    return shlex.join(["cliquedb", step, *words])


def _tables(found: Results) -> Iterator[tuple[str, Document]]:
    if found.scaling:
        yield "Clique counts and exponents", scaling.details(found.scaling)
    for course in found.courses:
        yield f"Windows of {course.windows[0]['width']}", windows.details(course)
    for each, sums in found.shuffled:
        yield (
            "Windows beside shuffled times",
            windows.beside_shuffling(found.record.name, each, sums),
        )
    if found.mechanisms:
        yield "How links form", mechanisms.details(found.mechanisms)
    for fit in found.fits:
        yield "Fitted models", fitting.summary(fit.__getitem__)
    for row in found.kronecker:
        yield "Kronecker model", kronecker.summary(Initiator(**row))
    for views in found.descriptions:
        yield "Structure", describing.summary(views, charts=False)  # The figures show those.
    for rows in found.series:
        yield "Structure over time", describing.summary({"properties": rows})
    for run in found.comparisons:
        yield "Beside models", comparing.table(run.records(), _COMPARISON_WIDTH)
    if found.excess:
        yield "Cliques beside rewired networks", comparing.excess_table(found.excess)


def _settings(parameters: str) -> str:
    def flattened(values: dict[str, Any]) -> Iterator[str]:
        for key, value in values.items():
            if isinstance(value, dict) and key != "skipped":
                yield from flattened(value)
            # The paths of its files would tell readers about the author's machine.
            elif key not in ("seed", "files") and value not in (None, [None, None], {}):
                value = Path(value).name if key in _FILES and isinstance(value, str) else value
                text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
                yield f"{key}={text}"

    return "; ".join(flattened(json.loads(parameters)))


def _credit(found: Results) -> Iterator[tuple[str, str]]:
    """Yield the citation of a network that was read from one of the catalogue's files."""
    for run in found.runs:
        source = json.loads(run["parameters"]).get("source") if run["kind"] == "load" else None
        if dataset := source and catalogue.find(sources.default_name(source)):
            yield dataset.name, dataset.citation
