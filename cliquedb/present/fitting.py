"""The summary of a fit."""

import json
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from cliquedb.present import kronecker
from cliquedb.present.document import Document, Heading, Note, Table, paragraphs
from cliquedb.present.numbers import Row, number, percent, plural
from cliquedb.store.queries import Rows
from cliquedb.studies.kronecker import Initiator

_SCORES = {"kl": ("kl", "KL"), "counts": ("count_error", "count error")}
_ANCHOR = Note("A newcomer's anchor is the one of its links that is next to most of the others.")
_ROUNDED = {"0%": "<1%", "100%": ">99%"}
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
        f"{row['parameter']} = {row['estimate']:g} ({_range(row)})"
        for row in rows("ranges").records()
        if row["model"] == first["model"]
    ]
    if values and first["adequate"]:
        yield f"For {first['model']}, with 90% ranges, {' and '.join(values)}."


def _growth(ranking: Sequence[Row], rows: Callable[[str], Rows]) -> list[Document]:
    return [
        [Heading(f"{ranking[0]['network']}: fitted on {_extent(ranking[0])}"), *verdicts(ranking)],
        _misfits(ranking, rows("checks").records()),
        [_weighed(ranking) if ranking[0]["score"] == "history" else _scores(ranking)],
        _ranges(ranking, rows("ranges").records()),
        _measures(ranking, rows("measures").records()),
        _held_out(rows("holdout").records()),
        [_work(ranking)],
    ]


def verdicts(ranking: Sequence[Row]) -> Iterator[str]:
    """Say in plain sentences what the rows of `model_ranking` for one basis show."""
    if ranking[0]["score"] == "history":
        yield from _mechanism(ranking)
    else:
        yield from _nearest(ranking, f"has the least {_SCORES[ranking[0]['score']][1]}")
        if ranking[0]["score"] == "kl":
            yield "KL sees only the shares of the clique sizes, and not how many cliques there are."
    for row in ranking:
        if row["given_edges"]:
            yield f"{row['model']} was given the data's number of edges at each snapshot."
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


def _mechanism(ranking: Sequence[Row]) -> Iterator[str]:
    adequate, rejected, untested = (
        [row["model"] for row in ranking if row["adequate"] is answer]
        for answer in (True, False, None)
    )
    leader, *rivals = (row for row in ranking if row["tied"])
    if len(rejected) == len(ranking) > 1:
        yield "None of these models could have made the data."
    elif adequate:
        yield f"{_listed(adequate)} could have made the data."
    if rejected and (adequate or untested or len(ranking) == 1):
        yield f"The data was not made by {_listed(rejected)}."
    if untested:
        yield f"The work limit stopped the test of {_listed(untested, 'and')}. Raise --max-steps."
    if len(adequate) > 1:
        odds = f"{leader['model']} is the most probable ({_probability(leader)})"
        names = [f"{row['model']} ({_probability(row)})" for row in rivals]
        yield f"{odds}, but cannot be told apart from {_listed(names)}." if rivals else f"{odds}."
    if not adequate:
        yield from _nearest(ranking, "comes nearest in its clique counts")


def _nearest(ranking: Sequence[Row], lead: str) -> Iterator[str]:
    leader, *others = ranking
    is_limited = leader["is_bound"] or any(row["at_work_limit"] for row in others)
    opening = f"{'Within the work limit, ' * is_limited}{leader['model']} {lead}"
    if tied := [row["model"] for row in others if row["tied"]]:
        yield f"{opening}, but cannot be told apart from {_listed(tied)}."
    elif others:
        yield f"{opening}."


def as_json(rows: Callable[[str], Rows], initiator: Initiator | None = None) -> dict[str, Any]:
    """Return a fit's tables as JSON values."""
    names = ("ranking", "ranges", "finalists", "measures", "checks", "holdout")
    tables = {name: rows(name).records() for name in names}
    tables["kronecker"] = [vars(initiator)] if initiator else []
    for row in (*tables["ranking"], *tables["finalists"], *tables["holdout"]):
        row["parameters"] = json.loads(row["parameters"])
    return tables


def _work(ranking: Sequence[Row]) -> Note:
    first = ranking[0]
    total, over = (sum(row[column] for row in ranking) for column in ("realizations", "over_limit"))
    return Note(
        f"{first['search'].capitalize()} search, seed {first['seed']}: "
        f"{plural(total, 'realization')}, {over:,} over a limit."
    )


def _misfits(ranking: Sequence[Row], checks: Sequence[Row]) -> Document:
    """Show the worst of each rejected model's counts, and the worst of how its links form."""
    cells = []
    for ranked in (row for row in ranking if row["adequate"] is False):
        far = [row for row in checks if row["model"] == ranked["model"] and row["is_far"]]
        worst = {row["kind"] == "count": row for row in reversed(far)}
        cells += [
            [row["model"], row["meaning"], _figure(row, "median"), _figure(row, "observed")]
            for row in far
            if row in worst.values()
        ]
    table = Table(["model", "gets most wrong", "it has", "data"], cells, left=[0, 1])
    return [table, *[_ANCHOR] * any("anchor" in row[1] for row in cells)] if cells else []


def _figure(check: Row, column: str) -> str:
    value = check[column]
    return (
        percent(value)
        if check["kind"] == "share"
        else number(value, 2 * (check["kind"] == "ratio"))
    )


def _weighed(ranking: Sequence[Row]) -> Table:
    cells = [
        [
            str(row["rank"]),
            row["model"],
            {True: "yes", False: "no", None: "-"}[row["adequate"]],
            number(row["p_value"], 2),
            _probability(row),
            *_mean(row, "count_error"),
        ]
        for row in ranking
    ]
    columns = ["rank", "model", "adequate", "p", "probability", "count error", "95% interval"]
    return Table(columns, cells, left=[1])


def _probability(row: Row) -> str:
    # The ratio of two estimated likelihoods never supports certainty.
    return (
        "-"
        if row["probability"] is None
        else _ROUNDED.get(text := f"{row['probability']:.0%}", text)
    )


def _mean(row: Row, column: str) -> list[str]:
    interval = f"{_score(row[f'{column}_low'])} to {_score(row[f'{column}_high'])}"
    return [
        ">=" * row["is_bound"] + _score(row[f"mean_{column}"]),
        interval + "+" * row["is_bound"],
    ]


def _scores(ranking: Sequence[Row]) -> Table:
    column, label = _SCORES[ranking[0]["score"]]
    columns = ["rank", "model", f"mean {label}", "95% interval", "best run", "MeanMLE", "p"]
    cells = [
        [
            str(row["rank"]),
            row["model"],
            *_mean(row, column),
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
            _range(row),
            "90% credible" if ranked["adequate"] else "closest runs",
        ]
        for ranked in ranking
        for row in ranges
        if row["model"] == ranked["model"]
    ]
    columns = ["model", "parameter", "estimate", "range", ""]
    return [Table(columns, cells, left=[0, 1, 4])] if cells else []


def _range(row: Row) -> str:
    return f"{row['low']:g} to {row['high']:g}"


def _measures(ranking: Sequence[Row], measures: Sequence[Row]) -> Document:
    found = {(row["model"], row["measure"], row["k"]): row for row in measures}

    def cells(model: str, column: str) -> Iterator[str]:
        for (measure, k), (_, places) in _MEASURES.items():
            yield number(found.get((model, measure, k), {}).get(column), places)

    rows = [["(data)", *cells(ranking[0]["model"], "observed")]]
    rows += [[row["model"], *cells(row["model"], "mean")] for row in ranking]
    return [
        Table(["", *(label for label, _ in _MEASURES.values())], rows, left=[0]),
        Note("Sizes are at the last fitted snapshot, and exponents are over the fitted ones."),
    ]


def _held_out(scores: Sequence[Row]) -> Document:
    if not scores:
        return []
    columns = {
        "mean KL": "mean_kl",
        "std. error": "kl_error",
        "median KL": "median_kl",
        "count error": "mean_count_error",
        "for k>=3": "mean_count_error_3",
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


def _listed(names: Sequence[str], word: str = "or") -> str:
    return f" {word} ".join(filter(None, [", ".join(names[:-1]), names[-1]]))
