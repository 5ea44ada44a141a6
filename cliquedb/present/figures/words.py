"""What figures call the models and measures that the views name."""

from collections.abc import Callable

from pandas import DataFrame

from cliquedb.analysis import properties
from cliquedb.present.figures.style import literal

_MODELS = {
    "lpam": "LPAM",
    "forest-fire": "Forest Fire",
    "copying": "Copying",
    "active-core": "Active core",
    "lpam-links": "LPAM with links",
    "barabasi-albert": "Barabási\N{EN DASH}Albert",
    "watts-strogatz": "Watts\N{EN DASH}Strogatz",
    "gnp": "$G(n, p)$",
    "gnm": "$G(n, m)$",
    "kronecker": "Kronecker",
    "rewired": "Rewired",
    "rewired-growth": "Rewired growth",
    "shuffled": "Shuffled times",
}


def model(name: str) -> str:
    """A model's name in print. A user's own keeps theirs."""
    return _MODELS.get(name) or literal(name)


def marking(rows: DataFrame) -> Callable[[str], str]:
    """Return what names a model, and says so if it was rejected wherever these rows have it."""
    rejected = rows.groupby("model").rejected.all()
    return lambda name: model(name) + " (rejected)" * bool(rejected.get(name, False))


def measure(name: str) -> str:
    """A measure's name in print."""
    if (known := properties.find(name)) is None:
        return literal(name)
    return (known.label[0].upper() + known.label[1:]).replace("k=", "$k$ = ")


def parameter(name: str) -> str:
    """A parameter's name in print: a single letter is a symbol."""
    if name in ("nodes", "mean_degree"):
        return measure(name)
    return f"${name}$" if len(name) == 1 and name.isascii() and name.isalpha() else literal(name)
