"""The clique paper's findings, tested."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from cliquedb.present import reproducing
from cliquedb.present.document import Document
from cliquedb.results.displayed import Displayed
from cliquedb.studies.reproduce import Tested

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, repr=False)
class Reproduction(Displayed, Tested):
    """The paper's findings, tested. Printing it gives the command's summary."""

    def table(self) -> pd.DataFrame:
        """Return a row for each network and finding. An untested one has no verdict."""
        import pandas as pd

        return pd.DataFrame(self.rows.rows, columns=self.rows.columns)

    def document(self) -> Document:
        return reproducing.summary(self.rows.records(), self.missing, self.notes)
