"""The study of several networks."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from cliquedb.present import markup, report, studying
from cliquedb.present.document import Document
from cliquedb.results.displayed import Displayed
from cliquedb.store import studies
from cliquedb.store.connection import Store
from cliquedb.store.files import PathLike
from cliquedb.store.queries import Rows

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, repr=False)
class Study(Displayed):
    """The main findings on several networks. Printing it gives the command's table.

    Attributes
    ----------
    networks : list of str
        Their names in the database.
    failed : dict of str to str
        Each source that could not be loaded, with the reason.
    """

    store: Store
    networks: Sequence[str]
    failed: Mapping[str, str]

    def table(self) -> pd.DataFrame:
        """Return their rows of `study_summary`."""
        import pandas as pd

        found = self.rows()
        sizes = ("largest_clique", "largest_seen", "window_largest_clique")
        return pd.DataFrame(found.rows, columns=found.columns).astype(dict.fromkeys(sizes, "Int64"))

    def rows(self) -> Rows:
        """Return the same as plain Python values."""
        with self.store.reading() as connection:
            return studies.summary(connection, self.networks)

    def to_latex(self) -> str:
        """Return the printed table as a LaTeX ``tabular``."""
        return markup.tables(self.document(), "latex")

    def to_markdown(self) -> str:
        """Return the printed table in Markdown."""
        return markup.tables(self.document(), "markdown")

    def report(self, path: PathLike, *, overwrite: bool = False) -> Path:
        """Write one web page on them, and return its full path."""
        return report.write(self.store, self.networks, path, overwrite, list(self.failed))

    def document(self) -> Document:
        return studying.summary(self.rows().records(), self.failed)
