"""A confined child tries what it must be denied, before it runs anything of a student's."""

import os
import socket
from collections.abc import Callable, Sequence
from pathlib import Path

NOT_CONFINED = b"!"  # a child's first byte, when the reason follows and it serves nothing


class NotConfined(Exception):
    """The message completes "The sandbox does not hold here: ..."."""


def witnesses(private: Sequence[str], folder: Path) -> list[Path]:
    """Files to try: the course's, where this machine has it, and one beside the scratch folders."""
    own = folder / "witness"
    own.touch(0o600)
    found = [own]
    for root in map(Path, private):
        found += [root / "gradebook.db", root / "course.toml"]
        found += filter(None, [next(root.glob("source/*/*.ipynb"), None)])
    return [path for path in found if os.path.isfile(path)]


def prove(secrets: Sequence[Path], outside: Path, *, sockets_denied: bool) -> None:
    acts: dict[str, Callable[[], object]] = {
        f"read {path}": path.open for path in reversed(secrets)
    }
    acts["write outside its folder"] = (outside / f"written-{os.getpid()}").touch
    if sockets_denied:
        acts["open a socket"] = socket.socket
    for act, attempt in acts.items():
        try:
            attempt()
        except OSError:
            continue
        raise NotConfined(f"a confined process could {act}")
