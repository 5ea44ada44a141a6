"""A sweep, as a table for each measure."""

from collections.abc import Sequence
from itertools import groupby

from cliquedb.present.comparing import legend
from cliquedb.present.document import Bar, Cell, Document, Heading, Note, Table, paragraphs
from cliquedb.present.numbers import Row, plural

_BAR = 16


def summary(rows: Sequence[Row]) -> Document:
    """Lay out one sweep's rows of `sweep_results`."""
    first = rows[0]
    sizes = {row["nodes"] for row in rows}
    size = f" on {plural(first['nodes'], 'node')}" if len(sizes) == 1 else ""
    each = f"{plural(first['replicates'], 'replicate')} each"
    title = f"Sweep {first['sweep']}: {first['model']}{size}, {each} (seed {first['seed']})"
    tables = ([_table(list(own))] for _, own in groupby(rows, lambda row: row["measure"]))
    return paragraphs([[Heading(title)], *tables, list(map(Note, legend(rows)))])


def _table(rows: Sequence[Row]) -> Table:
    first, most = rows[0], max(row["mean"] or 0 for row in rows)
    columns: dict[str, Sequence[Cell] | None] = {
        "with": [row["series"] for row in rows] if first["series"] else None,
        first["parameter"] + " ": [f"{row['x']:.10g}" for row in rows],
        first["measure"]: list(map(_mean, rows)),
        "low": [_number(row["low"]) for row in rows],
        "high": [_number(row["high"]) for row in rows],
        "theory": [_number(row["theory"]) for row in rows],
        "": [Bar(row["mean"] or 0, most, _BAR) for row in rows],
    }
    if all(row["theory"] is None for row in rows):
        del columns["theory"]
    shown = {head: cells for head, cells in columns.items() if cells}
    return Table(list(shown), list(zip(*shown.values(), strict=True)), [len(shown) - 1])


def _mean(row: Row) -> str:
    if row["left_out"]:
        return "left out"
    partly = "*" if 0 < row["measured"] < row["replicates"] else ""
    return partly + ("" if row["exact"] else "~") + _number(row["mean"])


def _number(value: float | None) -> str:
    if value is None:
        return "-"
    if value == 0 or 1000 <= abs(value) < 1e9:
        return f"{value:,.0f}"
    return f"{value:#.4g}".rstrip(".")
