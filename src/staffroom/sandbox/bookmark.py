"""Which statement a child is running, in a small file that outlasts a hang or a crash.

A message for each statement would wake the grader far more often than it needs to know.
"""

import mmap
from collections.abc import Callable
from pathlib import Path

_BYTES = 4


def _path(scratch: Path) -> Path:
    return scratch.with_suffix(".bookmark")


def mover(scratch: Path) -> Callable[[int], None]:
    """The child's end, which it must take before it is confined."""
    with _path(scratch).open("r+b") as file:
        memory = mmap.mmap(file.fileno(), _BYTES)

    def move(statement: int) -> None:
        memory[:] = (statement + 1).to_bytes(_BYTES)

    return move


class Bookmark:
    """The grader's end. It is not mapped, since a child could cut the file short."""

    def __init__(self, scratch: Path) -> None:
        self._path = _path(scratch)
        self._path.touch(0o600)
        self._file = self._path.open("r+b", buffering=0)
        self.clear()

    def clear(self) -> None:
        self._file.seek(0)
        self._file.write(bytes(_BYTES))

    def read(self) -> int | None:
        self._file.seek(0)
        number = int.from_bytes(self._file.read(_BYTES))
        return number - 1 if number else None

    def close(self) -> None:
        self._file.close()
        self._path.unlink(missing_ok=True)
