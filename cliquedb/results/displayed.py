"""How a result shows itself."""

from abc import ABC, abstractmethod

from cliquedb.present.document import Document


class Displayed(ABC):
    """A result that prints as its summary, and shows the same in a notebook."""

    @abstractmethod
    def document(self) -> Document:
        """Return its summary."""

    def __repr__(self) -> str:
        from cliquedb.present import terminal

        return terminal.as_text(self.document())

    def _repr_html_(self) -> str:
        return as_html(self.document())


def as_html(document: Document) -> str:
    """Render a document for a notebook."""
    from cliquedb.present import html

    return html.for_notebook(document)
