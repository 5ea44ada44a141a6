"""A random network, written in a random dialect by the standard library, reads back as it was."""

import bz2
import csv
import gzip
import io
import lzma
import re
from datetime import datetime, timedelta
from fractions import Fraction

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from reading import pairs, rows

from cliquedb.errors import InputError

EXAMPLES = settings(max_examples=150, suppress_health_check=[HealthCheck.function_scoped_fixture])

NUMBERS = st.integers(0, 30).map(str) | st.integers(0, 10**6).map(str)
WORDS = st.sampled_from(["ann", "Bob", "Zoë", "李", "c#", "NA", "007", "o'neil", "1e5", "x.y-z"])
PHRASES = st.text("ab1 ,;|'\"#é", min_size=1, max_size=8).map(lambda text: f"q{text}q")
HEADERS = [
    ("source", "target", "time"),
    ("FROM", "TO", "Date"),
    ("src_id", "dstId", "ts"),
    ("Sender Name", "Receiver Name", "Time Stamp"),
    ("node1", "node2", "created_at"),
]


def dated(pattern):
    def write(step):
        # Past the 12th, and in a four-digit year, a date has one reading.
        moment = datetime(2001, 3, 13) + timedelta(seconds=step * 997)
        return moment.strftime(pattern), (moment - datetime(1970, 1, 1)).total_seconds()

    return write


TIME_STYLES = [
    lambda step: (str(1_500_000_000 + step), 1_500_000_000 + step),
    lambda step: (str(1_500_000_000_000 + step), 1_500_000_000_000 + step),
    lambda step: (repr(1.5e9 + step / 7), Fraction(repr(1.5e9 + step / 7))),
    dated("%Y-%m-%dT%H:%M:%SZ"),
    dated("%Y-%m-%d %H:%M:%S"),
    dated("%d/%m/%Y %H:%M:%S"),
    dated("%m/%d/%Y %I:%M:%S %p"),
]


@st.composite
def files(draw):
    """Return a file's bytes, the rows that it holds, and how many lines are something else."""
    separator = draw(st.sampled_from([",", ";", "\t", "|", " "]))
    header = draw(st.none() | st.sampled_from(HEADERS))
    kinds = [NUMBERS, WORDS | NUMBERS] + ([WORDS | PHRASES] if header else [])
    name, write_time = draw(st.sampled_from(kinds)), draw(st.sampled_from(TIME_STYLES))
    edges = draw(st.lists(st.tuples(name, name, st.integers(0, 1000)), min_size=1, max_size=25))
    table = [[a, b, write_time(step)[0], "1"] for a, b, step in edges]
    order = draw(st.sampled_from([[0, 1, 2], [0, 1, 3, 2]]))
    if header:
        table.insert(0, [*header, "weight"])
        order = draw(st.permutations(order))

    lines = []
    quoting = draw(st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]))
    for row in table:
        line = io.StringIO()
        writer = csv.writer(line, delimiter=separator, quoting=quoting, lineterminator="")
        writer.writerow(row[at] for at in order)
        lines.append(line.getvalue())
    others = draw(
        st.lists(st.sampled_from(["", separator * 2, "# a, b; c", "% 1 2 3"]), max_size=3)
    )
    for line in others:
        lines.insert(draw(st.integers(0, len(lines) - 1)), line)
    titles = draw(st.sampled_from([[], ["Contacts, by week"]])) if header else []

    end = draw(st.sampled_from(["\n", "\r\n", "\r"]))
    text = end.join(titles + lines) + draw(st.sampled_from(["", end]))
    content = text.encode(draw(st.sampled_from(["utf-8", "utf-8-sig"])))
    pack = draw(
        st.sampled_from([bytes, gzip.compress, bz2.compress, lambda b: lzma.compress(b, preset=0)])
    )
    expected = [(a, b, write_time(step)[1]) for a, b, step in edges]
    return pack(content), expected, len(others) + len(titles) + bool(header)


@EXAMPLES
@given(files())
def test_round_trip(read_text, file):
    content, expected, other_lines = file
    options = {"exact_names": True}
    try:
        events = read_text(content, **options)
    except InputError as error:
        # So few small numbers may as well be flags, or the cells of a matrix.
        if {name for row in expected for name in row[:2]} <= set("0123"):
            return
        # Columns of names that share none may be groups and their members.
        assert {a for a, _, _ in expected} & {b for _, b, _ in expected} <= {"NA"}
        options["columns"] = re.search(r"--columns (\S+) if", str(error))[1]
        events = read_text(content, **options)
    assert rows(events) == expected
    assert sum(events.origin.skipped.values()) == other_lines
    assert pairs(read_text(content, timed=False, **options)) == [row[:2] for row in expected]


@pytest.mark.parametrize("ends", [("ann", "NA"), ("NA", "ann")])
def test_a_column_of_na_is_not_passed_over_for_the_weights(read_text, ends):
    text = f"{','.join(ends)},1,1500000000"
    with pytest.raises(InputError, match="only NA"):
        read_text(text, exact_names=True)
    assert pairs(read_text(text, exact_names=True, columns="1,2,4")) == [ends]
