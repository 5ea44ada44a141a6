"""Opens the database for one transaction at a time, so that other processes can share it."""

import os
import re
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager, suppress
from pathlib import Path

import duckdb

from cliquedb import progress
from cliquedb.errors import ParameterError, StoreError
from cliquedb.store import engine, schema

Connection = engine.Connection

# File locks do not separate the threads of one process.
_TURN = threading.RLock()


class Store:
    """A database file, or with no path a database in memory.

    A file is created by the first write, and until then reads as an empty database.
    """

    def __init__(self, path: str | os.PathLike[str] | None, threads: int | None = None) -> None:
        in_memory = path is None or path == ":memory:"
        self.path = None if in_memory else Path(path or "").expanduser().resolve()
        self.label = "the database" if in_memory else str(path)
        self.threads = threads
        self._memory: Connection | None = None
        self._reader: Connection | None = None
        self._closed = False
        if self.path is None:
            return
        if self.path.is_dir() or not self.path.parent.is_dir():
            problem = "is a folder" if self.path.is_dir() else "is in a folder that does not exist"
            raise StoreError(f"{self.label} {problem}. Name a database file with --db.")
        if self.exists():
            self._check_format()

    def exists(self) -> bool:
        """Say whether there is a database file. An empty file, as from ``mktemp``, is none."""
        return self.path is not None and self.path.exists() and self.path.stat().st_size > 0

    def close(self) -> None:
        """Free a database in memory, and refuse further use."""
        self._closed = True
        if self._memory is not None:
            self._memory.close()

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """Yield a connection that sees one state of the database and cannot change it.

        A block within another shares its connection, which saves opening the file again.
        """
        with _TURN, translating_errors(self.label):
            if self._reader is not None:
                yield self._reader
                return
            with self._session(write=False) as connection:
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
            if self.path is not None and not self.exists():
                self._create_file(self.path)
            with self._session(write=True) as connection:
                connection.begin()
                schema.upgrade(connection, self.label)
                yield connection
                connection.commit()

    def _check_format(self) -> None:
        # Read-only first: merely opening a file to write can change it, and it may not be ours.
        with self.reading() as connection:
            if schema.is_current(connection, self.label):
                return
        with self.writing():
            pass

    @contextmanager
    def _session(self, write: bool) -> Iterator[Connection]:
        if self._closed:
            raise StoreError(f"{self.label} is closed. Connect again to use it.")
        with ExitStack() as held:
            if self.path is not None and self.exists():
                connection = self._open_file(self.path, write, held)
            else:
                connection = held.enter_context(closing(self._open_memory()))
            connection.execute("set autoinstall_known_extensions = false")
            connection.execute("set enable_progress_bar = false")
            connection.execute("set python_enable_replacements = false")
            if self.threads is not None:
                connection.execute(f"set threads = {self.threads:d}")
            try:
                yield connection
            except BaseException:
                connection.interrupt()  # After Ctrl-C a query runs on, and closing waits for it.
                raise

    def _open_memory(self) -> Connection:
        if self._memory is None:
            memory = duckdb.connect()
            schema.upgrade(memory, self.label)
            self._memory = memory
        return self._memory.cursor()

    def _open_file(self, path: Path, write: bool, held: ExitStack) -> Connection:
        mode = engine.WRITE if write else engine.READ
        deadline = time.monotonic() + _lock_wait_seconds()
        with progress.task(f"Waiting for {self.label}"):
            while True:
                try:
                    return held.enter_context(engine.attached(path, mode))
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
            with suppress(duckdb.ConnectionException):
                return closing(duckdb.connect(str(self.path), read_only=read_only))
        raise StoreError(
            f"{self.label} is held by another connection in this process (PID {os.getpid()}) "
            "that is read-only or has its own settings. Close that connection first."
        )

    def _create_file(self, path: Path) -> None:
        """Make the file appear whole, even if this process is killed or races with another."""
        with tempfile.TemporaryDirectory(prefix=".cliquedb.", dir=path.parent) as folder:
            draft = Path(folder, "new.duckdb")
            with engine.attached(path, engine.CREATE, draft) as connection:
                connection.begin()
                schema.upgrade(connection, self.label)
                connection.commit()
                connection.execute("checkpoint")
            with suppress(OSError):
                path.hardlink_to(draft)
            if not self.exists():  # an empty file is in the way, or there are no hard links here
                draft.replace(path)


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
