"""Renders documents and the report as HTML. All text is escaped."""

import html
import re
from functools import cache

import jinja2
from markupsafe import Markup

from cliquedb.present.document import Document
from cliquedb.text import printable

_POWER = re.compile(r"\b([Nk])\^(~?)(-?\d[\d,]*\.\d+)")


def for_notebook(document: Document) -> str:
    """Return paragraphs and tables that take the notebook's own style."""
    return render("notebook.html", blocks=document)


def render(template: str, **values: object) -> str:
    """Fill a template."""
    return _templates().get_template(template).render(**values)


def _raise_powers(text: str) -> Markup:
    def raised(power: re.Match[str]) -> str:
        # A small tilde would read as a minus.
        return f"{'about ' if power[2] else ''}<i>{power[1]}</i><sup>{power[3]}</sup>"

    return Markup(_POWER.sub(raised, html.escape(text)))


def _visible(value: object) -> object:
    return printable(value) if type(value) is str else value


@cache
def _templates() -> jinja2.Environment:
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        finalize=_visible,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters |= {"powers": _raise_powers, "kind": lambda block: type(block).__name__}
    return templates
