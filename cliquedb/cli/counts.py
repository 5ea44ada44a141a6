"""Prints counts per node or edge, and estimates."""

import json
import sys
from collections.abc import Iterator
from itertools import islice

from cliquedb.analysis.local import LocalCounts
from cliquedb.cli.output import MOST_TABLE_ROWS, note, print_rows, show
from cliquedb.events import Estimate
from cliquedb.present import formats
from cliquedb.present.document import Table


def print_local(found: LocalCounts, output: str) -> None:
    """Print a row for each node or edge and size, a few at a time: there may be many millions."""
    columns = [*found.labels, "k", "count"]
    if output == "table":
        rows = ((*names, *cell) for names, cells in _entries(found) for cell in cells)
        print_rows(columns, list(islice(rows, MOST_TABLE_ROWS)), output, found.cells.size)
    elif output == "csv":
        formats.write_csv(columns, [])
        for names, cells in _entries(found):
            start = formats.csv_line(names)
            sys.stdout.write("".join([f"{start},{k},{count}\n" for k, count in cells]))
    else:
        sys.stdout.write("[")
        for position, (names, cells) in enumerate(_entries(found)):
            start = json.dumps(dict(zip(found.labels, names, strict=True))).removesuffix("}")
            objects = [f'{start}, "k": {k}, "count": {count}}}' for k, count in cells]
            sys.stdout.write((",\n" if position else "") + ",\n".join(objects))
        sys.stdout.write("]\n")


def _entries(found: LocalCounts) -> Iterator[tuple[tuple[str, ...], Iterator[tuple[int, int]]]]:
    for names, row in zip(zip(*found.labels.values(), strict=True), found.cells, strict=True):
        yield names, zip(found.sizes, row.tolist(), strict=True)


def print_estimates(rows: list[Estimate], output: str) -> None:
    """Print each size's count, marked as exact or with its interval."""
    if output != "table":
        cells = [(row.k, row.count, row.low, row.high, row.exact) for row in rows]
        print_rows(["k", "count", "low", "high", "exact"], cells, output)
        return

    def shown(row: Estimate) -> list[str]:
        if row.exact:
            return [str(row.k), str(row.count), "exact"]
        known = f"{row.low:.3e} to {row.high:.3e}" if row.low else "too few samples for one"
        return [str(row.k), f"~{row.count:.3e}", known]

    show([Table(["k", "count", "95% interval"], list(map(shown, rows)), left=[2])])
    if not all(row.exact for row in rows):
        note(["~ marks an estimate. Larger cliques may exist; --error narrows the intervals."])
