"""Reads a table of clique counts per snapshot, as the clique paper publishes them."""

import re
from decimal import Decimal, InvalidOperation

from cliquedb.errors import InputError
from cliquedb.events import CountTable, Origin
from cliquedb.readers.text import Text

_HEADER = re.compile(r'[,;\t]?"?#nodes"?([,;\t])"?#clique-2\b')


def is_count_table(head: str) -> bool:
    """Whether a file starts with the header ``#nodes,#clique-2,...``."""
    return _HEADER.match(head) is not None


def read_count_table(text: Text, source: str) -> CountTable:
    """Read the table. A count that a double may have rounded stays a float."""
    whole = text.whole()
    separator = next(_HEADER.finditer(text.head))[1]
    lines = enumerate(whole.replace('"', "").split("\n"), start=1)
    (_, header), *rows = (
        (number, [field.strip() for field in line.rstrip(f" {separator}").split(separator)])
        for number, line in lines
        if line.strip(f" {separator}")
    )
    start = 0 if header[0] else 1
    sizes = header[start + 1 :]
    if sizes != [f"#clique-{k}" for k in range(2, len(sizes) + 2)] or not rows:
        raise InputError("expected the columns #nodes, #clique-2, #clique-3... and rows below.")

    nodes, counts = [], []
    for line, fields in rows:
        values = [_count(field, line) for field in fields[start:]]
        while values and not values[-1]:
            values.pop()
        if not 2 <= len(values) <= len(sizes) + 1 or not all(values) or values[0] >= 2**32:
            raise InputError(
                f"line {line}: expected the nodes, then a count for each size up to the largest."
            )
        nodes.append(int(values[0]))
        counts.append(values[1:])
    notes = ["This is a table of clique counts: the network has no edges to analyse further."]
    if rounded := sum(isinstance(count, float) for row in counts for count in row):
        notes.append(f"{rounded:,} counts were stored rounded, and are marked as not exact.")
    return CountTable(nodes, counts, Origin(source, skipped={"header": 1}, notes=tuple(notes)))


def _count(field: str, line: int) -> int | float:
    try:
        value = Decimal(field.replace(",", ".") if field.endswith(",0") else field or "0")
    except InvalidOperation:
        value = Decimal("nan")
    if not value.is_finite() or not 0 <= value < Decimal("1e308") or value != int(value):
        raise InputError(f"line {line}: {field[:40]!r} is not a count.")
    # Digits alone are exact. Otherwise a double was printed, or a spreadsheet cut the digits.
    cut = "e" in field.lower() and int(value.as_tuple().exponent) > 0
    return int(value) if field.isdigit() or (value < 2**53 and not cut) else float(value)
