"""The summary of a fit."""

import json
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from cliquedb.present import kronecker
from cliquedb.present.document import Document, Heading, Table, paragraphs
from cliquedb.present.numbers import Row, number, plural
from cliquedb.store.queries import Rows
from cliquedb.studies.kronecker import Initiator

_SCORES = {"kl": ("kl", "KL"), "counts": ("count_error", "count error")}
_MEASURES: dict[tuple[str, int | None], tuple[str, int]] = {
    ("edges", None): ("edges", 0),
    ("mean_clique_size", None): ("mean size", 2),
    ("largest_clique", None): ("largest", 0),
    **{("exponent", k): (f"exp. k={k}", 2) for k in (2, 3, 4)},
}


def summary(rows: Callable[[str], Rows], initiator: Initiator | None = None) -> Document:
    """Return the ranking, what it means, the parameters, and the models beside the data."""
    ranking = rows("ranking").records()
    parts = _growth(ranking, rows) if ranking else []
    return paragraphs([*parts, kronecker.summary(initiator) if initiator else []])


def findings(rows: Callable[[str], Rows]) -> Iterator[str]:
    """Say in a few sentences what one ranking shows, for the report."""
    ranking = rows("ranking").records()
    first = ranking[0]
    models = ", ".join(row["model"] for row in ranking)
    yield f"Fitted from {first['min_nodes']:,} to {first['max_nodes']:,} nodes: {models}."
    yield from verdicts(ranking)
    values = [
        f"{row['parameter']} = {row['estimate']:g} (plausibly {row['low']:g} to {row['high']:g})"
        for row in rows("ranges").records()
        if row["model"] == first["model"]
    ]
    if values:
        yield f"For {first['model']}, {' and '.join(values)}."


def _growth(ranking: Sequence[Row], rows: Callable[[str], Rows]) -> list[Document]:
    return [
        _heading(ranking),
        [_scores(ranking)],
        list(verdicts(ranking)),
        _ranges(ranking, rows("ranges").records()),
        [_measures(ranking, rows("measures").records())],
        _held_out(rows("holdout").records()),
    ]


def verdicts(ranking: Sequence[Row]) -> Iterator[str]:
    """Say in plain sentences what the rows of `model_ranking` for one basis show."""
    leader, *others = ranking
    if tied := [row["model"] for row in others if row["tied"]]:
        yield f"{leader['model']} scores best, but cannot be told apart from {_listed(tied)}."
    elif others:
        yield f"{leader['model']} fits best, and clearly so."
    tested = [row for row in ranking if row["p_value"] is not None]
    if unlike := [row["model"] for row in tested if row["p_value"] < 0.05]:
        yield f"The data does not look like a realization of {_listed(unlike)}."
    for row in ranking:
        if row["at_work_limit"]:
            yield (
                f"The fitted {row['model']} is as dense as the work limit allows, and a denser one "
                "might score better. Raise --max-steps or lower --max-nodes to see."
            )
        if row["is_bound"]:
            yield (
                f"{row['fresh_over_limit']} of {row['fresh']} fresh realizations of {row['model']} "
                "passed the work limit, so its mean is a lower bound (>=). Raise --max-steps to "
                "finish them."
            )


def as_json(rows: Callable[[str], Rows], initiator: Initiator | None = None) -> dict[str, Any]:
    """Return a fit's tables as JSON values."""
    names = ("ranking", "ranges", "finalists", "measures", "holdout")
    tables = {name: rows(name).records() for name in names}
    tables["kronecker"] = [vars(initiator)] if initiator else []
    for row in (*tables["ranking"], *tables["finalists"], *tables["holdout"]):
        row["parameters"] = json.loads(row["parameters"])
    return tables


def _heading(ranking: Sequence[Row]) -> Document:
    first = ranking[0]
    total, dropped, over = (
        sum(row[column] for row in ranking) for column in ("realizations", "dropped", "over_limit")
    )
    return [
        Heading(f"{first['network']}: fitted on {_extent(first)}"),
        (
            f"{first['search'].capitalize()} search, seed {first['seed']}: "
            f"{plural(total, 'realization')}, {dropped:,} dropped, {over:,} over a limit"
        ),
    ]


def _scores(ranking: Sequence[Row]) -> Table:
    column, label = _SCORES[ranking[0]["score"]]
    columns = ["rank", "model", f"mean {label}", "95% interval", "best run", "MeanMLE", "p"]
    cells = [
        [
            str(row["rank"]),
            row["model"],
            (">=" if row["is_bound"] else "") + _score(row[f"mean_{column}"]),
            f"{_score(row[f'{column}_low'])} to {_score(row[f'{column}_high'])}"
            + ("+" if row["is_bound"] else ""),
            _score(row[f"best_{column}"]),
            ("<=" if row["is_bound"] else "") + number(row["mean_mle"], 2),
            number(row["p_value"], 2),
        ]
        for row in ranking
    ]
    return Table(columns, cells, left=[1])


def _ranges(ranking: Sequence[Row], ranges: Sequence[Row]) -> Document:
    cells = [
        [
            row["model"],
            row["parameter"],
            f"{row['estimate']:g}",
            f"{row['low']:g} to {row['high']:g}",
        ]
        for ranked in ranking
        for row in ranges
        if row["model"] == ranked["model"]
    ]
    columns = ["model", "parameter", "estimate", "plausible (90%)"]
    return [Table(columns, cells, left=[0, 1])] if cells else []


def _measures(ranking: Sequence[Row], measures: Sequence[Row]) -> Table:
    found = {(row["model"], row["measure"], row["k"]): row for row in measures}

    def cells(model: str, column: str) -> Iterator[str]:
        for (measure, k), (_, places) in _MEASURES.items():
            yield number(found.get((model, measure, k), {}).get(column), places)

    rows = [["(data)", *cells(ranking[0]["model"], "observed")]]
    rows += [[row["model"], *cells(row["model"], "mean")] for row in ranking]
    return Table(["", *(label for label, _ in _MEASURES.values())], rows, left=[0])


def _held_out(scores: Sequence[Row]) -> Document:
    if not scores:
        return []
    columns = {
        "mean KL": "mean_kl",
        "standard error": "kl_error",
        "median KL": "median_kl",
        "count error": "mean_count_error",
    }
    cells = [
        [row["model"], *(_score(row[column]) for column in columns.values())] for row in scores
    ]
    bounds = [
        (
            f"{row['fresh_over_limit']} of {row['fresh']} realizations of {row['model']} passed "
            "the work limit, so its scores are lower bounds."
        )
        for row in scores
        if row["is_bound"]
    ]
    heading = Heading(f"Held out: {_extent(scores[0])}")
    return [heading, Table(["model", *columns], cells, left=[0]), *bounds]


def _extent(row: Row) -> str:
    start = f", grown from {row['start_nodes']:,}" if row["start_nodes"] else ""
    sizes = f"{row['min_nodes']:,} to {row['max_nodes']:,}"
    return f"{plural(row['snapshots'], 'snapshot')} of {sizes} nodes{start}"


def _score(value: float | None) -> str:
    return number(value, 4 if value is not None and value < 0.1 else 3)


def _listed(names: Sequence[str]) -> str:
    return " or ".join(filter(None, [", ".join(names[:-1]), names[-1]]))
