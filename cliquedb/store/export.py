"""Writes edges and views to files that other programs, and cliquedb, read."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import duckdb
import numpy as np
from numpy.typing import NDArray

from cliquedb import progress, text
from cliquedb.errors import ParameterError, StoreError
from cliquedb.store import networks, schema
from cliquedb.store.connection import Connection, Store, translating_errors
from cliquedb.store.files import PathLike, replacing
from cliquedb.store.networks import Record

if TYPE_CHECKING:
    import igraph


_SEPARATORS = {".csv": ",", ".tsv": "\t", ".txt": "\t"}


def is_graphml(path: PathLike) -> bool:
    """Say whether a file's name asks for GraphML."""
    return Path(path).suffix.lower() == ".graphml"


def write_edges(
    store: Store, record: Record, path: PathLike, edges: int | None, overwrite: bool
) -> None:
    """Write the first so many edges in time order, or with None every event in file order."""
    networks.require_edges(record)
    key = "event" if edges is None else "edge"
    time = ""
    if record.clock:
        # Parquet gets the narrowest exact number; text keeps the source's own digits.
        widest = max(abs(record.first_edge_ticks or 0), abs(record.last_edge_ticks or 0))
        is_integer = record.clock.decimals == 0 and widest < 2**62
        kind = "bigint" if is_integer else f"decimal(38, {record.clock.decimals:d})"
        time = f", time_exact::{kind if _suffix(path) == '.parquet' else 'varchar'} as time"
    query = f"""
        select source, target {time} from network_{key}s
        where network = $1 and {key} < $2 order by {key}
    """
    with replacing(store, path, overwrite) as draft, networks.reading(store, record) as connection:
        _copy(connection, query, [record.name, 2**32 if edges is None else edges], draft)


def write_view(
    store: Store, view: str, path: PathLike, network: str | None, overwrite: bool
) -> None:
    """Write a view, or its rows for one network."""
    with replacing(store, path, overwrite) as draft, store.reading() as connection:
        query = "select view_name from duckdb_views() where schema_name = 'main' order by 1"
        views = [name for (name,) in connection.execute(query).fetchall() if name in schema.views()]
        if view not in views:
            raise ParameterError(f"there is no view {view!r}. The views are {', '.join(views)}.")
        if network is None:
            _copy(connection, f"from {view}", [], draft)
            return
        if "network" not in connection.sql(f"from {view}").columns:
            raise ParameterError(f"{view} is not by network. Export it without a name.")
        networks.get(connection, network)
        _copy(connection, f"from {view} where network = $1", [network], draft)


def write_columns(
    store: Store, columns: Mapping[str, NDArray[Any]], path: PathLike, overwrite: bool
) -> None:
    """Write arrays of numbers, which are not stored."""
    with (
        replacing(store, path, overwrite) as draft,
        translating_errors(str(path)),
        duckdb.connect() as scratch,
    ):
        scratch.execute("set enable_progress_bar = false")
        scratch.register("written", {name: np.ascontiguousarray(v) for name, v in columns.items()})
        _copy(scratch, "from written", [], draft)


def write_graphml(store: Store, graph: igraph.Graph, path: PathLike, overwrite: bool) -> None:
    """Write a graph with its attributes."""
    import igraph

    with replacing(store, path, overwrite) as draft:
        try:
            graph.write_graphml(str(draft), prefixattr=True)
        except igraph.InternalError as error:
            raise StoreError(f"cannot write {path} as GraphML: {error}") from None


def _suffix(path: PathLike) -> str:
    return Path(Path(path).name.lower().removesuffix(".gz")).suffix


def _copy(connection: Connection, query: str, parameters: Sequence[object], path: Path) -> None:
    compressed = path.suffix.lower() == ".gz"
    if _suffix(path) in _SEPARATORS:
        described = connection.execute(f"describe {query}", parameters).fetchall()
        columns = ", ".join(_guarded(name, kind) for name, kind, *_ in described)
        query = f"select {columns} from ({query})"
        options = f"format csv, header, delimiter '{_SEPARATORS[_suffix(path)]}'"
        options += f", compression {'gzip' if compressed else 'none'}"
    elif _suffix(path) == ".parquet" and not compressed:
        options = "format parquet"
    else:
        raise ParameterError(
            f"cannot tell a format from the name {path.name}. End it in .csv, .tsv or .txt (with "
            "or without .gz), .parquet, or for a graph .graphml."
        )
    target = text.sql_literal(str(path))
    try:
        with progress.task(f"Writing {path.name}"):
            connection.execute(f"copy ({query}) to {target} ({options})", parameters)
    except duckdb.IOException as error:
        # The system's reason comes last, after the draft's path and before any JSON around it.
        reason = str(error).rpartition(": ")[2].partition('"')[0]
        raise StoreError(f"cannot write {path.name}: {reason}") from None


def _guarded(column: str, kind: str) -> str:
    """`text.guard_formula` in SQL, as files can be too large for Python."""
    if kind != "VARCHAR":
        return f'"{column}"'
    risky = f'regexp_matches("{column}", $re${text.FORMULA}$re$)'
    number = f'regexp_matches("{column}", $re${text.NUMBER}$re$)'
    return f"""if({risky} and not {number}, '''' || "{column}", "{column}") as "{column}" """
