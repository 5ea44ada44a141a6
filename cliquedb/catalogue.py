"""The public networks of the clique paper, and their download."""

import gzip
import hashlib
import os
import shutil
import tomllib
import zlib
from dataclasses import dataclass
from importlib import resources
from pathlib import Path, PurePosixPath

import numpy as np

from cliquedb import drafts, progress
from cliquedb.errors import InputError, LimitError
from cliquedb.events import Events
from cliquedb.readers import ReadOptions, read

CACHE_VARIABLE = "CLIQUEDB_CACHE"

_CHUNK_BYTES = 1 << 16
_TIMEOUT_SECONDS = 30
_RETRIES = 4
_BACKOFF_SECONDS = 1.0
_BUSY = (429, 500, 502, 503, 504)
_GZIP_MARK = b"\x1f\x8b"
_NOT_IT = "what arrived is cut short, or is not that network"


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
    import platformdirs

    folder = os.environ.get(CACHE_VARIABLE) or platformdirs.user_cache_dir("cliquedb")
    return Path(folder).expanduser() / PurePosixPath(dataset.url).name


def fetch(dataset: Dataset) -> Path:
    """Return the dataset's file, downloading it unless the cache has it.

    Raises
    ------
    InputError
        If the transfer fails or brings something else. Nothing is cached then.
    """
    path = cache_path(dataset)
    if path.exists() and (dataset.checksum is None or _checksum(path) == dataset.checksum):
        return path
    import urllib3

    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with drafts.folder(path.parent) as folder:
            draft = folder / path.name
            _download(dataset, draft)
            _require_whole(dataset, draft)
            draft.replace(path)
    except (OSError, InputError, urllib3.exceptions.HTTPError) as error:
        raise InputError(
            f"cannot download {dataset.name} from {dataset.url}: {_reason(error)}. Nothing was "
            f"kept. Try again, or fetch the file yourself and put it at {path}."
        ) from None
    return path


def _download(dataset: Dataset, draft: Path) -> None:
    import requests
    from requests.adapters import HTTPAdapter, Retry

    retry = Retry(
        total=_RETRIES,
        connect=0,
        status_forcelist=_BUSY,
        backoff_factor=_BACKOFF_SECONDS,
        respect_retry_after_header=False,  # which may ask for hours
        raise_on_status=False,
    )
    with requests.Session() as session, progress.task(f"Downloading {dataset.name}") as report:
        session.mount(dataset.url, HTTPAdapter(max_retries=retry))
        session.headers["Accept-Encoding"] = "identity"
        with session.get(dataset.url, stream=True, timeout=_TIMEOUT_SECONDS) as reply:
            reply.raise_for_status()
            length = reply.raw.length_remaining or 0
            with draft.open("wb") as file:
                for chunk in reply.raw.stream(_CHUNK_BYTES, decode_content=False):
                    file.write(chunk)
                    report(file.tell(), length)
            if "gzip" in reply.headers.get("Content-Encoding", "").lower():
                _decode(draft)


def _decode(draft: Path) -> None:
    """Undo a server's own gzip. Many also say that of a .gz file which they send as it is."""
    decoded = draft.with_name("decoded")
    try:
        with gzip.open(draft) as source, decoded.open("wb") as target:
            if draft.suffix == ".gz" and not source.peek(2).startswith(_GZIP_MARK):
                return
            shutil.copyfileobj(source, target)
    except EOFError, gzip.BadGzipFile, zlib.error:
        raise InputError(_NOT_IT) from None
    decoded.replace(draft)


def _require_whole(dataset: Dataset, draft: Path) -> None:
    if dataset.checksum is not None:
        if _checksum(draft) != dataset.checksum:
            raise InputError("what arrived has the wrong checksum")
        return
    try:
        events = read(draft, dataset.options)
    except InputError, LimitError:  # a cut archive, or a login page sent in its place
        raise InputError(_NOT_IT) from None
    edges = _edges(events) if isinstance(events, Events) else 0
    if edges < dataset.edges:
        raise InputError(f"{_NOT_IT} (it has {edges:,} of {dataset.edges:,} edges)")


def _checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _edges(events: Events) -> int:
    low, high = np.sort(events.pairs, axis=1).astype(np.uint64).T
    return len(np.unique((low << np.uint64(32) | high)[low != high]))


def _reason(error: Exception) -> str:
    import requests

    if isinstance(error, InputError):
        return str(error)
    if isinstance(error, requests.HTTPError):
        return f"the server answered {error.response.status_code}"
    if isinstance(error, requests.RequestException):
        return "there is no connection to the server"
    if isinstance(error, OSError):
        return f"the cache cannot be written ({error}); {CACHE_VARIABLE} names another folder"
    return "the transfer was cut short"
