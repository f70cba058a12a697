"""Choose what is public, make every page, search them all, and only then write."""

import json
from collections.abc import Sequence
from pathlib import Path

from msgspec import msgpack

from staffroom.analysis.quizzes import is_quiz
from staffroom.course.files import read_tree
from staffroom.course.folder import Course
from staffroom.course.sources import source_digest
from staffroom.gradebook import assignments, releases, store
from staffroom.model.digests import digest, digest_tree
from staffroom.model.errors import StaffroomError
from staffroom.model.master import Master
from staffroom.model.progress import Notice, Report, silent
from staffroom.questions.exam_texts import exam_texts
from staffroom.site import listing, sphinx_runs
from staffroom.site.chapters import chapter
from staffroom.site.colab import with_download
from staffroom.site.decks import deck
from staffroom.site.folder import require_usable, write_site
from staffroom.site.leak_search import leaks
from staffroom.site.listing import place
from staffroom.site.memory import Memory
from staffroom.site.practice import practice_files
from staffroom.site.public import Lesson, how_to_mark, is_lesson, read_lesson
from staffroom.site.settings import Settings, read_settings
from staffroom.site.typeset import Typeset, typeset


def build_site(course: Course, folder: Path, report: Report = silent) -> list[str]:
    """Returns the lessons that are on it."""
    settings, memory = read_settings(course), Memory(course)
    require_usable(course, folder)
    sphinx_runs.require_installed()
    with course.exclusive(report):
        with store.connect(course) as db:
            # A quiz is drawn from templates, which are either public or searched for themselves.
            masters = [master for master in assignments.released(db) if not is_quiz(master)]
            public = _chosen(course, settings, masters, report)
            for name in (master.assignment for master in public):
                if releases.source_digest(db, name) != source_digest(course, name):
                    report(Notice(f"{name} has changed since its release, which the site shows."))
        lessons = [read_lesson(course, master) for master in public]
        templates = digest_tree(read_tree(course.questions("*").parent))
        files = _downloads(settings, lessons) | _pages(course, settings, lessons, memory)
        exams = memory.recall("exams", templates, lambda: json.dumps(exam_texts(course)).encode())
        if faults := list(leaks(course, files, masters, json.loads(exams), memory)):
            raise StaffroomError("\n  ".join(["The site was not written.", *faults]))
        write_site(folder, files)
    if not settings.github:
        report(Notice("There is no “Open in Colab” until course.toml has `github` below [site]."))
    return [lesson.name for lesson in lessons]


def _chosen(
    course: Course, settings: Settings, masters: Sequence[Master], report: Report
) -> list[Master]:
    wanted = course.sources() if settings.lessons is None else settings.lessons
    released = [master for master in masters if master.assignment in wanted]
    chosen = [master for master in released if is_lesson(master)]
    said = []
    if unmarked := [master.assignment for master in released if not is_lesson(master)]:
        names = ", ".join(unmarked)
        said.append(f"Left out, as not marked as lessons: {names}. {how_to_mark(unmarked[0])}")
    if absent := sorted({*(settings.lessons or ())} - {each.assignment for each in released}):
        said.append(f"Left out, as not released lessons: {', '.join(absent)}.")
    if not chosen:
        raise StaffroomError(" ".join(["No lesson is public, so nothing was written.", *said]))
    for text in said:
        report(Notice(text))
    return chosen


def _typeset(lesson: Lesson, memory: Memory) -> Typeset:
    key = digest([msgpack.encode([lesson.passages, lesson.pictures])])
    stored = memory.recall(f"typeset {lesson.name}", key, lambda: msgpack.encode(typeset(lesson)))
    return msgpack.decode(stored, type=Typeset)


def _pages(
    course: Course, settings: Settings, lessons: Sequence[Lesson], memory: Memory
) -> dict[str, bytes]:
    figures: dict[str, bytes] = {}
    entries, book, decks = [], {}, {}
    for lesson in lessons:
        done = _typeset(lesson, memory)
        row, figures = done.blocks, figures | done.figures
        entries.append(entry := listing.entry(course, settings, lesson, row))
        book[place("chapter", lesson.name).removesuffix("html") + "ipynb"] = chapter(entry, row)
        decks[f"{lesson.name}.md"] = deck(entry, row)
    book["index.md"] = listing.front_page(settings, entries)
    return {
        **sphinx_runs.book(book, listing.course_title(settings, entries)),
        **{f"slides/{name}": content for name, content in sphinx_runs.decks(decks).items()},
        **figures,
        **practice_files(lessons, entries),
        ".nojekyll": b"",  # or GitHub Pages would leave out _static/
    }


def _downloads(settings: Settings, lessons: Sequence[Lesson]) -> dict[str, bytes]:
    files = {}
    for lesson in lessons:
        archive = place("zip", lesson.name)
        files[archive] = lesson.archive
        if settings.github:
            copy = with_download(lesson.notebook, settings.address(archive))
            files[place("notebook", lesson.name)] = copy
    return files
