"""Turns a figure's options into the rows that they ask for."""

from collections.abc import Sequence

from pandas import DataFrame

from cliquedb.checks import listed
from cliquedb.errors import ParameterError

Models = str | Sequence[str] | None
"""Names of models, as a list or with commas. None is all of them."""


def one(table: DataFrame, column: str, wanted: str | None) -> tuple[str, DataFrame]:
    """Return the wanted value of a column, by default its first, and the rows that have it."""
    held = list(dict.fromkeys(table[column]))
    value = held[0] if wanted is None else _match(column, wanted, held)
    return value, table[table[column] == value]


def of_models(table: DataFrame, wanted: Models, some: bool = False) -> DataFrame:
    """Return the rows of the wanted models. With `some`, there must be one at least."""
    if wanted is None:
        return table
    held = list(dict.fromkeys(table.model))
    chosen = [_match("model", name, held) for name in listed(wanted)]
    if some and not chosen:
        raise ParameterError(f"name at least one model, from {', '.join(held)}")
    return table[table.model.isin(chosen)]


def _match(kind: str, wanted: str, held: Sequence[str]) -> str:
    def plain(name: str) -> str:
        return str(name).strip().lower().replace("-", "_")

    for name in sorted(held, key=lambda name: name != wanted):
        if plain(name) == plain(wanted):
            return name
    choice = f"Choose from {', '.join(held)}." if held else "There is none to choose from."
    raise ParameterError(f"this figure has no results for the {kind} {wanted!r}. {choice}")
