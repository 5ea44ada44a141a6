"""What a network's results show, in plain sentences, and what has not been computed."""

from collections.abc import Iterator

from cliquedb.present import comparing, fitting, scaling, windows
from cliquedb.present.document import Document, Facts, Heading
from cliquedb.present.loading import size_and_span
from cliquedb.present.numbers import Row, estimate, percent, plural
from cliquedb.store.connection import Store
from cliquedb.store.report import Results, read


def summary(store: Store, name: str) -> Document:
    """Return a network's size, its findings, and the methods that would add to them."""
    found = read(store, name)
    facts = sentences(found)
    if steps := lacking(found):
        facts["Not computed"] = [", ".join(f".{step}()" for step in steps)]
    return [Heading(f"{name}: {size_and_span(found.record)}"), "", Facts(facts)]


def sentences(found: Results) -> dict[str, list[str]]:
    """Return the findings by topic."""
    topics = {
        "Scaling": _scaling(found),
        "Windows": _windows(found),
        "Links": _links(found.mechanisms["totals"].records()[0]) if found.mechanisms else [],
        "Models": [text for fit in found.fits for text in fitting.findings(fit.__getitem__)],
        "Structure": _structure(found),
        "Comparison": comparing.resemblance(
            [row for run in found.comparisons for row in run.records()]
        ),
        "Cliques": comparing.explanation(found.excess),
    }
    return {topic: said for topic, texts in topics.items() if (said := list(texts))}


def lacking(found: Results) -> dict[str, str]:
    """Return what could still be computed, by the command that would do it."""
    kind = found.record.kind
    steps = {
        "analyze": ("Clique counts and exponents", kind != "static", found.scaling),
        "mechanisms": ("Attachment ratio and link distance", kind == "temporal", found.mechanisms),
        "describe": ("Degrees, distances and clustering", kind != "counts", found.descriptions),
        "fit": ("Fitted growth models", kind != "static", found.fits),
        "compare": ("Comparison with null models", kind != "counts", found.comparisons),
    }
    return {step: what for step, (what, possible, done) in steps.items() if possible and not done}


def _scaling(found: Results) -> Iterator[str]:
    if not (counted := found.scaling):
        return
    yield from scaling.sentences(counted)
    if counted.sampled:
        yield f"Counts are estimated (~) in {plural(counted.sampled, 'snapshot')}."


def _windows(found: Results) -> Iterator[str]:
    for course in found.courses:
        yield f"In {windows.extent(course.windows)}:"
        yield from windows.sentences(course)
    for rows, sums in found.shuffled:
        yield f"Beside timestamp shuffling, in {windows.extent(rows)}:"
        yield from windows.simultaneity(sums)


def _links(totals: Row) -> Iterator[str]:
    if (ratio := totals["attachment_ratio"]) is None:
        yield "There is no attachment ratio: no node linked to a neighbour of its first contact."
    else:
        yield (
            f"Among the neighbours of their first contact, newcomers link to nodes with {ratio:.2f}"
            f" times the mean degree (over {plural(totals['attachment_nodes'], 'node')}; 1 is no "
            "preference)."
        )
    if totals["closing_edges"]:
        real = estimate(totals, "link_distance", totals["exact"])
        null = estimate(totals, "random_distance", False)
        yield f"Connected nodes are {real} steps apart when they link; random pairs are {null}."


def _structure(found: Results) -> Iterator[str]:
    for views in found.descriptions[:1]:
        [row] = views["properties"].records()
        if not row["edges"]:
            return
        yield (
            f"At {plural(row['nodes'], 'node')}{', following direction' * row['directed']}, the "
            f"mean degree is {row['mean_degree']:,.2f}, the mean clustering "
            f"{row['mean_clustering']:.3g} and the mean distance "
            f"{estimate(row, 'mean_distance', row['exact'])}."
        )
        weak = " weak" * row["directed"]
        yield f"The largest{weak} component holds {percent(row['giant_share'])} of the nodes."
