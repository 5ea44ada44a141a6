"""The summary of an ensemble."""

from collections.abc import Sequence

from cliquedb.present.comparing import range_note
from cliquedb.present.document import Document, Heading, Note, Table
from cliquedb.present.numbers import Row, number, plural


def summary(name: str, members: int, final: Sequence[Row]) -> Document:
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
        for row in final
    ]
    shown = 5 if any(row["exponent"] is not None for row in final) else 3
    columns = ["k", "cliques", "range", "exponent", "range"]
    notes = [range_note(row["coverage"], row["members"]) for row in final[:1]]
    notes += ["* Tentative in some member."] * any(row["tentative"] for row in final)
    title = Heading(f"Ensemble {name}: the mean and range of {plural(members, 'network')}")
    return [title, "", Table(columns[:shown], [row[:shown] for row in rows]), "", *map(Note, notes)]


def _count(value: float, places: int) -> str:
    return number(value, places) if value < 1e9 else f"{value:.3e}"
