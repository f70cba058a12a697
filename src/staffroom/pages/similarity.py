"""Write the pairs worth a look, as a page for the staff or as a table."""

from collections.abc import Sequence
from pathlib import Path

from markupsafe import Markup

from staffroom.course.files import write_atomically
from staffroom.course.folder import Course
from staffroom.course.spreadsheets import sheet_bytes
from staffroom.model.progress import Report, silent
from staffroom.pages.render import render
from staffroom.results.similarity.findings import Comparison, compare
from staffroom.results.similarity.work import Item

MAX_SHOWN = 500  # pairs with their passages; the page lists any others by their evidence alone


def marked(item: Item, other: Item) -> Markup:
    """The passage's text, with what the other has too."""
    shared, text = item.features & other.features, item.passage.text
    spans: list[list[int]] = []
    for start, end in sorted((s, e) for run, s, e in item.passage.runs() if run in shared):
        if spans and start <= spans[-1][1]:
            spans[-1][1] = max(spans[-1][1], end)
        else:
            spans.append([start, end])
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
