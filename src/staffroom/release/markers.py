"""The marked regions of a master: solutions, hidden tests and mark schemes."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher

from traitlets.config import Config

from staffroom.model.master import Master

KINDS = ("solution", "hidden test", "mark scheme")
_ALIKE = 0.84


class Markers:
    """nbgrader's delimiters, as this course configures them."""

    def __init__(self, config: Config) -> None:
        def pair(section: str, trait: str, words: str) -> tuple[str, str]:
            begin, end = (
                config[section].get(f"{edge}_{trait}_delimeter", f"{edge.upper()} {words}")
                for edge in ("begin", "end")
            )
            return begin, end

        self.pairs = {
            "solution": pair("ClearSolutions", "solution", "SOLUTION"),
            "hidden test": pair("ClearHiddenTests", "test", "HIDDEN TESTS"),
            "mark scheme": pair("ClearMarkScheme", "mark_scheme", "MARK SCHEME"),
        }
        self.all = [marker for pair in self.pairs.values() for marker in pair]

    @classmethod
    def of(cls, master: Master) -> "Markers":
        """Those under which this master was released."""
        return cls(Config(master.settings))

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

    def faults(self, source: str) -> Iterator[str]:
        """Markers that are mistyped, unopened or unclosed."""
        lines = source.split("\n")
        for line in lines:
            if not any(marker in line for marker in self.all) and (meant := self._meant(line)):
                yield f"`{line.strip()}` looks like a mistyped `{meant}`"
        for begin, end in self.pairs.values():
            found = [begin if begin in x else end for x in lines if begin in x or end in x]
            if found != [begin, end] * (len(found) // 2):
                yield f"its `{begin}` and `{end}` lines do not pair up"

    def _meant(self, line: str) -> str | None:
        text = line.strip()
        letters = re.sub(r"[^A-Z]", "", text.upper())
        if not 6 <= len(letters) <= 30 or not (
            text.startswith(("#", "=", "<!--")) or text.isupper()
        ):
            return None
        letters = re.sub(r"^(START|STOP)", lambda m: "BEGIN" if m[0] == "START" else "END", letters)
        likeness = {
            marker: SequenceMatcher(None, letters, re.sub(r"[^A-Z]", "", marker.upper())).ratio()
            for marker in self.all
        }
        meant = max(likeness, key=likeness.__getitem__)
        # A heading such as "## Solution" or "# Hidden tests" is close, but has no first word.
        rest = re.sub(r"[^A-Z]", "", meant.upper().partition(" ")[2])
        heading = letters.removeprefix("THE").rstrip("S") == rest.rstrip("S")
        return meant if likeness[meant] >= _ALIKE and not heading else None
