"""Slow results, kept from one build to the next under a key of all that they depend on."""

from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from staffroom.course.files import read_tree, write_atomically
from staffroom.course.folder import Course
from staffroom.model.digests import digest, digest_tree

_CODE_THAT_MAKES_THEM = ("site", "markup", "questions", "release")


class Memory:
    def __init__(self, course: Course) -> None:
        self._folder = course.root / ".staffroom" / "site"

    @cached_property
    def _machinery(self) -> str:
        package = Path(__file__).parents[1]
        return digest(digest_tree(read_tree(package / part)) for part in _CODE_THAT_MAKES_THEM)

    def recall(self, name: str, key: str, make: Callable[[], bytes]) -> bytes:
        """Each `name` keeps only its latest result."""
        path, stamp = self._folder / digest([name]), digest([key, self._machinery]).encode()
        with suppress(FileNotFoundError):
            if (stored := path.read_bytes()).startswith(stamp):
                return stored.removeprefix(stamp)
        result = make()
        write_atomically(path, stamp + result)
        return result
