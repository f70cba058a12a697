"""A time from the exchange or from Formgrader means the instant that the person meant."""

from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from staffroom.model.timestamps import Clock, parse_timestamp

CHICAGO = ("America/Chicago",)


@pytest.mark.parametrize(
    ("text", "clock"),
    [
        ("2026-10-01 17:00:00", Clock(CHICAGO)),
        ("2026-10-01T17:00:00Z", None),
        ("2026-10-01 12:00:00.000000 CDT", Clock(CHICAGO)),
        ("2026-10-01 13:00:00 CDT", Clock(("America/Havana",))),
        ("2026-10-01 12:00:00 CDT", Clock(("UTC", "america/chicago"))),
        ("2026-10-01 19:00:00 CEST", None),
        ("2026-10-01 12:00:00 -0500", None),
        ("2026-10-01T12:00 -05:00", None),
        ("2026-10-01T12:00 UTC-5", None),
        ("2026-10-01 14:00:00.000000 -03", None),
        ("2026-10-01T22:30:00+05:30", None),
        ("2026-10-01T12:00 America/Chicago", None),
        ("01/10/2026 12:00 PM CDT", Clock(CHICAGO, "%d/%m/%Y %I:%M %p %Z")),
        ("2026-10-01 12:00:00", Clock(CHICAGO, "%Y-%m-%d %H:%M:%S")),
    ],
)
def test_every_spelling_of_one_instant(text, clock):
    assert parse_timestamp(text, clock) == datetime(2026, 10, 1, 17)


@pytest.mark.parametrize("zone", ["CDT", "IST", "XYZ"])
def test_an_unclear_abbreviation_is_refused(zone):
    with pytest.raises(ValueError, match="Exchange.timezone"):
        parse_timestamp(f"2026-10-01 12:00:00 {zone}")


def test_the_hour_that_comes_twice_is_told_apart_by_its_abbreviation():
    times = [parse_timestamp(f"2026-11-01 01:30:00 {z}", Clock(CHICAGO)) for z in ("CDT", "CST")]
    assert [time.hour for time in times] == [6, 7]


@settings(derandomize=True, max_examples=100, deadline=None)
@given(
    st.datetimes(datetime(2020, 1, 1), datetime(2035, 1, 1)),
    st.sampled_from(["America/Chicago", "Europe/Dublin", "Asia/Kathmandu", "Pacific/Guam", "UTC"]),
)
def test_what_the_exchange_writes_reads_back(instant, zone):
    local = instant.replace(tzinfo=UTC).astimezone(ZoneInfo(zone))
    assert parse_timestamp(f"{local:%Y-%m-%d %H:%M:%S.%f %Z}", Clock((zone,))) == instant
