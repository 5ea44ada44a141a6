"""The measures that a comparison or a sweep can take, by name."""

import difflib
import re
from collections.abc import Iterable

from cliquedb.checks import listed
from cliquedb.errors import ParameterError

MOST_K = 200

STRUCTURE = (
    "nodes",
    "edges",
    "mean_degree",
    "degree_spread",
    "max_degree",
    "components",
    "giant_share",
    "mean_distance",
    "effective_diameter",
    "mean_clustering",
    "transitivity",
    "small_world",
)
CLIQUE_SIZES = ("mean_clique_size", "largest_clique")
MECHANISMS = ("attachment_ratio", "link_distance", "random_distance")

CHOICES = ", ".join([*STRUCTURE, "cliques_K", *CLIQUE_SIZES, "exponent_K", *MECHANISMS])


def defaults(max_k: int) -> list[str]:
    """Return the measures of a comparison, whose work is bounded: all but the largest clique."""
    counts = [f"cliques_{k}" for k in range(3, max_k + 1)]
    exponents = [f"exponent_{k}" for k in range(2, max_k + 1)]
    return [*STRUCTURE, *counts, "mean_clique_size", *exponents, *MECHANISMS]


def checked(given: str | Iterable[str]) -> list[str]:
    """Return the names in a user's list, once each. Any item may hold several, with commas."""
    names = list(dict.fromkeys(str(word).lower().replace("-", "_") for word in listed(given)))
    if not names:
        raise ParameterError(f"name at least one --measure, from {CHOICES}")
    fixed = (*STRUCTURE, *CLIQUE_SIZES, *MECHANISMS)
    for name in names:
        if name not in fixed and not (sizes("cliques", [name]) or sizes("exponent", [name])):
            close = difflib.get_close_matches(name, fixed, n=1, cutoff=0.75)
            hint = f"Did you mean {close[0]}?" if close else ""
            hint = hint or f"Choose from {CHOICES}, where K is from 2 to {MOST_K}."
            raise ParameterError(f"no measure is named {name!r}. {hint}")
    return names


def sizes(prefix: str, names: Iterable[str]) -> list[int]:
    """Return the K of each name of the form ``prefix_K``."""
    matches = (re.fullmatch(rf"{prefix}_([1-9][0-9]{{0,2}})", name) for name in names)
    return [int(match[1]) for match in matches if match and 2 <= int(match[1]) <= MOST_K]


def needs_growth(name: str) -> bool:
    """Whether a measure means anything only where edges arrive in order."""
    return name in MECHANISMS or name.startswith("exponent_")
