from datetime import UTC, date, datetime, timedelta, timezone
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cliquedb.errors import InputError, ParameterError
from cliquedb.times import DAY, SECOND, Clock, calendar_months, merge_clocks, rescale

SECONDS = Clock(0, SECOND, dated=True)
MOMENT = datetime(2020, 1, 25, 14, 5, tzinfo=UTC)


@pytest.mark.parametrize(
    "moment",
    [
        "2020-01-25T14:05:00Z",
        "2020-01-25 14:05",
        "2020/1/25 2:05 pm",
        "2020-01-25T19:35:00.000+05:30",
        "2020-01-25 09:05:00-05",
        "2020-01-25 14:05:00 UTC",
        "20200125T140500Z",
        "25.01.2020 14:05",
        "1/25/20 14:05",
        "25-Jan-20 14:05",
        "January 25th, 2020 at 2:05 PM",
        "Sat, 25 Jan 2020 06:05:00 -0800 (PST)",
        "Sat Jan 25 14:05:00 +0000 2020",
        "25/Jan/2020:15:05:00 +0100",
        MOMENT.astimezone(timezone(timedelta(hours=-3))),
        MOMENT.replace(tzinfo=None),
        np.datetime64("2020-01-25T14:05"),
        pd.Timestamp(MOMENT).tz_convert("Asia/Tokyo"),
        1579961100,
        np.float64(1579961100),
        "1.5799611e9",
        Fraction(1579961100),
    ],
)
def test_spellings_of_one_moment(moment):
    assert SECONDS.to_ticks(moment) == MOMENT.timestamp()


@given(st.datetimes(datetime(1000, 1, 1), datetime(9999, 1, 1)))
def test_dates_agree_with_the_standard_library(moment):
    clock = Clock(3, 10**6, dated=True)
    micro = (moment - datetime(1970, 1, 1)) // timedelta(microseconds=1)
    assert clock.to_ticks(moment) == micro
    assert datetime.fromisoformat(clock.format(micro)) == moment


@pytest.mark.parametrize("moment", ["01/02/2020", "1,234", "soon", "2020-02-30", "", None, "nan"])
def test_unclear_moments(moment):
    with pytest.raises(ParameterError):
        SECONDS.to_ticks(moment)


def test_plain_numbers_take_neither_dates_nor_units():
    assert (Clock(2).to_ticks(0.125), Clock(2).span_ticks("3")) == (Fraction(25, 2), 300)
    with pytest.raises(ParameterError, match="plain numbers"):
        Clock().to_ticks(date(2020, 1, 1))
    with pytest.raises(ParameterError, match="--time-unit"):
        Clock().span_ticks("30 days")


@pytest.mark.parametrize(
    "span",
    [
        "36h",
        "1.5 Days",
        "1 day, 12 hours",
        129600,
        timedelta(1.5),
        np.timedelta64(36, "h"),
        pd.Timedelta("36h"),
    ],
)
def test_spellings_of_one_span(span):
    assert SECONDS.span_ticks(span) == 129600


@pytest.mark.parametrize("span", ["0 days", "-3", "3 parsecs", "", "5m", timedelta(-1)])
def test_bad_spans(span):
    with pytest.raises(ParameterError):
        SECONDS.span_ticks(span)


def test_calendar_months():
    spans = ["1 month", "year", "1.5 years", "0.5 months", "4 weeks", "12", 12]
    assert list(map(calendar_months, spans)) == [1, 12, 18, None, None, None, None]


CLOCKS = st.builds(Clock, st.integers(0, 6), st.sampled_from([1, 10**6, SECOND, DAY, 7 * DAY]))


@given(CLOCKS, CLOCKS, st.integers(-(10**15), 10**15))
def test_merging_keeps_every_time(a, b, tick):
    def nanoseconds(tick, clock):
        return Fraction(int(tick) * clock.unit_nanoseconds, 10**clock.decimals)

    merged = merge_clocks(a, b)
    for clock in (a, b):
        moved = rescale(np.array([tick]), clock, merged)[0]
        assert nanoseconds(moved, merged) == nanoseconds(tick, clock)


@pytest.mark.parametrize("other", [Clock(), Clock(0, SECOND)])
def test_clocks_that_cannot_be_mixed(other):
    with pytest.raises(InputError, match="cannot be mixed"):
        merge_clocks(SECONDS, other)
