"""What the columns of a table mean, and how to ask when that is not plain."""

from dataclasses import dataclass, field

from cliquedb.errors import InputError
from cliquedb.readers.tables import Table

MATRIX = {"--layout matrix": "it is an adjacency matrix, or one of nodes by groups"}
RAGGED = {
    "--layout adjacency-list": "a row is a node and then its neighbours",
    "--layout metis": "a first row of sizes is followed by each node's neighbours",
    "--layout groups": "a row lists the members of a group",
}


@dataclass
class Choice:
    """The columns to read, counted from 0."""

    ends: tuple[int, int] = (0, 1)
    members: list[int] = field(default_factory=list)
    """The columns of a group's members, or of the many targets of `ends[0]`."""
    group: list[int] = field(default_factory=list)
    time: list[int] = field(default_factory=list)
    """Empty in a static network. Several are joined with spaces."""
    end: list[int] = field(default_factory=list)
    """The same for the end of a spell."""
    time_kind: str = "number"
    """As in `Values.kind`, or ``serial`` for a spreadsheet's numbers of days."""
    weight: int | None = None
    signs: str = "weights"
    """What the signs in that column say: ``weights``, ``entries`` (0 is no edge), or ``changes``
    and ``directed changes`` (a negative one removes the edge)."""
    kept: dict[str, int] = field(default_factory=dict)
    """The columns to store, by name."""
    missing: list[str] = field(default_factory=list)
    """The words that stand for no node."""
    notes: list[str] = field(default_factory=list)

    def used(self) -> list[int]:
        """Return the columns that have a meaning."""
        weight = [] if self.weight is None else [self.weight]
        meant = (*self.ends, *self.members, *self.group, *self.time, *self.end, *weight)
        return sorted({*meant, *self.kept.values()})

    def keep(self, table: Table, columns: list[str | int]) -> None:
        """Store these columns too. Weights that have no name are called ``weight``."""
        for column in columns:
            if (
                column == "weight"
                and self.weight is not None
                and column not in (table.header or ())
            ):
                self.kept["weight"] = self.weight
            else:
                at = table.find(column)
                self.kept[table.name(at)] = at

    def as_option(self) -> str:
        """Return the value of ``--columns`` that makes the same choice."""
        parts = [[self.ends[0]], [self.ends[1]], self.time, self.end]
        return ",".join("+".join(str(at + 1) for at in part) for part in parts if part)


def question(problem: str, table: Table, readings: dict[str, str]) -> InputError:
    """Return a refusal that shows the first rows, and the option that gives each reading."""
    options = "".join(f"\n  {option} if {meaning}" for option, meaning in readings.items())
    return InputError(f"{problem}. It begins:{table.first_rows()}\nPass one of:{options}")
