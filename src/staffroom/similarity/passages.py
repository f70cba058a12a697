"""A stretch of a notebook, in a form that renaming, layout and comments do not change."""

import builtins
import keyword
import re
from collections.abc import Collection, Container, Iterator
from dataclasses import dataclass
from typing import NamedTuple

MAX_TOKENS = 2000  # of one cell; the rest of a pasted table tells nothing more
CODE_RUNS, PROSE_RUNS = (5,), (2, 3)

_CODE = re.compile(
    r"""(?P<remark>\#[^\n]*|\"\"\"[\s\S]*?(?:\"\"\"|\Z)|'''[\s\S]*?(?:'''|\Z))
    | (?P<text>"[^"\n]*"|'[^'\n]*')
    | (?P<name>[^\W\d]\w*)(?P<set>(?=\s*=(?!=)))?
    | \d[\w.]* | \S""",
    re.VERBOSE,
)
_WORD = re.compile(r"\w+")
_PYTHONS = frozenset(keyword.kwlist) | frozenset(vars(builtins))


class Token(NamedTuple):
    form: str
    start: int
    end: int
    name: str = ""  # a variable's own, which `form` hides


@dataclass(frozen=True, eq=False)
class Passage:
    text: str
    tokens: list[Token]
    lengths: tuple[int, ...]

    def within(self, runs: Container[int]) -> list[Token]:
        """The tokens that are part of one of these runs."""
        forms = tuple(token.form for token in self.tokens)
        inside = {
            place
            for length in self.lengths
            for first in range(len(forms) - length + 1)
            if hash(forms[first : first + length]) in runs
            for place in range(first, first + length)
        }
        return [self.tokens[place] for place in sorted(inside)]

    def features(self) -> set[int]:
        """A hash of each short run of tokens."""
        forms = [token.form for token in self.tokens]
        shifted = ((forms[i:] for i in range(length)) for length in self.lengths)
        return {hash(run) for columns in shifted for run in zip(*columns, strict=False)}

    def whole(self) -> int:
        """The same for two passages that differ only in their variables' names."""
        numbers: dict[str, int] = {}
        return hash(
            tuple(
                numbers.setdefault(t.name, len(numbers)) if t.name else t.form for t in self.tokens
            )
        )


def _words(text: str, start: int = 0, end: int | None = None) -> Iterator[Token]:
    for word in _WORD.finditer(text, start, len(text) if end is None else end):
        yield Token(word[0].casefold(), *word.span())


def prose(text: str) -> Passage:
    return Passage(text, list(_words(text[: 10 * MAX_TOKENS]))[:MAX_TOKENS], PROSE_RUNS)


def code(text: str, fixed: Collection[str]) -> tuple[Passage, Passage]:
    """The code, and its comments and docstrings. `fixed` names are not the student's to choose."""
    tokens: list[Token] = []
    remarks: list[Token] = []
    depth, previous = 0, ""
    for found in _CODE.finditer(text[: 10 * MAX_TOKENS]):
        word = found[0]
        if found["remark"]:
            remarks += _words(text, *found.span())
            continue
        depth += (word == "(") - (word == ")")
        given = previous == "." or (depth > 0 and found["set"] is not None)
        if found["name"] and not (given or word in _PYTHONS or word in fixed):
            tokens.append(Token("", *found.span(), word))
        else:
            tokens.append(Token(f'"{word[1:-1]}"' if found["text"] else word, *found.span()))
        previous = word
    return (
        Passage(text, tokens[:MAX_TOKENS], CODE_RUNS),
        Passage(text, remarks[:MAX_TOKENS], PROSE_RUNS),
    )
