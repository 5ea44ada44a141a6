"""The clique paper's findings, each as a test of one network's stored results."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from statistics import NormalDist, fmean
from typing import Literal

from cliquedb import _core
from cliquedb.store.analyses import Findings, Row

Verdict = Literal["yes", "partly", "unclear", "no"]
Judged = tuple[Verdict, str] | None
"""A verdict and the numbers behind it, or None if the results to test are missing."""

STRAIGHT_FROM, ROUGHLY_STRAIGHT_FROM = 0.98, 0.9
"""The r² from which a curve counts as straight on logarithmic axes, or partly so."""

COMPARED_SIZES = range(2, 6)

_LEAST_DIFFERENCE = 0.05
"""Models whose errors differ by less than this share are equally near."""


@dataclass(frozen=True)
class Evidence:
    """What is known of one network: its scaling, and its rows of three views."""

    scaling: Findings
    mechanisms: Row | None
    ranking: Sequence[Row]
    measures: Sequence[Row]


@dataclass(frozen=True)
class Claim:
    """A finding of the paper."""

    name: str
    text: str
    test: Callable[[Evidence], Judged]


def _enough(series: Row) -> bool:
    """Say whether the paper's code would report this exponent."""
    return bool(series["points"] >= 16)


def _firm(found: Evidence) -> list[Row]:
    rows = found.scaling.exponents
    return [row for row in rows if _enough(row) and row["exponent"] is not None]


def _densifies(found: Evidence) -> Judged:
    if not (firm := _firm(found)):
        return None
    slope, low, high = (firm[0][key] for key in ("exponent", "exponent_low", "exponent_high"))
    return firm[0]["densifying"], f"N^{slope:.2f}, {low:.2f} to {high:.2f} by window"


def _steepens(found: Evidence) -> Judged:
    if len(firm := _firm(found)) < 2:
        return None
    slopes = [row["exponent"] for row in firm]
    rises = sum(after > before for before, after in pairwise(slopes))
    verdict: Verdict = "yes" if rises == len(slopes) - 1 else "partly"
    return (
        verdict if slopes[-1] > slopes[0] else "no",
        f"{slopes[0]:.2f} to {slopes[-1]:.2f} at k = {firm[-1]['k']}; "
        f"{rises} of {len(slopes) - 1} steps rise",
    )


def _envelope(found: Evidence) -> Judged:
    if not (row := found.scaling.envelope) or not _enough(row) or row["r2"] is None:
        return None
    verdict: Verdict = "partly" if row["r2"] >= ROUGHLY_STRAIGHT_FROM else "no"
    return (
        "yes" if row["r2"] >= STRAIGHT_FROM else verdict,
        f"r² {row['r2']:.3f}; N^{row['exponent']:.2f}, "
        f"{row['exponent_low']:.2f} to {row['exponent_high']:.2f} by window",
    )


def _attaches(found: Evidence) -> Judged:
    if not (row := found.mechanisms) or (ratio := row["attachment_ratio"]) is None:
        return None
    return "yes" if ratio > 1 else "no", f"ratio {ratio:.2f}"


def _links_locally(found: Evidence) -> Judged:
    if not (row := found.mechanisms) or not row["closing_edges"]:
        return None
    real, null = (
        (row[f"{each}_distance_low"], row[f"{each}_distance_high"]) for each in ("link", "random")
    )
    return (
        _below(real, null),
        f"{'~' * (not row['exact'])}{row['link_distance']:.2f} against "
        f"~{row['random_distance']:.2f} at random",
    )


def _beats(model: str, rival: str, found: Evidence) -> Judged:
    ranked = {row["model"]: row for row in found.ranking}
    if not ranked.keys() >= {model, rival}:
        return None
    rows = ranked[model], ranked[rival]
    lower, higher = sorted(rows, key=lambda row: row["mean_kl"])
    error = math.hypot(*((row["kl_high"] - row["kl_low"]) / 2 for row in rows))
    verdict: Verdict = "yes" if lower is rows[0] else "no"
    # A mean that is only a lower bound cannot win, nor one that the work limit held back lose.
    limited = lower["is_bound"] or higher["at_work_limit"]
    if limited or higher["mean_kl"] - lower["mean_kl"] <= error:
        verdict = "unclear"
    scores = (f"{'>=' * row['is_bound']}{row['mean_kl']:.3f}" for row in rows)
    return verdict, "mean KL {} against {}".format(*scores)


def _nearer(measure: str, rivals: Sequence[str], found: Evidence) -> Judged:
    cells = {
        (row["model"], row["k"]): row
        for row in found.measures
        if row["measure"] == measure and None not in (row["mean"], row["observed"])
    }
    models = ["lpam", *rivals]
    sizes = [k for k in (None, *COMPARED_SIZES) if all((model, k) in cells for model in models)]
    if not sizes:
        return None
    gaps, spans = [], []
    for rows in ([cells[model, k] for k in sizes] for model in models):
        gap = fmean(abs(row["mean"] - row["observed"]) for row in rows)
        margin = fmean(map(_margin, rows))
        margin = max(margin, gap * _LEAST_DIFFERENCE / 2)
        gaps.append(f"{gap:.2f}")
        spans.append((gap - margin, gap + margin))
    each = {_below(spans[0], rival) for rival in spans[1:]}
    verdict: Verdict = "no" if "no" in each else "unclear" if "unclear" in each else "yes"
    return verdict, f"off by {gaps[0]} against {' and '.join(gaps[1:])}"


def _margin(row: Row) -> float:
    """Return half the 95% interval of a measure's mean, from the range of its realizations."""
    if not row["coverage"]:
        return math.inf
    deviation = (row["high"] - row["low"]) / (2 * NormalDist().inv_cdf((1 + row["coverage"]) / 2))
    return float(_core.student_t(row["realizations"] - 1) * deviation / row["realizations"] ** 0.5)


def _below(ours: Sequence[float | None], theirs: Sequence[float | None]) -> Verdict:
    """Say whether one interval lies wholly below another."""
    (low, high), (their_low, their_high) = ours, theirs
    if high is not None and their_low is not None and high < their_low:
        return "yes"
    return "no" if low is not None and their_high is not None and low > their_high else "unclear"


CLAIMS = [
    Claim("densification", "Edges grow faster than nodes", _densifies),
    Claim("steepening", "Exponents rise with clique size", _steepens),
    Claim("envelope", "The envelope is near a power law", _envelope),
    Claim("attachment", "Newcomers prefer high degrees", _attaches),
    Claim("locality", "Links form between nearby nodes", _links_locally),
    Claim("lpam-copying", "LPAM has lower KL than copying", partial(_beats, "lpam", "copying")),
    Claim(
        "fire-copying",
        "Forest Fire has lower KL than copying",
        partial(_beats, "forest-fire", "copying"),
    ),
    Claim(
        "lpam-fire", "LPAM has lower KL than Forest Fire", partial(_beats, "lpam", "forest-fire")
    ),
    Claim(
        "lpam-exponents",
        "LPAM's exponents are nearer than copying's",
        partial(_nearer, "exponent", ["copying"]),
    ),
    Claim(
        "lpam-mean-size",
        "LPAM's mean clique size is the nearest",
        partial(_nearer, "mean_clique_size", ["copying", "forest-fire"]),
    ),
]
