"""nbgrader's timestamp.txt, read without its guesses about time zones."""

import re
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

TIMESTAMP_FILE = "timestamp.txt"
LATE_FILE = "late.txt"  # stands for a LATE mark that comes with no time


def parse_timestamp(text: str) -> datetime | None:
    """An ISO date and time, then perhaps a zone's name or an offset, as naive UTC.

    Empty text is None, no zone means UTC, and anything else raises ValueError.
    """
    text = text.strip()
    if not text:
        return None
    named = re.fullmatch(r"(.*\d)\s+([A-Za-z][\w/+-]*)", text)
    moment = datetime.fromisoformat(named[1] if named else text)
    if named and not moment.tzinfo:
        try:
            moment = moment.replace(tzinfo=ZoneInfo(named[2]))
        except (KeyError, OSError) as error:
            raise ValueError(f"unknown time zone {named[2]}") from error
    return moment.astimezone(UTC).replace(tzinfo=None) if moment.tzinfo else moment
