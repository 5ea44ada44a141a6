"""The format of a database: its version, its migrations and its views."""

import hashlib
import re
from collections import Counter
from functools import cache
from graphlib import TopologicalSorter
from pathlib import Path

from duckdb import DuckDBPyConnection

from cliquedb.errors import StoreError

SQL = Path(__file__).parent.parent / "sql"


@cache
def migrations() -> list[str]:
    """Return the scripts in order. Format version n is the first n of them."""
    return [path.read_text("utf-8") for path in sorted(SQL.glob("migrations/*.sql"))]


def tables() -> list[str]:
    """Return the tables that the migrations make. A user's own tables are not among them."""
    script = "\n".join(migrations())
    made, dropped = (
        re.findall(rf"^{verb} table ([\w.]+)", script, re.MULTILINE) for verb in ("create", "drop")
    )
    return list(Counter(made) - Counter(dropped))


@cache
def _scripts() -> dict[str, str]:
    paths = [*SQL.glob("views/*.sql"), *SQL.glob("internal/*.sql")]
    return dict(sorted((path.stem, path.read_text("utf-8")) for path in paths))


@cache
def views() -> dict[str, str]:
    """Return the script of each view and macro, after those that it uses."""
    scripts = _scripts()

    def used_by(name: str) -> list[str]:
        definition = re.sub(r"--.*|'[^']*'", "", scripts[name])
        return sorted(scripts.keys() & set(re.findall(r"\w+", definition)) - {name})

    order = TopologicalSorter({name: used_by(name) for name in scripts}).static_order()
    return {name: scripts[name] for name in order}


def _views_hash() -> str:
    return hashlib.sha256("".join(_scripts().values()).encode()).hexdigest()


def _stored_format(connection: DuckDBPyConnection, label: str) -> tuple[int, str]:
    query = "select table_name from duckdb_tables() where database_name = current_database()"
    tables = connection.execute(query).fetchall()
    if ("cliquedb_format",) in tables:
        [(version, views_hash)] = connection.execute(
            "select version, views_hash from cliquedb_format"
        ).fetchall()
        return version, views_hash
    if tables or connection.execute("from duckdb_views() where not internal").fetchall():
        raise StoreError(
            f"{label} is another program's DuckDB file, and was left as it is. "
            "Choose another file with --db."
        )
    return 0, ""


def is_current(connection: DuckDBPyConnection, label: str) -> bool:
    """Say whether the database needs no upgrade, and refuse one that cannot be used at all."""
    version, views_hash = _stored_format(connection, label)
    if version > len(migrations()):
        raise StoreError(
            f"{label} has format {version}, and this cliquedb reads up to {len(migrations())}. "
            "It was left as it is. Upgrade cliquedb to open it."
        )
    return (version, views_hash) == (len(migrations()), _views_hash())


def upgrade(connection: DuckDBPyConnection, label: str) -> None:
    """Bring an empty or older database to the current format, in the caller's transaction."""
    if is_current(connection, label):
        return
    version, _ = _stored_format(connection, label)
    connection.execute("\n".join([*migrations()[version:], *views().values()]))
    connection.execute(
        "create or replace table cliquedb_format as select ?::integer as version, ? as views_hash",
        [len(migrations()), _views_hash()],
    )
