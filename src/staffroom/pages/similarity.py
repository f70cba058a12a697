"""Write the pairs worth a look, as a page for the staff or as a table."""

import re
from collections.abc import Sequence
from pathlib import Path

from markupsafe import Markup

from staffroom.course.files import write_atomically
from staffroom.course.folder import Course
from staffroom.model.progress import Report, silent
from staffroom.pages.render import render
from staffroom.similarity.findings import Comparison, compare
from staffroom.similarity.work import Item
from staffroom.tables.spreadsheets import sheet_bytes

MAX_SHOWN = 500  # pairs with their passages; the page lists any others by their evidence alone
_BETWEEN_WORDS = re.compile(r"[^\w\n]*")


def marked(item: Item, other: Item) -> Markup:
    """The passage's text, with what the other has too."""
    text, spans = item.passage.text, list[list[int]]()
    for token in item.passage.within(item.features & other.features):
        if spans and _BETWEEN_WORDS.fullmatch(text, spans[-1][1], token.start):
            spans[-1][1] = token.end
        else:
            spans.append([token.start, token.end])
    parts, done = [], 0
    for start, end in spans:
        parts += [text[done:start], Markup("<mark>{}</mark>").format(text[start:end])]
        done = end
    return Markup().join([*parts, text[done:]])


def write_similarity(
    course: Course, assignment: str, path: Path, against: Sequence[Path], report: Report = silent
) -> Comparison:
    comparison = compare(course, assignment, against, report)
    if path.suffix.lower() == ".csv":
        rows = [[each.student, each.other, each.summary] for each in comparison.findings]
        content = sheet_bytes([["student", "other", "evidence"], *rows])
    else:
        content = render("similarity", comparison=comparison, marked=marked, most=MAX_SHOWN)
    write_atomically(path, content)
    return comparison
