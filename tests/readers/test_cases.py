"""Small awkward files and public ones, each against its stated result under two time zones."""

import csv
import time
from datetime import UTC, datetime
from fractions import Fraction
from pathlib import Path

import pytest
from reading import first_contacts, listed, pairs, rows, size

from cliquedb.errors import InputError
from cliquedb.readers import ReadOptions, read

INPUTS = Path(__file__).parents[1] / "inputs"
CASES = list(csv.DictReader((INPUTS / "expected.csv").read_text().splitlines()))
REFUSALS = {
    "ambiguous-dates.csv": "line 2.*01/02/2020.*--time-format",
    "short-row.txt": "line 2.*--skip-bad-rows",
    "latin-1.csv": "line 2.*--encoding",
    "cut-short.txt.gz": "cut short",
    "only-comments.txt": "no edges",
}
FORMATS = {
    "out.radoslaw_email_email": (167, 3250, 37209, True),
    "manufacturing_email.tedges": (167, 3250, 37209, True),
    "email-dnc.edges": (1866, 4384, 9431, True),
    "fb-messages.zip": (1899, 13838, 14319, True),
    "soc-dolphins.mtx": (62, 159, 95, False),
    "Contacts_Hospital.csv": (75, 1139, 8215, True),
    "thiers_2011.csv": (126, 1709, 9448, True),
    "marsden-edges.csv": (269, 2174, 9196, False),
    "ml_enron.csv": (182, 2097, 8578, True),
    "reddit-title-first10.tsv": (16, 9, 0, True),
}


@pytest.fixture(params=["PST8PDT,M3.2.0,M11.1.0", "IST-5:30"])
def zone(request):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TZ", request.param)
        time.tzset()
        yield
    time.tzset()


def stated_time(text):
    if "-" not in text:
        return Fraction(text)
    return datetime.fromisoformat(text).replace(tzinfo=UTC).timestamp()


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["file"])
def test_small_case(case, zone):
    path = INPUTS / case["file"]
    if case["outcome"] == "refuse":
        with pytest.raises(InputError, match=f"{path.name}.*{REFUSALS[path.name]}"):
            read(path)
        return
    events = read(path)
    assert size(events) == (int(case["nodes"]), int(case["edges"]), int(case["triangles"]))
    assert pairs(read(path, timed=False)) == pairs(events)
    if case["outcome"] == "static":
        assert events.clock is None
        return
    found = [Fraction(tick, 10**events.clock.decimals) for tick in first_contacts(events).values()]
    assert min(found) == stated_time(case["first_edge_time"])
    assert max(found) == stated_time(case["last_edge_time"])


def test_the_named_options_settle_the_refusals():
    def with_options(name, **options):
        return read(INPUTS / name, ReadOptions(**options))

    assert pairs(with_options("latin-1.csv", encoding="latin-1")) == [("Zoë", "René")]
    assert with_options("short-row.txt", skip_bad_rows=True).origin.skipped == {"bad": 1}
    for order, first in (("day-first", "2020-02-01"), ("month-first", "2020-01-02")):
        assert with_options("ambiguous-dates.csv", time_format=order).ticks[0] == stated_time(first)
    assert len(read(INPUTS / "ambiguous-dates.csv", timed=False).pairs) == 2


@pytest.mark.parametrize("name", FORMATS)
def test_public_format(name, reference):
    path = reference / "formats" / name
    events = read(path)
    assert (*size(events), events.clock is not None) == FORMATS[name]
    assert pairs(read(path, timed=False)) == pairs(events)
    again = read(path, ReadOptions(**events.origin.options))
    assert (again.ticks == events.ticks).all() and pairs(again) == pairs(events)


def test_dates_and_unix_times_of_one_network_agree(reference, zone):
    konect = read(reference / "formats" / "out.radoslaw_email_email")
    dated = read(reference / "formats" / "manufacturing_email.tedges")
    assert sorted(konect.ticks) == sorted(dated.ticks)


def test_dimacs_graph(reference):
    assert size(read(reference / "static" / "keller4.clq"))[:2] == (171, 9435)


def test_citations_dated_by_their_papers(reference):
    edges, dates = (reference / "temporal" / f"cit-HepPh{end}.txt.gz" for end in ("", "-dates"))
    with pytest.raises(InputError, match=r"8,819 nodes.*leading zeros.*--strip-zeros"):
        read(edges, ReadOptions(node_times=dates))
    events = read(edges, ReadOptions(node_times=dates, strip_zeros=True))
    assert (len(events.names), len(first_contacts(events))) == (34546, 420877)
    assert len(listed(events)) == 30558


def test_published_tables(reference):
    for path in (reference / "published").iterdir():
        table, lines = read(path), path.read_text().split()[1:]
        stated = [[float(cell) for cell in line.split(",") if cell] for line in lines]
        assert [[n, *counts] for n, counts in zip(table.nodes, table.counts, strict=True)] == stated
        assert all(isinstance(c, float) == (c >= 2**53) for row in table.counts for c in row)


def test_standard_input(monkeypatch):
    with (INPUTS / "late-surprise.csv.gz").open() as stream:
        monkeypatch.setattr("sys.stdin", stream)
        assert rows(read("-"))[-1] == ("007", "7", Fraction("10.6"))
        assert not stream.closed
