"""This process's DuckDB instances, to which a file is attached only while it is in use.

Starting an instance takes several times as long as attaching a file, or as most queries.
"""

import os
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from weakref import WeakSet

import duckdb

from cliquedb.text import sql_literal

Connection = duckdb.DuckDBPyConnection

READ, WRITE = "read_only", "read_write"
# Files of this version open in DuckDB 1.4 and everything later.
CREATE = "storage_version 'v1.4.0'"

# What a session sets for itself, even where the instance is sealed.
_SESSION_SETTINGS = ["threads", "TimeZone", "enable_progress_bar", "python_enable_replacements"]

# By whether it is sealed. An instance serves one database, as its spill folder cannot be changed.
_idle: dict[bool, tuple[Path, Connection]] = {}
_alive: WeakSet[Connection] = WeakSet()


def start(name: Path | None = None) -> Connection:
    """Start an instance. What does not fit in memory goes to the folder `name` plus ``.tmp``."""
    name = name or Path(f".cliquedb-{os.urandom(8).hex()}").absolute()
    instance = duckdb.connect(
        config={
            "temp_directory": f"{name}.tmp",
            "enable_external_file_cache": "false",
            "autoinstall_known_extensions": "false",
        }
    )
    _alive.add(instance)
    return instance


def seal(instance: Connection, *folders: Path) -> Connection:
    """For good, bar an instance from its settings, and from all but its databases and `folders`.

    A read-only transaction is not enough: a SELECT can hold a COPY, or turn on a log file.
    """
    allowed = ", ".join(sql_literal(str(folder)) for folder in folders)
    return instance.execute(f"""
        set allowed_directories = [{allowed}];
        set allowed_configs = {_SESSION_SETTINGS};
        set enable_external_access = false;
        set lock_configuration = true;
    """)


def sealed_instance() -> Connection:
    """Start an empty instance on which a user's SQL can do no harm."""
    return seal(start())


@contextmanager
def frugal(connection: Connection, is_needed: bool) -> Iterator[None]:
    """Keep DuckDB from holding on to all that it reads or writes, as it does if memory allows."""
    query = "select current_setting('memory_limit'), current_setting('threads')"
    if not is_needed or _is_sealed(connection):
        yield
        return
    [(before, threads)] = connection.execute(query).fetchall()
    connection.execute(f"set memory_limit = '{512 + 128 * threads}MiB'")
    try:
        yield
    finally:
        # A failed transaction takes no more statements, and its error is the one to raise.
        with suppress(duckdb.Error):
            connection.execute(f"set memory_limit = {sql_literal(before)}")


def _is_sealed(connection: Connection) -> bool:
    return bool(connection.execute("select current_setting('lock_configuration')").fetchall()[0][0])


@contextmanager
def attached(database: Path, mode: str, *, sealed: bool = False) -> Iterator[Connection]:
    """Yield a connection to a database's file."""
    served, instance = _idle.pop(sealed, (None, None))
    ready = served == database
    if instance is None or not ready:
        instance, ready = start(database), not sealed
    try:
        # Without the type, DuckDB would open a CSV or SQLite file as a database too.
        file = sql_literal(str(database))
        instance.execute(f"attach {file} as cliquedb (type duckdb, {mode})")
        if not ready:
            seal(instance)
            ready = True
        with closing(instance.cursor()) as connection:
            connection.execute("use cliquedb; reset threads")
            yield connection
    finally:
        if _detach(instance) and ready:
            _idle[sealed] = database, instance


def _detach(instance: Connection) -> bool:
    """Free the file, and say whether the instance is still sound."""
    try:
        instance.execute("detach database if exists cliquedb")
    except BaseException as error:
        instance.close()
        # On a full disk the checkpoint fails, and the file's log keeps what was committed.
        if not isinstance(error, duckdb.Error):
            raise
        return False
    return True


def _disown() -> None:
    """Never free what a forked child inherits: it would crash on joining threads that it lacks."""
    import ctypes

    for instance in _alive:
        ctypes.pythonapi.Py_IncRef(ctypes.py_object(instance))
    _idle.clear()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_idle.clear, after_in_child=_disown)
