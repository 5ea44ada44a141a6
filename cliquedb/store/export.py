"""Writes networks and views to files that other programs read.

What is written of a network loads back as the same network, or is refused.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from pathlib import Path

import duckdb
import numpy as np
from numpy.typing import NDArray

from cliquedb import _core, progress, spelling, text
from cliquedb.editing import scattered, stacked
from cliquedb.errors import ParameterError, StoreError
from cliquedb.events import Events
from cliquedb.store import engine, graphml, networks, schema
from cliquedb.store.connection import Connection, Store, translating_errors
from cliquedb.store.files import PathLike, replacing
from cliquedb.store.outside import scannable
from cliquedb.times import Clock, Ticks, likely_clock, unit_option

_SEPARATORS = {".csv": ",", ".tsv": "\t", ".txt": "\t"}
_NEEDS_QUOTES = re.compile(r"\0([#%/\s\ufeff]|source\0)|[\s\ufeff]\0|[\t\r\n]")


def is_graphml(path: PathLike) -> bool:
    """Say whether a file's name asks for GraphML."""
    return Path(path).suffix.lower() == ".graphml"


def write(store: Store, events: Events, path: PathLike, overwrite: bool) -> None:
    """Write events in the format that the file's suffix names. Names may be integers."""
    if events.names.dtype == object and "" in events.names:
        raise ParameterError("a node has an empty name, which no file can tell from a missing one.")
    with replacing(store, path, overwrite) as draft, translating_errors(str(path)):
        if is_graphml(path):
            _write_graph(events, draft)
        else:
            _write_rows(events, draft)


def _write_graph(events: Events, path: Path) -> None:
    of_nodes: dict[str, Sequence[object]] = {"name": list(map(str, events.names.tolist()))}
    of_edges: dict[str, Sequence[object]] = {}
    if clock := events.clock:
        of_edges["time"] = _exact(events.ticks, clock)
        nodes, ticks = _own_times(events)
        if arrivals := dict(zip(nodes.tolist(), _exact(ticks, clock), strict=True)):
            of_nodes["arrival"] = [arrivals.get(node) for node in range(len(events.names))]
    of_nodes |= {name: column.tolist() for name, column in events.node_attributes.items()}
    of_edges |= {name: column.tolist() for name, column in events.attributes.items()}
    of_graph = {"time_unit": [unit_option(clock or Clock())]}
    with path.open("w", encoding="utf-8", newline="") as file:
        file.writelines(graphml.lines(events.pairs, of_graph, of_nodes, of_edges))


def _exact(ticks: Ticks, clock: Clock) -> list[object]:
    return [Decimal(f"{t}e-{clock.decimals}") if clock.decimals else t for t in ticks.tolist()]


def _own_times(events: Events) -> tuple[NDArray[np.uint32], Ticks]:
    """Return the nodes that the edges do not bring in, or not in time, and when each arrives."""
    nodes, ticks = events.listed_nodes, events.listed_ticks
    if not len(nodes):
        return nodes, ticks
    linking = events.pairs[:, 0] != events.pairs[:, 1]
    pairs, when = events.pairs[linking], events.ticks[linking]
    linked, first = np.zeros(len(events.names), bool), np.zeros(len(events.names), when.dtype)
    linked[pairs], first[pairs] = True, when[:, None]
    for side in pairs.T:
        np.minimum.at(first, side, when)
    early = ~linked[nodes] | (ticks < first[nodes])
    # A model's first node is alone until the first edge, so no snapshot with an edge depends on it.
    if early.sum() == 1 and linked[nodes[early]] and first[nodes[early]] == when.min():
        early[:] = False
    return nodes[early], ticks[early]


def _write_rows(events: Events, path: Path) -> None:
    """Write ``source,target[,time]``, and only if that would not load back, more columns."""
    nodes, ticks = _own_times(events)
    if len(nodes):
        events = _with_node_rows(events, nodes, ticks)
    parquet, clock = _suffix(path) == ".parquet", events.clock
    quoted = not parquet and _needs_quotes(events)
    odd = events.names.dtype == object and _has_odd_names(events.names.tolist())
    columns = {
        "source": events.names[events.pairs[:, 0]],
        "target": events.names[events.pairs[:, 1]],
    }
    selected = ["source", "target"]
    for name, times in (("time", events.ticks), ("end_time", events.ends)):
        if clock and times is not None:
            columns[name] = times
            selected.append(f"{_time_as_written(name, times, clock, parquet)} as {name}")
    more = dict(events.attributes)
    for name, column in events.node_attributes.items():
        more |= {
            f"source.{name}": column[events.pairs[:, 0]],
            f"target.{name}": column[events.pairs[:, 1]],
        }
    plain_clock = clock is None or clock == likely_clock(events.ticks, clock.decimals)
    if odd or more or not plain_clock or events.ends is not None:
        selected.append(f"'{unit_option(clock or Clock())}' as time_unit")
    for at, (name, column) in enumerate(more.items()):
        columns[f"c{at}"] = column
        selected.append(f"c{at} as {text.sql_name(name)}")

    with engine.start() as scratch:
        scratch.execute(f"set enable_progress_bar = false; {schema.views()['tick_text']}")
        scratch.register("written", {name: scannable(c) for name, c in columns.items()})
        _copy(scratch, f"select {', '.join(selected)} from written", [], path, quoted=odd or quoted)


def _with_node_rows(events: Events, nodes: NDArray[np.uint32], ticks: Ticks) -> Events:
    """Add a loop for each node, with a mark that says that it is no event."""
    rows = np.arange(len(events.pairs))
    length = len(rows) + len(nodes)
    attributes = {name: scattered(c, rows, length) for name, c in events.attributes.items()}
    return replace(
        events,
        pairs=np.concatenate([events.pairs, np.column_stack([nodes, nodes])]),
        ticks=np.concatenate([events.ticks, ticks]),
        ends=None if events.ends is None else stacked([events.ends, ticks]),
        attributes={"is_node": np.repeat([0, 1], [len(rows), len(nodes)]), **attributes},
    )


def _needs_quotes(events: Events) -> bool:
    """Whether any name or attribute does. Refuse those that no text file would give back."""
    columns = events.names, *events.attributes.values(), *events.node_attributes.values()
    values = (np.ma.compressed(column).tolist() for column in columns if column.dtype == object)
    texts = [value for own in values for value in own if isinstance(value, str)]
    whole = "\0".join(["", *texts, ""])
    too_long = max(map(len, texts), default=0) > _core.MAX_ROW_BYTES // 10
    if too_long or whole.count("\0") > len(texts) + 1:
        raise ParameterError(
            "a name or an attribute is too long for text, or holds a NUL. Use Parquet."
        )
    return bool(_NEEDS_QUOTES.search(whole))


def _has_odd_names(names: list[str]) -> bool:
    """Whether the reader would ask about the names, or change them."""
    whole = "\0".join(["", *names, ""])
    nothing = not (spelling.MISSING | spelling.SPREADSHEET_ERRORS).isdisjoint(names)
    respelled = spelling.respelled(names, False, False) is not names
    return bool(nothing or respelled or _NEEDS_QUOTES.search(whole) or spelling.doubt(names))


def _time_as_written(column: str, ticks: Ticks, clock: Clock, parquet: bool) -> str:
    """Text keeps the source's own digits, and Parquet gets the narrowest exact number."""
    digits = f"tick_text({column}::hugeint, {clock.decimals:d})"
    if np.ma.is_masked(ticks):
        return f"coalesce({digits}, 'inf')"
    if clock.decimals == 0 and ticks.dtype != object:
        return column
    return f"{digits}::decimal(38, {clock.decimals:d})" if parquet else digits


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


def _suffix(path: PathLike) -> str:
    return Path(Path(path).name.lower().removesuffix(".gz")).suffix


def _copy(
    connection: Connection,
    query: str,
    parameters: Sequence[object],
    path: Path,
    quoted: bool = False,
) -> None:
    compressed = path.suffix.lower() == ".gz"
    if _suffix(path) in _SEPARATORS:
        described = connection.execute(f"describe {query}", parameters).fetchall()
        columns = ", ".join(_guarded(name, kind) for name, kind, *_ in described)
        query = f"select {columns} from ({query})"
        options = f"format csv, header, delimiter '{_SEPARATORS[_suffix(path)]}'"
        options += f", compression {'gzip' if compressed else 'none'}"
        options += ", force_quote *" if quoted else ""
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
    name = text.sql_name(column)
    if kind != "VARCHAR":
        return name
    risky = f"regexp_matches({name}, $re${text.FORMULA}$re$)"
    number = f"regexp_full_match({name}, $re${text.NUMBER}$re$)"
    return f"if({risky} and not {number}, '''' || {name}, {name}) as {name}"
