"""The public networks of the clique paper, and their download."""

import os
import tomllib
from dataclasses import dataclass
from importlib import resources
from pathlib import Path, PurePosixPath
from typing import Any

import numpy as np

from cliquedb import progress
from cliquedb.errors import InputError, LimitError
from cliquedb.events import Events
from cliquedb.readers import ReadOptions, read

CACHE_VARIABLE = "CLIQUEDB_CACHE"

_CHUNK_BYTES = 1 << 16
_TIMEOUT_SECONDS = 30


@dataclass(frozen=True)
class Dataset:
    """A public network: where it is, how to read it, and whom to credit."""

    name: str
    description: str
    url: str
    citation: str
    nodes: int
    edges: int
    options: ReadOptions
    checksum: str | None = None
    """The file's SHA-256, if it is known."""


def datasets() -> list[Dataset]:
    """Return the catalogue.

    Examples
    --------
    >>> datasets()[0].name
    'CollegeMsg'
    """
    text = (resources.files("cliquedb") / "data" / "catalogue.toml").read_text(encoding="utf-8")
    return [
        Dataset(name=name, **entry | {"options": ReadOptions(**entry["options"])})
        for name, entry in tomllib.loads(text).items()
    ]


def find(name: str) -> Dataset | None:
    """Return the dataset of that name, in any letter case, or None."""
    return next((d for d in datasets() if d.name.casefold() == name.casefold()), None)


def cache_path(dataset: Dataset) -> Path:
    """Return where a dataset is kept: in ``CLIQUEDB_CACHE``, or else the user's cache folder."""
    import pooch

    folder = os.environ.get(CACHE_VARIABLE) or pooch.os_cache("cliquedb")
    return Path(folder).expanduser() / PurePosixPath(dataset.url).name


def fetch(dataset: Dataset) -> Path:
    """Return the dataset's file, downloading it unless the cache has it.

    Raises
    ------
    InputError
        If the transfer fails or brings something else. Nothing is cached then.
    """
    import pooch

    path = cache_path(dataset)
    logger = pooch.get_logger()
    level = logger.level
    logger.setLevel("WARNING")
    try:
        pooch.retrieve(
            dataset.url,
            dataset.checksum,
            path.name,
            path.parent,
            downloader=lambda url, file, _: _download(dataset, file),
        )
    except (OSError, ValueError, LimitError) as error:
        raise InputError(
            f"cannot download {dataset.name} from {dataset.url}: {_reason(error)}. Nothing was "
            f"kept. Try again, or fetch the file yourself and put it at {path}."
        ) from None
    finally:
        logger.setLevel(level)
    return path


class _Bar:
    """The progress bar that pooch expects. It sets `total`, to 0 if the server gives no length."""

    def __init__(self, report: progress.Report) -> None:
        self.total, self._done, self._report = 0, 0, report

    def update(self, size: int) -> None:
        self._done += size
        self._report(self._done, self.total)

    def reset(self) -> None:
        self._done = 0

    def close(self) -> None:
        pass


def _download(dataset: Dataset, file: Any) -> None:
    """Fill a temporary file, which pooch moves into the cache only if this returns."""
    import pooch

    with progress.task(f"Downloading {dataset.name}") as report:
        bar: Any = _Bar(report)
        pooch.HTTPDownloader(
            progressbar=bar,
            chunk_size=_CHUNK_BYTES,
            timeout=_TIMEOUT_SECONDS,
            headers={"Accept-Encoding": "identity"},
        )(dataset.url, file, None)
    if dataset.checksum is None:
        # Reading it catches a cut archive, or a login page sent in its place.
        events = read(file, dataset.options)
        whole = Path(file).stat().st_size == bar.total
        if not whole and (not isinstance(events, Events) or _edges(events) < dataset.edges):
            raise InputError("edges are missing")


def _edges(events: Events) -> int:
    low, high = np.sort(events.pairs, axis=1).astype(np.uint64).T
    return len(np.unique((low << np.uint64(32) | high)[low != high]))


def _reason(error: Exception) -> str:
    import requests

    if isinstance(error, requests.HTTPError):
        return f"the server answered {error.response.status_code}"
    if isinstance(error, requests.exceptions.ChunkedEncodingError):
        return "the transfer was cut short"
    if isinstance(error, requests.RequestException):
        return "there is no connection to the server"
    if isinstance(error, InputError | LimitError):
        return "what arrived is cut short, or is not that network"
    if isinstance(error, ValueError):
        return "what arrived has the wrong checksum"
    return f"the cache cannot be written ({error}); {CACHE_VARIABLE} names another folder"
