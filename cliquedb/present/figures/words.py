"""What figures call the models and measures that the views name."""

from cliquedb.present.figures.style import literal

_MODELS = {
    "lpam": "LPAM",
    "forest-fire": "Forest Fire",
    "copying": "Copying",
    "barabasi-albert": "Barabási\N{EN DASH}Albert",
    "watts-strogatz": "Watts\N{EN DASH}Strogatz",
    "gnp": "$G(n, p)$",
    "gnm": "$G(n, m)$",
    "kronecker": "Kronecker",
    "rewired": "Rewired",
    "shuffled": "Shuffled times",
}
_MEASURES = {
    "max_degree": "Largest degree",
    "giant_share": "Giant component's share",
    "small_world": "Small-world index",
    "random_distance": "Random pairs' distance",
}


def model(name: str) -> str:
    """A model's name in print. A user's own keeps theirs."""
    return _MODELS.get(name) or literal(name)


def measure(name: str) -> str:
    """A measure's name in print."""
    kind, _, k = name.partition("_")
    if k.isdigit():
        return f"{k}-cliques" if kind == "cliques" else f"Exponent, $k$ = {k}"
    return _MEASURES.get(name) or name.replace("_", " ").capitalize()


def parameter(name: str) -> str:
    """A parameter's name in print: a single letter is a symbol."""
    if name in ("nodes", "mean_degree"):
        return measure(name)
    return f"${name}$" if len(name) == 1 and name.isascii() and name.isalpha() else literal(name)
