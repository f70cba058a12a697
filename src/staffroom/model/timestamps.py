"""nbgrader's timestamp.txt, read without its guesses about time zones."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from staffroom.model.dates import zone_named

TIMESTAMP_FILE = "timestamp.txt"
LATE_FILE = "late.txt"  # stands for a LATE mark that comes with no time

_ZONED = re.compile(
    r"(?P<time>.*\d:\d\d(?:\.\d+)?(?:\s*[AP]M)?|.*\d(?=\s))\s*"
    r"(?:(?:UTC|GMT)?(?P<sign>[+-])(?P<hours>\d\d?):?(?P<minutes>\d\d)?"
    r"|(?P<name>(?![AP]M$)[A-Za-z][\w/+-]*))"
)


@dataclass(frozen=True)
class Clock:
    """What a course's settings say about its timestamps."""

    zones: tuple[str, ...] = ()  # `Exchange.timezone`, then course.toml's
    format: str = ""  # `Exchange.timestamp_format`, if it is set


def parse_timestamp(text: str, clock: Clock | None = None) -> datetime | None:
    """A date and time, then perhaps a zone, its abbreviation or an offset, as naive UTC.

    Empty text is None, and anything unclear raises ValueError. No zone means UTC, unless the
    exchange is set to write none.
    """
    text, clock = text.strip(), clock or Clock()
    if not text:
        return None
    found = _ZONED.fullmatch(text)
    local = None
    with suppress(ValueError):
        form = re.sub(r"\s*%[zZ]$", "", clock.format)
        local = datetime.strptime(found["time"] if found else text, form)
        if not found and form == clock.format and clock.zones:
            local = local.replace(tzinfo=local.tzinfo or _place(clock.zones[0]))
    local = local or datetime.fromisoformat(found["time"] if found else text)
    if local.tzinfo:
        return local.astimezone(UTC).replace(tzinfo=None)
    if found and found["sign"]:
        offset = timedelta(hours=int(found["hours"]), minutes=int(found["minutes"] or 0))
        return local - offset if found["sign"] == "+" else local + offset
    return local - _offset(found["name"], local, clock) if found else local


@cache
def _place(name: str) -> ZoneInfo:
    try:
        return ZoneInfo(name)
    except (KeyError, OSError):
        with suppress(ValueError):
            return zone_named(name)
    raise ValueError(f"unknown time zone {name}")


@cache
def _every_zone() -> tuple[str, ...]:
    return tuple(available_timezones())


def _offset(name: str, local: datetime, clock: Clock) -> timedelta:
    """An abbreviation is the course's own zone if it fits, or else must mean one thing anywhere."""
    if name.upper() in ("UTC", "GMT", "Z"):
        return timedelta()
    if "/" in name:
        return _place(name).utcoffset(local) or timedelta()

    def meanings(zones: tuple[str, ...]) -> set[timedelta]:
        times = (local.replace(tzinfo=_place(zone), fold=fold) for zone in zones for fold in (0, 1))
        return {t.utcoffset() or timedelta() for t in times if str(t.tzname()).upper() == name}

    name = name.upper()
    offsets = meanings(clock.zones[:1]) or meanings(clock.zones) or meanings(_every_zone())
    if len(offsets) != 1:
        problem = "could be several time zones" if offsets else "is no time zone on that day"
        raise ValueError(f"{name} {problem}; set Exchange.timezone to the place")
    return offsets.pop()
