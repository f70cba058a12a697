"""Have nbgrader read times as they were meant.

Its own parser takes `-0500` for 500 seconds, and an abbreviation such as CDT for UTC.
"""

import sys
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import nbgrader.apps.api
import nbgrader.utils
from dateutil import parser

from staffroom.course.folder import Course
from staffroom.model.timestamps import Clock, parse_timestamp


def mend_times(root: Path) -> None:
    """Formgrader loads the configuration again for each request, and so calls this again."""
    clocks: list[Clock] = []

    def parse_utc(time: datetime | str | None) -> datetime | None:
        if isinstance(time, datetime):
            return time.astimezone(UTC).replace(tzinfo=None) if time.tzinfo else time
        if time is None:
            return None
        # Read late, since the file that called us may set Exchange.timezone further down.
        clocks[:] = clocks or [Course(root).clock]
        return _instant(time, clocks[0])

    for name, module in list(sys.modules.items()):
        if name.startswith("nbgrader.") and "parse_utc" in vars(module):
            vars(module)["parse_utc"] = parse_utc
    # Formgrader would offer today's offset, which is an hour out for a date across a clock change.
    nbgrader.apps.api.to_numeric_tz = lambda zone: zone or "UTC"


def _instant(text: str, clock: Clock) -> datetime | None:
    try:
        return parse_timestamp(text, clock)
    except ValueError:
        # nbgrader also takes dates such as "Feb 5 2027 5pm EST". Only the zone is read our way.
        named: list[Any] = []
        local = parser.parse(text, tzinfos=lambda *zone: named.extend(zone))
        name, offset = named or (None, None)
        if offset is not None:
            return parser.parse(text).astimezone(UTC).replace(tzinfo=None)
        return parse_timestamp(f"{local.isoformat()} {name or 'UTC'}", clock)
