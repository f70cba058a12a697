"""A lesson's lecture: its aims, each section's formula, each prediction, and its takeaways."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from html import escape
from itertools import groupby, pairwise, takewhile

from staffroom.markup.sanitise import text_of
from staffroom.site import myst
from staffroom.site.listing import Entry
from staffroom.site.typeset import Block, children, sentences

SLIDE, FORMULA = "slide", "formula-"  # cells' tags; the second ends in a number

# The characters that fit at the decks' size of type: on a slide, and beside a figure or formula.
_ALONE, _BESIDE = 600, 480
_OPENING = 300
_A_FORMULA = 130  # the characters whose room it takes
_EXERCISE = re.compile(r"(Exercise|Question)\b|.*\(\d[\d.]* points?\)")
_MINUTES = re.compile(r"<p><em>[^<]*\bminutes?\b[^<]*</em></p>")  # the line under a heading
_OUTPUTS = ("figure", "printed")


@dataclass(frozen=True)
class Slide:
    heading: str
    body: str


def deck(entry: Entry, row: Sequence[Block]) -> bytes:
    """As text for sphinx-revealjs."""
    back = f'<p class="back"><a href="../{entry.link("chapter")}">Read the chapter</a></p>'
    parts = [myst.heading(1, escape(entry.title)), myst.raw(back)]
    for slide in slides(row):
        parts += [myst.heading(2, slide.heading), myst.raw(f'<div class="body">{slide.body}</div>')]
    return "\n".join(parts).encode()


def slides(row: Sequence[Block]) -> Iterator[Slide]:
    starts = [number for number, block in enumerate(row) if block.level == 2]
    opening = row[: starts[0]] if starts else row
    for lead, aims in pairwise(opening):
        if lead.text.startswith("You will learn") and aims.kind == "ul":
            yield from _listed(escape(lead.text), aims)
    for start, end in pairwise([*starts, len(row)]):
        heading, section = row[start], row[start + 1 : end]
        if heading.text == "Takeaways":
            for takeaways in [block for block in section if block.kind == "ul"][:1]:
                yield from _listed(heading.inner, takeaways)
            return
        yield from (Slide(heading.inner, body) for body in _section(_without_exercises(section)))


def _length(html: str) -> int:
    return len(text_of(html)) + _A_FORMULA * html.count('display="block"')


def _in_portions(pieces: Iterable[str], first: int) -> list[list[str]]:
    """The first portion has room for `first` characters, and each other one for a slide's."""
    portions: list[list[str]] = [[]]
    for piece in pieces:
        room = first if len(portions) == 1 else _ALONE
        if portions[-1] and _length(" ".join([*portions[-1], piece])) > room:
            portions.append([])
        portions[-1].append(piece)
    return portions


def _listed(heading: str, items: Block) -> Iterator[Slide]:
    """On as few slides as will hold them, evenly."""
    pieces = [item.content for item in children(items)]
    each = -(-len(pieces) // len(_in_portions(pieces, _ALONE)))
    for start in range(0, len(pieces), each):
        yield Slide(heading, f"<ul>{''.join(pieces[start : start + each])}</ul>")


def _without_exercises(section: Sequence[Block]) -> list[Block]:
    """An exercise's prompt runs from its heading to the end of its cell."""
    kept, prompt_cell = [], None
    for block in section:
        if block.level and _EXERCISE.match(block.text):
            prompt_cell = block.cell
        if block.cell != prompt_cell and not _MINUTES.fullmatch(block.content):
            kept.append(block)
    return kept


def _is_prediction(block: Block) -> bool:
    return block.kind == "p" and "<strong>Predict" in block.content


def _section(section: list[Block]) -> Iterator[str]:
    """The bodies of its slides, in the lesson's order."""
    formulas = _main_formulas(section)
    predictions = [at for at, block in enumerate(section) if _is_prediction(block)]
    bodies = {at: [_formula(section, at)] for at in formulas}
    shown: set[int] = set()
    for at, end in pairwise([*predictions, len(section)]):
        outputs, answer = _outcome(section[at:end])
        shown |= {output.cell for output in outputs}
        bodies[at] = [_question(section, at), *_revealed(outputs, answer)]
    tagged = {block.cell for block in section if SLIDE in block.tags}
    first_figure = [block.cell for block in section if block.kind == "figure"][:1]
    for cell in tagged.union(first_figure) - shown:
        bodies |= _of_cell(section, cell)
    if not formulas and not tagged:
        bodies = _opening(section) | bodies
    for at in sorted(bodies):
        yield from bodies[at]


def _of_cell(section: Sequence[Block], cell: int) -> dict[int, list[str]]:
    """Its outputs, or for prose its first paragraph, list, table or quotation."""
    own = [block for block in section if block.cell == cell]
    if outputs := [block for block in own if block.kind in _OUTPUTS]:
        return {section.index(outputs[0]): [_frames(outputs)]}
    prose = [block for block in own if block.kind in ("p", "ul", "ol", "table", "blockquote")]
    return {section.index(block): [block.content] for block in prose[:1]}


def _opening(section: Sequence[Block]) -> dict[int, list[str]]:
    """The first sentences, unless a prediction shows them."""
    questions = [_question(section, at) for at, b in enumerate(section) if _is_prediction(b)]
    for at, block in enumerate(section):
        if block.kind == "p":
            opening = _in_portions(sentences(block.inner), _OPENING)[0]
            is_shown = any(opening[0] in question for question in questions)
            return {} if is_shown else {at: [f"<p>{' '.join(opening)}</p>"]}
    return {}


def _main_formulas(section: Sequence[Block]) -> list[int]:
    """Where those are that the author has tagged, or else the first."""
    places = [at for at, block in enumerate(section) if block.kind == "formula"]
    tagged: list[int] = []
    for _, in_one_cell in groupby(places, lambda at: section[at].cell):
        numbered = enumerate(in_one_cell, 1)
        tagged += (at for number, at in numbered if f"{FORMULA}{number}" in section[at].tags)
    return tagged or places[:1]


def _leading_up_to(section: Sequence[Block], at: int, room: int) -> str:
    """The sentences and formulas just above it in its cell, as many as there is room for."""
    above = takewhile(
        lambda block: block.cell == section[at].cell and block.kind in ("p", "formula"),
        reversed(section[:at]),
    )
    pieces = [piece for block in above for piece in reversed(_pieces(block))]
    last = _in_portions(pieces, room)[0]
    while len(last) > 1 and not re.match(r"(<(strong|em)>)?[A-Z]", last[-1]):  # in mid-sentence
        last.pop()
    return f"<div>{' '.join(reversed(last))}</div>" if last else ""


def _pieces(block: Block) -> list[str]:
    return sentences(block.inner) if block.kind == "p" else [block.content]


def _formula(section: Sequence[Block], at: int) -> str:
    body = _leading_up_to(section, at, _BESIDE) + section[at].content
    for after in section[at + 1 : at + 2]:
        if after.kind == "p" and after.inner[:1].islower():  # the sentence goes on
            body += f"<p>{sentences(after.inner)[0]}</p>"
    return body


def _question(section: Sequence[Block], at: int) -> str:
    """It starts at the word, and has as much of what leads up to it as there is room for."""
    all_sentences = sentences(section[at].inner)
    start = next(n for n, each in enumerate(all_sentences) if "<strong>Predict" in each)
    rest = [block for block in section[at + 1 : at + 2] if block.cell == section[at].cell]
    question = f'<p class="question">{" ".join(all_sentences[start:])}</p>'
    question += "".join(block.content for block in rest if block.kind in ("ul", "ol", "formula"))
    room = _ALONE - _length(question)
    if start == 0:
        return _leading_up_to(section, at, room) + question
    context = _in_portions(reversed(all_sentences[:start]), room)[0]
    return f"<p>{' '.join(reversed(context))}</p>{question}"


def _outcome(following: Sequence[Block]) -> tuple[list[Block], list[str]]:
    """A prediction's outputs, and the sentences of its folded answer."""
    outputs: list[Block] = []
    for block in following:
        if block.kind == "details" and block.text.startswith("Check your prediction"):
            parts = [part for part in children(block) if part.kind != "summary"]
            return outputs, [piece for part in parts for piece in _pieces(part)]
        if block.kind in _OUTPUTS:
            outputs.append(block)
    return [block for block in outputs if block.cell == outputs[0].cell], []


def _revealed(outputs: list[Block], answer: list[str]) -> Iterator[str]:
    first, *more = _in_portions(answer, _BESIDE if outputs else _ALONE)
    beneath = f'<div class="answer fragment">{" ".join(first)}</div>' if first else ""
    if outputs:
        yield _frames(outputs) + beneath
    elif first:
        more.insert(0, first)
    yield from (f'<div class="answer">{" ".join(portion)}</div>' for portion in more)


def _frames(outputs: Sequence[Block]) -> str:
    """Figures take turns in one place, as a widget's positions do. Print shows if there is none."""
    figures = [block.content for block in outputs if block.kind == "figure"]
    if not figures:
        return f'<div class="printed">{"".join(block.content for block in outputs)}</div>'
    later = "".join(f'<div class="frame fragment">{figure}</div>' for figure in figures[1:])
    return f'<div class="frames"><div class="frame">{figures[0]}</div>{later}</div>'
