"""Repeats the clique paper's study on whichever of its networks are at hand."""

import os
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from cliquedb import catalogue, defaults, sources
from cliquedb.catalogue import Dataset
from cliquedb.checks import listed, whole_number
from cliquedb.errors import InputError, ParameterError
from cliquedb.readers import ReadOptions
from cliquedb.readers.counts import is_count_table
from cliquedb.store import analyses, descriptions, networks
from cliquedb.store.connection import Store
from cliquedb.store.files import PathLike
from cliquedb.store.networks import Record
from cliquedb.store.queries import Rows
from cliquedb.studies import analyze, load, whole
from cliquedb.studies.claims import CLAIMS, Evidence
from cliquedb.studies.fit.defaults import PAPER_MODELS
from cliquedb.studies.fit.settings import Settings

_COLUMNS = ["network", "data", "fitted_nodes", "claim", "finding", "verdict", "evidence"]


@dataclass(frozen=True)
class Tested:
    """The paper's findings, tested.

    Attributes
    ----------
    networks : list of str
        The stored networks that were studied.
    missing : list of str
        The paper's networks that were not at hand.
    notes : list of str
        What could not be read, and what differs in size from the paper's network.
    rows : Rows
        A row for each network and finding.
    """

    networks: list[str]
    missing: list[str]
    notes: list[str]
    rows: Rows


def reproduce(
    store: Store,
    *folders: PathLike,
    only: str | Iterable[str] | None = None,
    download: bool = False,
    fit: bool = True,
    max_nodes: int = defaults.REPRODUCED_NODES,
    effort: float | None = None,
    max_steps: int | None = None,
    seed: int = 0,
    announce: Callable[[str], object] = lambda text: None,
) -> Tested:
    """Test the clique paper's findings on its networks, and store the results.

    A network comes from the database, the folders or the download cache, in that order. Failing
    those, a table of its published counts is used. The same call resumes an interrupted one.

    Parameters
    ----------
    store : Store
    *folders : path
        Folders to search, with those inside them, for files named as in the catalogue; or files.
    only : list of str, optional
        Some of the catalogue's networks. By default, all.
    download : bool
        Download those whose edges are not at hand.
    fit : bool
        If false, leave out the models, which take nearly all of the time.
    max_nodes, effort, max_steps, seed
        As for `Network.fit`.
    announce : function, optional
        Is told of each network as its turn comes.
    """
    search: dict[str, Any] = {"effort": effort, "max_steps": max_steps}
    search["score"] = "kl"  # The paper's claims are about its own score.
    Settings.checked(**search, seed=seed)
    whole_number("max_nodes", max_nodes, 10, 2**62)
    datasets = _chosen(only)
    files = _files(folders)
    done = Tested([], [], [], Rows(_COLUMNS, []))
    steps = whole.Steps(store, seed)
    for dataset in datasets:
        net = _obtain(store, dataset, files, download, done.notes)
        if net is None:
            done.missing.append(dataset.name)
            continue
        announce(f"Studying {net.name}: {net.nodes:,} nodes, {net.edges:,} edges.")
        # The paper's counts are exact, so these are too, however long they take.
        scaling = analyses.read_findings(analyze.ensure_analyzed(store, net.name))
        steps.complete(net, ["mechanisms"])
        has_edges = net.kind != "counts"
        if has_edges and (net.nodes, net.edges) != (dataset.nodes, dataset.edges):
            done.notes.append(
                f"{net.name} has {net.nodes:,} nodes and {net.edges:,} edges; "
                f"the paper's has {dataset.nodes:,} and {dataset.edges:,}."
            )
        mechanisms = _mechanisms(store, net)
        fitted = steps.fit(net, PAPER_MODELS, max_nodes=max_nodes, **search) if fit else None
        ranking, measures = (
            fitted.rows(table).records() if fitted else [] for table in ("ranking", "measures")
        )
        evidence = Evidence(scaling, mechanisms, ranking, measures)
        about = net.name, "edges" if has_edges else "counts", fitted and ranking[0]["max_nodes"]
        done.networks.append(net.name)
        done.rows.rows.extend(
            (*about, claim.name, claim.text, *(claim.test(evidence) or (None, None)))
            for claim in CLAIMS
        )
    if not done.networks:
        advice = (
            "Name a folder that has their files or published counts, or pass --download. "
            "`cliquedb datasets` lists them."
        )
        raise ParameterError(
            "\n".join([f"none of the paper's networks is at hand. {advice}", *done.notes[:2]])
        )
    return done


def _mechanisms(store: Store, record: Record) -> dict[str, Any] | None:
    with networks.reading(store, record) as connection:
        return descriptions.shown_mechanisms(connection, record.name)


def _chosen(only: str | Iterable[str] | None) -> list[Dataset]:
    if not only:
        return list(catalogue.datasets())
    found = {name: catalogue.find(name) for name in listed(only)}
    if not found:
        raise ParameterError("--only names no network. `cliquedb datasets` lists them.")
    for name, dataset in found.items():
        if dataset is None:
            raise ParameterError(
                f"{name!r} is not one of the paper's networks. `cliquedb datasets` lists them."
            )
    return [each for each in catalogue.datasets() if each in found.values()]


def _files(folders: Sequence[PathLike]) -> list[Path]:
    files = []
    for folder in (Path(each).expanduser() for each in folders):
        if not folder.exists():
            raise InputError(f"there is no folder or file named {os.fspath(folder)}")
        files += sorted(folder.rglob("*")) if folder.is_dir() else [folder]
    return files


def _obtain(
    store: Store, dataset: Dataset, files: Sequence[Path], download: bool, notes: list[str]
) -> Record | None:
    """Return the network with its edges if they can be had, or else with its counts."""
    name, published = dataset.name, f"{dataset.name}-published"
    with store.reading() as connection:
        own, counted = (networks.find(connection, each) for each in (name, published))
    if own and own.kind != "static":
        return own
    named = [path for path in files if sources.default_name(path).casefold() == name.casefold()]
    named = list(filter(Path.is_file, [*named, catalogue.cache_path(dataset)]))
    tables = list(filter(_holds_counts, named))
    if own is None:
        for path in [path for path in named if path not in tables] + [None] * download:
            try:
                return load.load(
                    store, path or catalogue.fetch(dataset), name, dataset.options
                ).record
            except InputError as error:
                notes.append(str(error))
    else:
        notes.append(f"The stored {name} has no times. Drop it to use a file of that name.")
    if counted and counted.kind == "counts":
        return counted
    for path in tables:
        try:
            return load.load(store, path, published, ReadOptions()).record
        except InputError as error:
            notes.append(str(error))
    return None


def _holds_counts(path: Path) -> bool:
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        return is_count_table(file.read(100))
