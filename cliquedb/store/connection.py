"""Opens the database for one transaction at a time, so that other processes can share it."""

import os
import re
import shutil
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager, suppress
from pathlib import Path

import duckdb

from cliquedb import drafts, progress
from cliquedb.errors import ParameterError, StoreError
from cliquedb.store import empty, engine, schema

Connection = engine.Connection

# File locks do not separate the threads of one process.
_TURN = threading.RLock()


class Store:
    """A database file, or with no path a database in memory.

    A file is created by the first write, and until then reads as an empty database.

    Attributes
    ----------
    outbox : Path or None
        In memory, the only folder that DuckDB may write to. It exists only while it is used.
    """

    def __init__(self, path: str | os.PathLike[str] | None, threads: int | None = None) -> None:
        in_memory = path is None or path == ":memory:"
        self.path = None if in_memory else Path(path or "").expanduser().resolve()
        self.label = "the database" if in_memory else str(path)
        self.threads = threads
        self.outbox: Path | None = None
        self._memory: dict[bool, Connection] = {}
        self._reader: Connection | None = None
        self._stand_in: Path | None = None
        self._owned = ExitStack()
        self._process = os.getpid()
        self._closed = False
        if self.path is None:
            self.outbox = Path(tempfile.gettempdir(), f"cliquedb-{os.urandom(8).hex()}").resolve()
            return
        if self.path.is_dir() or not self.path.parent.is_dir():
            problem = "is a folder" if self.path.is_dir() else "is in a folder that does not exist"
            raise StoreError(f"{self.label} {problem}. Name a database file with --db.")
        if self.exists():
            self._check_format(self.path)

    def exists(self) -> bool:
        """Say whether there is a database file. An empty file, as from ``mktemp``, is none."""
        return self.path is not None and self.path.exists() and self.path.stat().st_size > 0

    def close(self) -> None:
        """Free a database in memory, and refuse further use."""
        self._closed = True
        if os.getpid() == self._process:  # A forked child must leave its parent's alone.
            self._owned.close()

    @contextmanager
    def reading(self, *, sealed: bool = False) -> Iterator[Connection]:
        """Yield a connection that sees one state of the database and cannot change it.

        A user's SQL needs it `sealed`, so that it can change nothing else. A block within another
        shares its connection, which saves opening the file again.
        """
        with _TURN, translating_errors(self.label):
            if self._reader is not None:
                yield self._reader
                return
            with self._session(write=False, sealed=sealed) as connection:
                connection.execute("begin transaction read only")
                self._reader = connection
                try:
                    yield connection
                finally:
                    self._reader = None

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """Yield a connection whose changes are all stored when the block ends, or none of them."""
        with _TURN, translating_errors(self.label):
            if self.path is not None and (self._stand_in or is_read_only(self.path)):
                raise StoreError(
                    f"{self.label} is read-only, and was left as it is. Make it writable, or "
                    "work on a copy."
                )
            if self.path is not None and not self.exists():
                self._create_file(self.path)
            with self._session(write=True) as connection:
                connection.begin()
                schema.upgrade(connection, self.label)
                yield connection
                connection.commit()

    def _check_format(self, path: Path) -> None:
        # Read-only first: merely opening a file to write can change it, and it may not be ours.
        with self.reading() as connection:
            if schema.is_current(connection, self.label):
                return
        if is_read_only(path) or not os.access(path.parent, os.W_OK):
            self._migrate_a_copy(path)
            return
        with self.writing():
            pass

    def _migrate_a_copy(self, path: Path) -> None:
        """From now on read a private copy, as an archived file cannot be brought up to date."""
        with self.reading():  # which keeps writers out meanwhile
            folder = self._owned.enter_context(drafts.folder(Path(tempfile.gettempdir())))
            for part in filter(Path.exists, [Path(f"{path}.wal"), path]):
                shutil.copyfile(part, folder / part.name)
        self._stand_in = Store(folder / path.name).path

    @contextmanager
    def _session(self, write: bool, sealed: bool = False) -> Iterator[Connection]:
        if self._closed:
            raise StoreError(f"{self.label} is closed. Connect again to use it.")
        with ExitStack() as held:
            if self.path is not None and self.exists():
                held.enter_context(_as_private_as(self.path))
                connection = self._open_file(self._stand_in or self.path, write, sealed, held)
            else:
                connection = held.enter_context(closing(self._open_memory(sealed)))
            connection.execute("set enable_progress_bar = false")
            connection.execute("set python_enable_replacements = false")
            if self.threads is not None:
                connection.execute(f"set threads = {self.threads:d}")
            try:
                yield connection
            except BaseException:
                connection.interrupt()  # After Ctrl-C a query runs on, and closing waits for it.
                raise

    def _open_memory(self, sealed: bool) -> Connection:
        # A database in memory has one instance, so that one is always sealed.
        sealed |= self.path is None
        if sealed not in self._memory:
            memory = self._owned.enter_context(closing(engine.start()))
            schema.upgrade(memory, self.label)
            if sealed:
                engine.seal(memory, *filter(None, [self.outbox]))
            self._memory[sealed] = memory
        return self._memory[sealed].cursor()

    def _open_file(self, path: Path, write: bool, sealed: bool, held: ExitStack) -> Connection:
        mode = engine.WRITE if write else engine.READ
        deadline = time.monotonic() + _lock_wait_seconds()
        with progress.task(f"Waiting for {self.label}"):
            while True:
                try:
                    return held.enter_context(engine.attached(path, mode, sealed=sealed))
                except duckdb.Error as error:
                    if "file handle conflict" in str(error):
                        return held.enter_context(self._join(write))
                    holder = _lock_holder(str(error))
                    if holder is None:
                        raise
                    if time.monotonic() > deadline:
                        raise StoreError(
                            f"{self.label} is locked by {holder}. Close it there, or wait "
                            "longer by setting CLIQUEDB_LOCK_WAIT to a number of seconds."
                        ) from None
                time.sleep(0.02)

    def _join(self, write: bool) -> AbstractContextManager[Connection]:
        """Join the user's own connection to the file, which takes the same mode."""
        for read_only in (False,) if write else (False, True):
            with suppress(duckdb.Error):
                return closing(duckdb.connect(str(self.path), read_only=read_only))
        raise StoreError(
            f"{self.label} is held by another connection in this process (PID {os.getpid()}) "
            "that is read-only, attached it, or has its own settings. Close that connection first."
        )

    def _create_file(self, path: Path) -> None:
        """Make the file appear whole, even if this process is killed or races with another."""
        with drafts.folder(path.parent) as folder:
            draft = folder / "new.duckdb"
            empty.write(draft)
            with suppress(OSError):
                path.hardlink_to(draft)
            if not self.exists():  # an empty file is in the way, or there are no hard links here
                drafts.publish(draft, path)


def is_read_only(path: Path) -> bool:
    """Say whether a file exists and is not to be written, even by root."""
    return path.exists() and not (path.stat().st_mode & 0o222 and os.access(path, os.W_OK))


@contextmanager
def _as_private_as(path: Path) -> Iterator[None]:
    """Keep DuckDB's log and spills, which hold a file's data, from those who cannot read it."""
    mode = path.stat().st_mode
    barred = (0 if mode & 0o040 else 0o070) | (0 if mode & 0o004 else 0o007)
    if not barred:
        yield
        return
    usual = os.umask(0o077)
    os.umask(usual | barred)
    try:
        yield
    finally:
        os.umask(usual)


@contextmanager
def translating_errors(label: str) -> Iterator[None]:
    """Raise DuckDB's reports of Ctrl-C, and of trouble with a file, as cliquedb does."""
    try:
        yield
    except (duckdb.InterruptException, RuntimeError) as error:
        if "interrupt" not in str(error).lower():
            raise
        raise KeyboardInterrupt from None
    except (duckdb.OperationalError, duckdb.FatalException, OSError) as error:
        cause = str(error).splitlines()[0].rstrip(".")
        raise StoreError(f"cannot use {label}: {cause}. Nothing was changed.") from None


def _lock_wait_seconds() -> float:
    given = os.environ.get("CLIQUEDB_LOCK_WAIT", "10")
    try:
        return float(given)
    except ValueError:
        raise ParameterError(f"CLIQUEDB_LOCK_WAIT must be in seconds, got {given!r}") from None


def _lock_holder(message: str) -> str | None:
    """Return who holds the lock that a DuckDB error tells of, or None for any other error."""
    if named := re.search(r"(?:held in|already open in)\s+(.*?PID \d+\)?)", message, re.DOTALL):
        return named[1]
    return "another process" if "Could not set lock" in message else None
