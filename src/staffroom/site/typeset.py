"""A lesson as a row of HTML blocks, from which its chapter and its deck are both made."""

import base64
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from html import escape
from itertools import pairwise
from typing import Any

from staffroom.markup import pictures
from staffroom.markup.prose import instructors
from staffroom.markup.sanitise import displayed, text_of
from staffroom.model.digests import digest
from staffroom.site.public import Lesson, Passage

_TAG = re.compile(r'<(/?)(\w+)(?:"[^"]*"|[^">])*>')
_VOID = {"br", "col", "hr", "img", "wbr"}
_SENTENCE_END = re.compile(r"(?<!\b[A-Z])(?<!e\.g)(?<!i\.e)[.?!][\"”)]?\s+(?=[A-Z<\"“])")
_FORMULA_AND_STOP = re.compile(r'<math[^>]* display="inline"(?:(?!</math>).)*</math>[.,;:?]')
_MATH = re.compile(r'<math\b[^>]*?alttext="([^"]*)".*?</math>', re.DOTALL)


@dataclass(frozen=True)
class Block:
    kind: str  # an HTML tag, "formula", "figure", "printed", or the kind of a passage of code
    content: str  # HTML, but for code
    cell: int
    tags: Sequence[str] = ()

    @property
    def level(self) -> int:
        """Of a heading, and otherwise 0."""
        return int(self.kind[1]) if re.fullmatch(r"h\d", self.kind) else 0

    @property
    def inner(self) -> str:
        return self.content.partition(">")[2].rpartition("<")[0].strip()

    @property
    def text(self) -> str:
        return " ".join(text_of(self.content).split())


class _Figures:
    """Pictures as files, for pages that lie one folder down."""

    def __init__(self) -> None:
        self.files: dict[str, bytes] = {}

    def finder(self, known: Mapping[str, str]) -> pictures.Finder:
        return lambda address: self._filed(pictures.Gallery().find(address, known))

    def _filed(self, url: str | None) -> str | None:
        if not url:
            return None
        kind, _, data = url.removeprefix("data:image/").partition(";base64,")
        name = f"figures/{digest([data])[:16]}.{kind.removesuffix('+xml')}"
        self.files[name] = base64.b64decode(data)
        return f"../{name}"


@dataclass(frozen=True)
class Typeset:
    blocks: list[Block]
    figures: dict[str, bytes]  # the files that they show


def typeset(lesson: Lesson) -> Typeset:
    figures = _Figures()
    find = figures.finder(lesson.pictures)
    blocks = [
        Block(kind, content, number, passage.tags)
        for number, passage in enumerate(lesson.passages)
        for kind, content in _contents(passage, find)
    ]
    return Typeset(blocks, figures.files)


def _contents(passage: Passage, find: pictures.Finder) -> Iterator[tuple[str, str]]:
    if passage.kind == "prose":
        yield from _elements(instructors(passage.text, find))
        return
    yield passage.kind, re.sub(r"(?m)^needs\(.*\)\n", "", passage.text)
    if passage.withheld:
        yield "withheld", ""
    for output in passage.outputs:
        if html := _output(output, find):
            yield "figure" if "<img" in html else "printed", html


def _output(output: Mapping[str, Any], find: pictures.Finder) -> str:
    plain = output.get("text/plain", "")
    if html := displayed(output.get("text/html", ""), find):
        return html.replace("<th></th>", "<td></td>")  # the corner of a pandas table heads nothing
    for url in pictures.in_bundle(output):
        return f'<img src="{find(url)}" alt="{escape(plain)}">'
    if "text/markdown" in output:
        return instructors(output["text/markdown"], find)
    return f"<pre>{escape(plain.rstrip())}</pre>" if plain.strip() else ""


def _outermost(html: str) -> Iterator[tuple[str, int, int]]:
    """The name, start and end of each element that lies in no other. `html` is sanitised."""
    depth = start = 0
    for tag in _TAG.finditer(html):
        if depth == 0:
            start = tag.start()
        if tag[2] not in _VOID:
            depth += -1 if tag[1] else 1
        if depth == 0:
            yield tag[2], start, tag.end()


def _elements(html: str) -> Iterator[tuple[str, str]]:
    done = 0
    for name, _, end in _outermost(html):
        element, done = html[done:end].strip(), end
        is_formula = name == "p" and re.match(r'<p><math[^>]* display="block"', element)
        yield "formula" if is_formula else name, element
    if rest := html[done:].strip():
        yield "p", f"<p>{rest}</p>"


def children(block: Block) -> list[Block]:
    return [Block(kind, content, block.cell) for kind, content in _elements(block.inner)]


def sentences(html: str) -> list[str]:
    """Those of a paragraph's inside. None ends within an element."""
    spans = [(start, end) for _, start, end in _outermost(html)]
    ends = [found.end() for found in _SENTENCE_END.finditer(html)]
    cuts = [0, *(end for end in ends if not any(a < end - 1 < b for a, b in spans)), len(html)]
    return [html[start:end].strip() for start, end in pairwise(cuts)]


def unbroken(html: str) -> str:
    """No line may start with the stop that follows a formula."""
    return _FORMULA_AND_STOP.sub(r'<span class="unbroken">\g<0></span>', html)


def as_written(html: str) -> str:
    """The text of a page, with each formula as the LaTeX that it was made from."""
    return text_of(_MATH.sub(r"\1", html))


def title_of(lesson: Lesson, row: Sequence[Block]) -> str:
    return next((block.text for block in row if block.level == 1), lesson.name)
