"""CSV and JSON for other programs, with every digit of every count."""

import csv
import io
import json
import math
import sys
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal

from cliquedb.text import guard_formula


def write_csv(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Write a table to stdout."""
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(map(guard_formula, columns))
    writer.writerows(map(_csv_cell, row) for row in rows)


def csv_line(cells: Sequence[object]) -> str:
    """Return one row, without a line end."""
    buffer = io.StringIO()
    csv.writer(buffer).writerow(map(_csv_cell, cells))
    return buffer.getvalue().removesuffix("\r\n")


def write_json(value: object) -> None:
    """Write standard JSON to stdout. Infinities and NaN, which it lacks, become text."""
    print(json.dumps(_json_value(value), allow_nan=False, default=str))


def write_json_records(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Write a table to stdout as a list of objects, a row at a time."""
    sys.stdout.write("[")
    for at, row in enumerate(rows):
        record = _json_value(dict(zip(columns, row, strict=True)))
        sys.stdout.write(",\n" * bool(at) + json.dumps(record, allow_nan=False, default=str))
    sys.stdout.write("]\n")


def joined(names: Sequence[str]) -> str:
    """Put names in one cell, between semicolons, with quotes where CSV would need them."""
    text = ";".join(names)
    if text.count(";") < len(names) and '"' not in text:
        return text
    buffer = io.StringIO()
    csv.writer(buffer, delimiter=";").writerow(names)
    return buffer.getvalue().removesuffix("\r\n")


def _csv_cell(value: object) -> object:
    if isinstance(value, str):
        return guard_formula(value)
    return str(value).lower() if isinstance(value, bool) else value


def _json_value(value: object) -> object:
    if isinstance(value, Mapping):
        return {str(key): _json_value(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_json_value(item) for item in value]
    if isinstance(value, float) and not math.isfinite(value):
        return json.dumps(value)
    if isinstance(value, Decimal) and Decimal(str(float(value))) == value:
        return float(value)
    return value
