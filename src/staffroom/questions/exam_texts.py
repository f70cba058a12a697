"""What to look for in anything public, to be sure that no template for exams is in it."""

import re
from collections.abc import Iterator

from staffroom.course.folder import Course
from staffroom.questions.files import lessons_with_templates, read_templates
from staffroom.questions.proof import distinct_draws
from staffroom.questions.template import Template

MIN_WORDS = 6  # a shorter run of words is anybody's
_DRAWS = 5
_PLAIN_WORDS = re.compile(r"[A-Za-z]+(?:[,.:;?]? [A-Za-z]+)*")
_FORMULA = re.compile(r"\$+[^$]*\$+")


def exam_texts(course: Course) -> dict[str, list[str]]:
    """For each template that is kept for exams, the runs of plain words that it asks in.

    Each is ASCII with single spaces, and reads the same in Markdown, HTML and JSON, but for line
    breaks. Any that a template for practice also uses is left out.
    """
    files = [read_templates(course, lesson) for lesson in lessons_with_templates(course)]
    public = "\n".join(run for f in files for t in f.practice for run in _runs(t, whole=True))
    return {
        template.key: sorted({run for run in _runs(template, whole=False) if run not in public})
        for file in files
        for template in file.templates
        if template.exam
    }


def _runs(template: Template, whole: bool) -> Iterator[str]:
    for _, variant in distinct_draws(template, _DRAWS, "practice"):
        for text in variant.texts if whole else (*variant.asked, variant.working):
            runs = _PLAIN_WORDS.findall(" ".join(_FORMULA.sub("$", text).split()))
            yield from (run for run in runs if len(run.split()) >= MIN_WORDS)
