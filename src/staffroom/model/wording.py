"""Pieces of messages."""

from collections.abc import Sequence

MAX_NAMES = 6


def some_names(students: Sequence[str]) -> str:
    more = len(students) - MAX_NAMES
    return ", ".join(students[:MAX_NAMES]) + (f" and {more} more" if more > 0 else "")
