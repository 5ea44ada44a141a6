"""Accounts for the rows of a source."""

from cliquedb.present.numbers import plural
from cliquedb.store.loading import Loaded
from cliquedb.store.networks import Record

_OUTCOMES = {
    "loaded": "Loaded {source} as {name}",
    "replaced": "Replaced {name} with {source}, and cleared its results",
    "appended": "Appended {source} to {name}, and cleared its results",
    "unchanged": "{name} already holds {source}",
}
_NOUNS = ("repeat", "loop", "comment", "removal", "node")


def size_and_span(record: Record) -> str:
    """Say how large a network is, and what times it covers."""
    size = f"{plural(record.nodes, 'node')}, {plural(record.edges, 'edge')}"
    if record.clock is None:
        return f"{size}, {'no times' if record.kind == 'static' else 'clique counts only'}"
    if record.first_edge_ticks is None or record.last_edge_ticks is None:
        return size
    first, last = map(record.clock.format, (record.first_edge_ticks, record.last_edge_ticks))
    if not record.clock.dated:
        return f"{size}, times {first} to {last}"
    first_day, last_day = first.split()[0], last.split()[0]
    return f"{size}, {first_day} to {last_day}" if first_day != last_day else f"{size}, {first_day}"


def tally(loaded: Loaded) -> dict[str, int]:
    """Return the number of rows of each kind."""
    kinds = {"kept": loaded.kept, "repeat": loaded.repeats, "loop": loaded.loops}
    others = dict.fromkeys(("comment", "header", "empty", "bad"), 0)
    return kinds | others | loaded.origin.skipped


def summary(loaded: Loaded) -> list[str]:
    """Say what was stored, and what became of each row."""
    outcome = _OUTCOMES[loaded.outcome].format(source=loaded.origin.source, name=loaded.record.name)
    rows = tally(loaded)
    total, grouped = sum(rows.values()), loaded.record.largest_group is not None
    read = f"{total:,} pairs of members and other rows" if grouped else plural(total, "row")
    parts = [
        plural(count, kind) if kind in _NOUNS else f"{count:,} {kind}"
        for kind, count in rows.items()
        if count or kind == "kept"
    ]
    return [
        f"{outcome}.",
        f"Read {read}: {', '.join(parts)}.",
    ]


def as_record(loaded: Loaded) -> dict[str, object]:
    """Return the same as one row of a table."""
    record, rows = loaded.record, tally(loaded)
    network = {"network": record.name, "outcome": loaded.outcome, "kind": record.kind}
    return {
        **network,
        "nodes": record.nodes,
        "edges": record.edges,
        "rows": sum(rows.values()),
        **rows,
    }
