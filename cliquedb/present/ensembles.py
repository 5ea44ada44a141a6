"""An ensemble's counts and exponents, for a terminal."""

from rich.table import Table

from cliquedb.present.terminal import number, table
from cliquedb.store.queries import Rows

LEGEND = (
    "Means over the members, and the range that holds 95% of them. "
    "* An exponent from fewer than 16 snapshots."
)


def summary(final: Rows) -> Table:
    """Return a row for each clique size. A static model has no exponents."""
    rows = [
        [
            str(row["k"]),
            _count(row["count"], 1),
            f"{_count(row['count_low'], 0)} to {_count(row['count_high'], 0)}",
            number(row["exponent"]) + ("*" if row["tentative"] else " "),
            "-"
            if row["exponent"] is None
            else f"{number(row['exponent_low'])} to {number(row['exponent_high'])}",
        ]
        for row in final.records()
    ]
    shown = 5 if any(row["exponent"] is not None for row in final.records()) else 3
    columns = ["k", "cliques", "range", "exponent", "range"]
    return table(columns[:shown], [row[:shown] for row in rows])


def _count(value: float, places: int) -> str:
    return number(value, places) if value < 1e9 else f"{value:.3e}"
