"""This process's DuckDB instance, to which a file is attached only while it is in use.

Starting an instance takes several times as long as attaching a file, or as most queries.
"""

import os
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import duckdb

from cliquedb.text import sql_literal

Connection = duckdb.DuckDBPyConnection

READ, WRITE = "read_only", "read_write"
# Files of this version open in DuckDB 1.4 and everything later.
CREATE = "storage_version 'v1.4.0'"

# An instance serves one database, as the folder that it spills to cannot be changed. They are kept
# by process: a forked child inherits one without its threads, and must leave it alone.
_idle: dict[int, tuple[Path, Connection]] = {}


@contextmanager
def attached(database: Path, mode: str, draft: Path | None = None) -> Iterator[Connection]:
    """Yield a connection to a database's file, or to a draft of it."""
    served, instance = _idle.pop(os.getpid(), (None, None))
    if instance is None or served != database:
        settings = {"temp_directory": f"{database}.tmp", "enable_external_file_cache": "false"}
        instance = duckdb.connect(config={**settings})
    try:
        # Without the type, DuckDB would open a CSV or SQLite file as a database too.
        file = sql_literal(str(draft or database))
        instance.execute(f"attach {file} as cliquedb (type duckdb, {mode})")
        with closing(instance.cursor()) as connection:
            connection.execute("use cliquedb")
            connection.execute("reset threads")
            yield connection
    finally:
        _release(database, instance)


def _release(database: Path, instance: Connection) -> None:
    """Free the file, and keep the instance if it is still sound."""
    try:
        instance.execute("detach database if exists cliquedb")
    except BaseException as error:
        instance.close()
        # On a full disk the checkpoint fails, and the file's log keeps what was committed.
        if not isinstance(error, duckdb.Error):
            raise
    else:
        _idle[os.getpid()] = database, instance
