"""Students who hand in one piece of work."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Group:
    name: str
    members: tuple[str, ...]  # ids, in order
    chosen: str = ""  # whose work counts, if several members handed in different work
