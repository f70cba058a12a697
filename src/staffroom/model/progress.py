"""What a command tells its caller while it works."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Notice:
    """Something that the person should know now."""

    text: str


@dataclass(frozen=True)
class Step:
    done: int
    total: int


Report = Callable[[Notice | Step], None]


def silent(_: Notice | Step) -> None:
    """The report of a caller that shows no progress."""
