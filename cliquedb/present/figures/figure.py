"""What a figure is: its words, the step that it needs, and who paints it."""

from __future__ import annotations

import pkgutil
import shlex
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, NamedTuple

if TYPE_CHECKING:
    from cliquedb.store.connection import Connection


def command_for(command: str, name: str) -> str:
    """Put a name in place of NAME, as a shell needs it."""
    return command.replace("NAME", shlex.quote(name))


class Step(NamedTuple):
    """A command, with NAME for the network, and a view that has rows once it has run."""

    command: str
    view: str
    takes_counts: bool = False
    """Whether it can be run on a network that has no edges."""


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
    subject : {"network", "sweep"}
        What the names are of, and the column that holds them.
    several : bool
        Whether several networks share its axes. Otherwise each gets a panel.
    by_size : bool
        Whether it shows each clique size, and so takes `max_k`.
    growing : bool
        Whether it needs a network with times.
    unless : str
        Why it may have nothing to show, even after its step.
    finder : str
        ``module:function`` in `cliquedb.studies`, for rows that no query gives. It takes the store
        and the name, and returns more of the painter's DataFrames.
    """

    name: str
    title: str
    caption: str
    step: Step
    painter: str
    subject: Literal["network", "sweep"] = "network"
    several: bool = False
    by_size: bool = False
    growing: bool = False
    unless: str = "it has no edges"
    finder: str = ""

    def lacking(self, connection: Connection, names: Sequence[str]) -> list[str]:
        """Return those of `names` whose results are missing."""
        from cliquedb.store import figures

        found = figures.drawable(connection, self.name, self.subject, names, self.growing)
        return [name for name in names if name not in found]

    def explain(self, connection: Connection, name: str) -> str:
        """Say why a name is lacking, and what to do about it."""
        from cliquedb.store import figures, networks

        has_no_edges = self.subject == "network" and networks.get(connection, name).kind == "counts"
        if has_no_edges and not self.step.takes_counts:
            return f"{name} has only clique counts, and the {self.name} figure needs its edges."
        if figures.has_rows(connection, self.step.view, self.subject, name):
            return f"{name} has nothing for the {self.name} figure to show: {self.unless}."
        command = command_for(self.step.command, name)
        return f"{name} has no results for the {self.name} figure. Run `{command}` first."

    @property
    def paint(self) -> Callable[..., None]:
        """The painter, imported."""
        painter: Callable[..., None] = pkgutil.resolve_name(f"{__package__}.{self.painter}")
        return painter
