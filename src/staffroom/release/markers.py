"""The marked regions of a master: solutions, hidden tests and mark schemes."""

import re
from collections.abc import Iterator, Mapping
from difflib import SequenceMatcher
from typing import Any

from staffroom.model.master import Master

DEFAULT_PAIRS = {
    "solution": ["BEGIN SOLUTION", "END SOLUTION"],
    "hidden test": ["BEGIN HIDDEN TESTS", "END HIDDEN TESTS"],
    "mark scheme": ["BEGIN MARK SCHEME", "END MARK SCHEME"],
}
KINDS = tuple(DEFAULT_PAIRS)
_ALIKE = 0.84


class Markers:
    """nbgrader's delimiters, as a master's `settings` have them."""

    def __init__(self, settings: Mapping[str, Any]) -> None:
        self.pairs: dict[str, list[str]] = settings.get("markers", DEFAULT_PAIRS)
        self.all = [marker for pair in self.pairs.values() for marker in pair]

    @classmethod
    def of(cls, master: Master) -> "Markers":
        return cls(master.settings)

    def _edges(self, source: str, kind: str) -> list[bool]:
        """True for each line that opens a region, and False for each that closes one."""
        begin, end = self.pairs[kind]
        return [begin in line for line in source.split("\n") if begin in line or end in line]

    def split(self, source: str, kind: str) -> list[tuple[bool, str]]:
        """The cell's stretches of lines, each with whether it is inside a region of this kind."""
        begin, end = self.pairs[kind]
        stretches: list[tuple[bool, list[str]]] = [(False, [])]
        for line in source.split("\n"):
            if begin in line or end in line:
                stretches.append((begin in line, []))
            else:
                stretches[-1][1].append(line)
        return [(inside, "\n".join(lines)) for inside, lines in stretches if lines]

    def regions(self, source: str, kind: str) -> list[str]:
        return [text for inside, text in self.split(source, kind) if inside]

    def without(self, source: str, kind: str) -> str:
        return "\n".join(text for inside, text in self.split(source, kind) if not inside)

    def opens(self, source: str, kind: str) -> bool:
        return any(self._edges(source, kind))

    def unclosed(self, source: str, kind: str) -> bool:
        edges = self._edges(source, kind)
        return (True, True) in zip(edges, [*edges[1:], True], strict=False)

    def unopened(self, source: str, kind: str) -> bool:
        edges = self._edges(source, kind)
        return (False, False) in zip([False, *edges], edges, strict=False)

    def unpaired(self, kind: str) -> str:
        return "its `{}` and `{}` lines do not pair up".format(*self.pairs[kind])

    def mistyped(self, source: str) -> Iterator[str]:
        for line in source.split("\n"):
            if not any(marker in line for marker in self.all) and (meant := self._meant(line)):
                yield f"`{line.strip()}` looks like a mistyped `{meant}`"

    def _meant(self, line: str) -> str | None:
        text = line.strip()
        letters = _letters(text)
        if not 6 <= len(letters) <= 30 or not (
            text.startswith(("#", "=", "<!--")) or text.isupper()
        ):
            return None
        letters = re.sub(r"^(START|STOP)", lambda m: "BEGIN" if m[0] == "START" else "END", letters)
        # In a course with markers of its own, nbgrader's usual ones hide nothing.
        usual = (marker for pair in DEFAULT_PAIRS.values() for marker in pair)
        meanings = dict(zip([*usual, *self.all], self.all * 2, strict=True))
        likeness = {m: SequenceMatcher(None, letters, _letters(m)).ratio() for m in meanings}
        nearest = max(likeness, key=likeness.__getitem__)
        # A heading such as "## Solution" or "# Hidden tests" is close, but has no first word.
        rest = _letters(nearest.partition(" ")[2])
        heading = letters.removeprefix("THE").rstrip("S") == rest.rstrip("S")
        return meanings[nearest] if likeness[nearest] >= _ALIKE and not heading else None


def _letters(text: str) -> str:
    return re.sub(r"[^A-Z]", "", text.upper())
