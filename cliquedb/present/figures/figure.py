"""What a figure is: its words, the rows that it needs, and who paints them."""

from __future__ import annotations

import pkgutil
import shlex
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, NamedTuple

if TYPE_CHECKING:
    import pandas as pd

    from cliquedb.store.connection import Connection


def command_for(command: str, name: str) -> str:
    """Put a name in place of NAME, as a shell needs it."""
    return command.replace("NAME", shlex.quote(name))


class Step(NamedTuple):
    """A command, with NAME for the network, and a view that has rows once it has run."""

    command: str
    view: str


@dataclass(frozen=True)
class Figure:
    """One kind of figure.

    Attributes
    ----------
    name, title, caption : str
        What commands call it, its heading, and one sentence on what it shows.
    step : Step
        What computes the results that it needs.
    painter : str
        ``module:function``. The function takes axes, the names, a DataFrame for each query, and
        its options by keyword.
    queries : mapping of str to str
        What it reads from the views. The figure can be drawn once the first has rows.
    subject : {"network", "sweep"}
        What the names are of, and the column that holds them.
    several : bool
        Whether it takes more than one name.
    growing : bool
        Whether it needs a network with times.
    unless : str
        Why it may have nothing to show, even after its step.
    """

    name: str
    title: str
    caption: str
    step: Step
    painter: str
    queries: Mapping[str, str]
    subject: Literal["network", "sweep"] = "network"
    several: bool = False
    growing: bool = False
    unless: str = "it has no edges"

    @property
    def command(self) -> str:
        """The command that computes what it needs, with NAME for the network."""
        return self.step.command

    def available(self, connection: Connection, names: Sequence[str]) -> bool:
        """Say whether the results that it needs are stored, for every one of `names`."""
        if not names or (len(names) > 1 and not self.several):
            return False
        return not self.lacking(connection, names)

    def lacking(self, connection: Connection, names: Sequence[str]) -> list[str]:
        """Return those of `names` whose results are missing."""
        needed = self._narrowed(next(iter(self.queries.values())), names)
        query = f"select distinct {self.subject} from ({needed})"
        if self.growing:
            query += (
                " where network in (select network from network_summary where kind != 'static')"
            )
        found = {name for (name,) in connection.execute(query, list(names)).fetchall()}
        return [name for name in names if name not in found]

    def explain(self, connection: Connection, name: str) -> str:
        """Say why a name is lacking, and what to do about it."""
        if connection.execute(self._narrowed(f"from {self.step.view}", [name]), [name]).fetchall():
            return f"{name} has nothing for the {self.name} figure to show: {self.unless}."
        command = command_for(self.command, name)
        return f"{name} has no results for the {self.name} figure. Run `{command}` first."

    def read(self, connection: Connection, names: Sequence[str]) -> dict[str, pd.DataFrame]:
        """Return the rows of each query for `names`, in no particular order."""
        from cliquedb.store.queries import fetch_frame

        return {
            key: fetch_frame(connection, self._narrowed(query, names), names)
            for key, query in self.queries.items()
        }

    @property
    def paint(self) -> Callable[..., None]:
        """The painter, imported."""
        painter: Callable[..., None] = pkgutil.resolve_name(f"{__package__}.{self.painter}")
        return painter

    def _narrowed(self, query: str, names: Sequence[str]) -> str:
        return f"from ({query}) where {self.subject} in ({', '.join('?' * len(names))})"
