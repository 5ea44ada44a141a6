"""The empty database that each new file is a copy of.

Making its views takes longer than analysing most networks. A copy that has fallen behind the SQL
is upgraded like any older file; ``make empty-database`` remakes it.
"""

import gzip
import os
import tempfile
from pathlib import Path

from cliquedb.store import engine, schema

PACKED = schema.SQL / "empty.duckdb.gz"


def write(path: Path) -> None:
    """Write an empty database."""
    with path.open("wb") as file:
        file.write(gzip.decompress(PACKED.read_bytes()))
        file.flush()
        os.fsync(file)


def remake() -> None:
    """Make the empty database anew, from the migrations and the views."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "empty.duckdb")
        with engine.attached(path, engine.CREATE) as connection:
            connection.begin()
            schema.upgrade(connection, path.name)
            connection.commit()
        PACKED.write_bytes(gzip.compress(path.read_bytes(), mtime=0))


if __name__ == "__main__":
    remake()
