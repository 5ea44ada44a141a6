"""Shows results in a notebook. Importing it is quick: the rest waits until one is shown."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING

from cliquedb.errors import UnknownNetworkError

if TYPE_CHECKING:
    from rich.console import RenderableType

    from cliquedb.methods.base import StoredSnapshot
    from cliquedb.store.connection import Store

_LATEST_EDGES = 5


class Displayed(ABC):
    """A result that prints as its terminal summary, and shows the same in a notebook."""

    @abstractmethod
    def _summary(self) -> RenderableType: ...

    def __repr__(self) -> str:
        from cliquedb.present import terminal

        return terminal.as_text(self._summary())

    def _repr_html_(self) -> str:
        return as_html(self._summary())


def as_html(summary: RenderableType) -> str:
    """Return a terminal summary as paragraphs and tables, which take the notebook's own style."""
    from cliquedb.present.report import markup

    return markup.render("notebook.html", blocks=markup.blocks(summary))


def network_html(store: Store, name: str) -> str | None:
    """Return a network's size, its stored findings and what is left to ask; None if it is gone."""
    from cliquedb.present.report import findings

    try:
        return as_html(findings.summary(store, name))
    except UnknownNetworkError:
        return None


def snapshot_html(snapshot: StoredSnapshot, caption: str) -> str:
    """Return a snapshot's caption, and its latest edges if its network is still as it was."""
    from rich.console import Group

    from cliquedb.present.terminal import line, table
    from cliquedb.store import networks

    query = """
        select source, target, coalesce(timestamp::varchar, time_exact, '-') from network_edges
        where network = ? and edge >= ? and edge < ? order by edge
    """
    record, span = snapshot.record, [max(snapshot.edges - _LATEST_EDGES, 0), snapshot.edges]
    with snapshot.store.reading() as connection:
        unchanged = networks.find(connection, record.name) == record
        rows = connection.execute(query, [record.name, *span]).fetchall() if unchanged else []
    parts: list[RenderableType] = [line(caption, "bold")]
    if rows:
        parts += [line("Its last edges:", "dim"), table(["source", "target", "time"], rows)]
    return as_html(Group(*parts))
