"""A lesson's lecture: its aims, each section's formula, each prediction, and its takeaways."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from html import escape
from itertools import chain, groupby, pairwise, takewhile

from staffroom.markup.sanitise import text_of
from staffroom.site import myst
from staffroom.site.listing import Entry
from staffroom.site.typeset import Block, children, sentences, unbroken

SLIDE, NO_SLIDE = "slide", "no-slide"  # cells' tags
PARAGRAPH, FORMULA, FIGURE = "slide-", "formula-", "figure-"  # and those that end in a number

# The characters that fit at the decks' size of type: on a slide, and with a formula or a figure.
_ALONE, _WITH_FORMULA, _WITH_FIGURE = 600, 480, 290
_A_FORMULA = 130  # the characters whose room it takes
_EXERCISE = re.compile(r"(Exercise|Question)\b|.*\(\d[\d.]* points?\)")
_MINUTES = re.compile(r"<p><em>[^<]*\bminutes?\b[^<]*</em></p>")  # the line under a heading
_OUTPUTS = ("figure", "printed")
_PROSE = ("p", "ul", "ol", "table", "blockquote")
_INTRODUCED = ("ul", "ol", "formula")  # by the paragraph above


@dataclass(frozen=True)
class Slide:
    heading: str
    body: str


def deck(entry: Entry, row: Sequence[Block]) -> bytes:
    """As text for sphinx-revealjs."""
    back = f'<p class="back"><a href="../{entry.link("chapter")}">Read the chapter</a></p>'
    parts = [myst.heading(1, escape(entry.title)), myst.raw(back)]
    for slide in slides(row):
        body = f'<div class="body">{unbroken(slide.body)}</div>'
        parts += [myst.heading(2, slide.heading), myst.raw(body)]
    return "\n".join(parts).encode()


def slides(row: Sequence[Block]) -> Iterator[Slide]:
    starts = [number for number, block in enumerate(row) if block.level == 2]
    opening = row[: starts[0]] if starts else row
    for lead, aims in pairwise(opening):
        if lead.text.startswith("You will learn") and aims.kind == "ul":
            yield from _listed(escape(lead.text), aims)
    for start, end in pairwise([*starts, len(row)]):
        heading = row[start]
        section = [block for block in row[start + 1 : end] if NO_SLIDE not in block.tags]
        if heading.text == "Takeaways":
            for lead in takewhile(lambda block: block.kind == "p", section):
                yield Slide(heading.inner, lead.content)
            for takeaways in [block for block in section if block.kind == "ul"][:1]:
                yield from _listed(heading.inner, takeaways)
            return
        yield from (Slide(heading.inner, body) for body in _section(_without_exercises(section)))


def _length(html: str) -> int:
    return len(text_of(html)) + _A_FORMULA * html.count('display="block"')


def _in_portions(pieces: Iterable[str], room: int) -> list[list[str]]:
    """Each has at most `room` characters, or else a single piece."""
    portions: list[list[str]] = [[]]
    for piece in pieces:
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
    formulas = _tagged(section, ("formula",), FORMULA) or _places(section, ("formula",))[:1]
    predictions = [at for at, block in enumerate(section) if _is_prediction(block)]
    bodies = {at: [_formula(section, at, formulas)] for at in formulas}
    answering: set[int] = set()
    for at, end in pairwise([*predictions, len(section)]):
        outputs, answer = _outcome(section[at:end])
        answering |= {output.cell for output in outputs}
        bodies[at] = [_question(section, at), *_revealed(outputs, answer)]
    prose = _chosen_prose(section, "".join(chain(*bodies.values())))
    outputs_at = _chosen_outputs(section, answering)
    bodies |= {at: [body] for at, body in prose.items()}
    bodies |= {at: [_frames(outputs)] for at, outputs in outputs_at.items()}
    for at, following in pairwise(sorted(bodies)):
        if at in prose and following in outputs_at:
            caption = _beginning(section, at, _WITH_FIGURE)
            if _length(caption) <= _WITH_FIGURE:
                bodies[following][0] += f'<div class="caption">{caption}</div>'
                del bodies[at]
    for at in sorted(bodies):
        yield from bodies[at]


def _places(section: Sequence[Block], kinds: Sequence[str]) -> list[int]:
    return [at for at, block in enumerate(section) if block.kind in kinds]


def _tagged(section: Sequence[Block], kinds: Sequence[str], tag: str) -> list[int]:
    """Where the blocks of these kinds are whose number within their cell follows this tag."""
    tagged: list[int] = []
    for _, in_one_cell in groupby(_places(section, kinds), lambda at: section[at].cell):
        numbered = enumerate(in_one_cell, 1)
        tagged += (at for number, at in numbered if f"{tag}{number}" in _tags(section[at]))
    return tagged


def _tags(block: Block) -> list[str]:
    return [f"{PARAGRAPH}1" if tag == SLIDE else tag for tag in block.tags]


def _chosen_outputs(section: Sequence[Block], answering: set[int]) -> dict[int, list[Block]]:
    """Those of the first cell with a figure and of tagged ones, unless a prediction has them."""
    first = [block.cell for block in section if block.kind == "figure"][:1]
    chosen = {}
    for cell, group in groupby(_places(section, _OUTPUTS), lambda at: section[at].cell):
        places = list(group)
        if cell not in answering and (cell in first or SLIDE in section[places[0]].tags):
            chosen[places[0]] = [section[at] for at in places]
    return chosen


def _chosen_prose(section: Sequence[Block], shown: str) -> dict[int, str]:
    """What is tagged, and the opening, unless its cell has such a tag or it is `shown` already."""
    tagged = _tagged(section, _PROSE, PARAGRAPH)
    chosen = {at: _beginning(section, at, _WITH_FORMULA) for at in tagged}
    for at in _places(section, ("p",))[:1]:
        is_left_to_tags = section[at].cell in {section[each].cell for each in tagged}
        if not is_left_to_tags and sentences(section[at].inner)[0] not in shown:
            chosen[at] = _beginning(section, at, _WITH_FIGURE)
    return chosen


def _beginning(section: Sequence[Block], at: int, room: int) -> str:
    """A paragraph's first sentences. If that is all of it, with what its last one introduces."""
    block = section[at]
    if block.kind != "p":
        return block.content
    first, *more = _in_portions(sentences(block.inner), room)
    introduces = not more and not block.text.endswith((".", "?", "!"))
    return f"<p>{' '.join(first)}</p>" + (_introduced(section, at) if introduces else "")


def _introduced(section: Sequence[Block], at: int) -> str:
    below = [block for block in section[at + 1 : at + 2] if block.cell == section[at].cell]
    return "".join(block.content for block in below if block.kind in _INTRODUCED)


def _above(section: Sequence[Block], at: int, kind: str) -> bool:
    """Whether the block just above, in the same cell, is of this kind."""
    return at > 0 and section[at - 1].cell == section[at].cell and section[at - 1].kind == kind


def _ending(all_sentences: Sequence[str], room: int) -> str:
    last = _in_portions(reversed(all_sentences), room)[0]
    return f"<p>{' '.join(reversed(last))}</p>" if last else ""


def _pieces(block: Block) -> list[str]:
    return sentences(block.inner) if block.kind == "p" else [block.content]


def _formula(section: Sequence[Block], at: int, chosen: Sequence[int]) -> str:
    """With the paragraph above, and the step before if there is room and no slide has it."""
    body = section[at].content
    if _above(section, at, "p"):
        body = _ending(sentences(section[at - 1].inner), _WITH_FORMULA) + body
        if at - 2 not in chosen and _above(section, at - 1, "formula"):
            lead = section[at - 3].content if _above(section, at - 2, "p") else ""
            derived = lead + section[at - 2].content + body
            body = derived if _length(derived) <= _ALONE + _A_FORMULA else body
    for after in section[at + 1 : at + 2]:
        if after.kind == "p" and after.inner[:1].islower():  # the sentence goes on
            body += f"<p>{sentences(after.inner)[0]}</p>"
    return body


def _question(section: Sequence[Block], at: int) -> str:
    """From the word to the last question mark, below what leads up to it.

    Any sentence after that tells a reader what to do in the notebook.
    """
    own = sentences(section[at].inner)
    start = next(n for n, each in enumerate(own) if "<strong>Predict" in each)
    last = max([start, *(n for n, each in enumerate(own) if "?" in text_of(each))])
    question = f'<p class="question">{" ".join(own[start : last + 1])}</p>'
    question += _introduced(section, at)
    lead = own[:start]
    if not lead and _above(section, at, "p"):
        lead = sentences(section[at - 1].inner)
    return _ending(lead, _ALONE - _length(question)) + question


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
    """With a figure, the answer comes a portion at a time, so that the figure stays large."""
    room = _WITH_FIGURE if outputs else _ALONE
    portions = [" ".join(portion) for portion in _in_portions(answer, room) if portion]
    if outputs:
        yield _frames(outputs) + "".join(
            f'<div class="answer fragment">{x}</div>' for x in portions
        )
    else:
        yield from (f'<div class="answer">{portion}</div>' for portion in portions)


def _frames(outputs: Sequence[Block]) -> str:
    """Figures take turns in one place, as a widget's positions do. Print shows if there is none."""
    figures = _places(outputs, ("figure",))
    if not figures:
        return f'<div class="printed">{"".join(block.content for block in outputs)}</div>'
    kept = (_tagged(outputs, ("figure",), FIGURE) or figures)[0]  # it returns with the answer
    frames = ""
    for at in figures:
        marks = {"frame": True, "fragment": at != figures[0], "kept": at == kept}
        frames += f'<div class="{" ".join(filter(marks.get, marks))}">{outputs[at].content}</div>'
    return f'<div class="frames">{frames}</div>'
