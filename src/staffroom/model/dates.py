"""Dates and time zones as people type them, with an error in place of any guess."""

import re
from datetime import UTC, date, datetime, tzinfo
from difflib import get_close_matches
from zoneinfo import ZoneInfo, available_timezones

from dateutil import parser

_EXAMPLE = 'Write it like "2027-02-05 23:59"'
_ZONE = re.compile(
    r"(.*\d:\d\d(?:\.\d+)?(?:\s*[ap]\.?m\.?)?)\s*"
    r"(?:(?:UTC|GMT)?\s*(?P<offset>[+-]\d\d?(?::?\d\d)?)|(?P<name>(?![ap]\.?m\.?$)[a-z][\w/+:-]*))",
    re.IGNORECASE,
)
_WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")


def zone_named(name: str) -> ZoneInfo:
    """A place's zone, or UTC. Abbreviations are refused: EST has no summer, and IST is in three."""
    wanted = name.strip().replace(" ", "_").lower()
    if wanted in ("utc", "gmt", "z"):
        return ZoneInfo("UTC")
    places = {zone.lower(): zone for zone in available_timezones() if "/" in zone}
    if wanted in places:
        return ZoneInfo(places[wanted])
    alike = [zone for zone in sorted(places) if zone.endswith(f"/{wanted}")]
    alike += get_close_matches(wanted, places, 1, 0.8)
    example = places[alike[0]] if alike else "Europe/London"
    raise ValueError(f'`{name}` is not a known time zone. Name a place, such as "{example}"')


def moment(value: object, zone: tzinfo | None, *, deadline: bool) -> datetime:
    """A TOML date or typed text, in UTC. Raises ValueError with the cause and the remedy.

    A deadline lasts to the end of the last unit that it names: its day, or its minute.
    """
    if isinstance(value, date):
        value = value.isoformat()
    if not isinstance(value, str):
        raise ValueError(f"it is not a date. {_EXAMPLE}")
    text = " ".join(value.split())
    if found := _ZONE.fullmatch(text):
        text, offset = found[1], found["offset"]
        zone = parser.parse(f"00:00 {offset}").tzinfo if offset else zone_named(found["name"])
    local = _clock_time(text, deadline)
    if zone is None:
        raise ValueError(
            'it has no time zone. Put a line like `timezone = "Europe/London"` at the very top'
        )
    first, second = (local.replace(tzinfo=zone, fold=fold) for fold in (0, 1))
    if first.utcoffset() == second.utcoffset():
        return first.astimezone(UTC)
    if first.astimezone(UTC) > second.astimezone(UTC):
        raise ValueError(f"the clocks skip that time in {zone}. Choose another")
    raise ValueError(
        f"that time comes twice in {zone}, as the clocks go back. "
        f'Write "{first:%Y-%m-%d %H:%M %z}" or "{second:%Y-%m-%d %H:%M %z}"'
    )


def _no_zone(name: str | None, offset: int | None) -> None:
    if name or offset is not None:
        raise ValueError


def _clock_time(text: str, deadline: bool) -> datetime:
    day_first = not re.match(r"\d{4}", text)
    try:
        # A part that the text leaves out comes from the default, and so differs between these.
        early, late, swapped = (
            parser.parse(text, default=default, dayfirst=swap, tzinfos=_no_zone)
            for default, swap in [
                (datetime(2000, 1, 1), False),
                (datetime(2004, 3, 3, 23, 59, 59), False),
                (datetime(2000, 1, 1), day_first),
            ]
        )
    except (ValueError, OverflowError):
        raise ValueError(f"it is not a date. {_EXAMPLE}") from None
    if early.date() != late.date() or str(early.year) not in text:
        raise ValueError(f"it needs a day, a month and a four-digit year. {_EXAMPLE}")
    if early != swapped:
        raise ValueError(f"it could be {early:%d %B} or {swapped:%d %B}. {_EXAMPLE}")
    if text[:3].lower() in _WEEKDAYS and text[:3].lower() != _WEEKDAYS[early.weekday()]:
        raise ValueError(f"{early:%d %B %Y} is a {early:%A}. Mend the day or the date")
    if early.hour != late.hour:
        if not deadline:
            raise ValueError(f"it needs a time of day. {_EXAMPLE}")
        return late
    return early.replace(second=late.second) if deadline else early
