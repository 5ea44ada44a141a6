"""Opens the database for one transaction at a time, so that other processes can share it."""

import os
import re
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import duckdb
from duckdb import DuckDBPyConnection

from cliquedb import progress
from cliquedb.errors import ParameterError, StoreError
from cliquedb.store import schema

Connection = DuckDBPyConnection

# Files of this version open in DuckDB 1.4 and everything later.
_STORAGE_VERSION = "v1.4.0"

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
        """Yield a connection that sees one state of the database and cannot change it."""
        with _TURN, self._translating_errors(), self._session(write=False) as connection:
            connection.execute("begin transaction read only")
            yield connection

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """Yield a connection whose changes are all stored when the block ends, or none of them."""
        with _TURN, self._translating_errors():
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
        with closing(self._open(write)) as connection:
            try:
                yield connection
            except BaseException:
                connection.interrupt()  # After Ctrl-C a query runs on, and closing waits for it.
                raise

    def _open(self, write: bool) -> Connection:
        if self._closed:
            raise StoreError(f"{self.label} is closed. Connect again to use it.")
        connection = self._open_file(write) if self.exists() else self._open_memory()
        connection.execute("set autoinstall_known_extensions = false")
        connection.execute("set enable_progress_bar = false")
        connection.execute("set python_enable_replacements = false")
        if self.threads is not None:
            connection.execute(f"set threads = {self.threads:d}")
        return connection

    def _open_memory(self) -> Connection:
        if self._memory is None:
            memory = duckdb.connect()
            schema.upgrade(memory, self.label)
            self._memory = memory
        return self._memory.cursor()

    def _open_file(self, write: bool) -> Connection:
        deadline = time.monotonic() + _lock_wait_seconds()
        with progress.task(f"Waiting for {self.label}"):
            while True:
                try:
                    return self._connect(write)
                except duckdb.IOException as error:
                    holder = _lock_holder(str(error))
                    if holder is None:
                        raise
                    if time.monotonic() > deadline:
                        raise StoreError(
                            f"{self.label} is locked by {holder}. Close it there, or wait "
                            "longer by setting CLIQUEDB_LOCK_WAIT to a number of seconds."
                        ) from None
                time.sleep(0.02)

    def _connect(self, write: bool) -> Connection:
        # Without the prefix, DuckDB would open a CSV or SQLite file as a database too.
        try:
            return duckdb.connect(f"duckdb:{self.path}", read_only=not write)
        except duckdb.Error as error:
            if "file handle conflict" not in str(error):
                raise
        # The user's own connection has the file open. Join it, which takes the same mode.
        for read_only in (False,) if write else (False, True):
            with suppress(duckdb.ConnectionException):
                return duckdb.connect(str(self.path), read_only=read_only)
        raise StoreError(
            f"{self.label} is held by another connection in this process (PID {os.getpid()}) "
            "that is read-only or has its own settings. Close that connection first."
        )

    def _create_file(self, path: Path) -> None:
        """Make the file appear whole, even if this process is killed or races with another."""
        with tempfile.TemporaryDirectory(prefix=".cliquedb.", dir=path.parent) as folder:
            draft = Path(folder, "new.duckdb")
            settings = {"storage_compatibility_version": _STORAGE_VERSION}
            with duckdb.connect(draft, config={**settings}) as connection:
                connection.begin()
                schema.upgrade(connection, self.label)
                connection.commit()
                connection.execute("checkpoint")
            with suppress(OSError):
                path.hardlink_to(draft)
            if not self.exists():  # an empty file is in the way, or there are no hard links here
                draft.replace(path)

    @contextmanager
    def _translating_errors(self) -> Iterator[None]:
        try:
            yield
        except (duckdb.InterruptException, RuntimeError) as error:
            if "interrupt" not in str(error).lower():
                raise
            raise KeyboardInterrupt from None
        except (duckdb.OperationalError, duckdb.FatalException, OSError) as error:
            cause = str(error).splitlines()[0].rstrip(".")
            raise StoreError(f"cannot use {self.label}: {cause}. Nothing was changed.") from None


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
