"""The site's practice: the draws that were released, of the lessons that are on the site."""

import io
import zipfile
from collections.abc import Sequence

from staffroom.course.files import zipped
from staffroom.questions.practice import FEWEST_DRAWS, FILE, Topic, page_of, topics_in
from staffroom.site.listing import MIXED_PRACTICE, Entry, place
from staffroom.site.public import Lesson


def practice_files(lessons: Sequence[Lesson], entries: Sequence[Entry]) -> dict[str, bytes]:
    """Each lesson's page, the mixed page, and anew each zip whose practice mixes in too much."""
    public = {lesson.name for lesson in lessons}
    files: dict[str, bytes] = {}
    mixed: list[Topic] = []
    for lesson, entry in zip(lessons, entries, strict=True):
        if not lesson.practice:
            continue
        released = topics_in(lesson.practice)
        topics = [topic for topic in released if topic["lesson"] in public]
        links = {"All lessons": "../index.html", "This lesson": f"../{entry.link('chapter')}"}
        files[place("practice", lesson.name)] = page_of(topics, entry.title, links)
        if len(topics) < len(released):
            files[place("zip", lesson.name)] = _zip_with(lesson, page_of(topics, lesson.name))
        own = (topic for topic in topics if not topic["earlier"])
        mixed += (topic | {"draws": topic["draws"][:FEWEST_DRAWS]} for topic in own)
    if mixed:
        files[MIXED_PRACTICE] = page_of(mixed, "all lessons", {"All lessons": "index.html"})
    return files


def _zip_with(lesson: Lesson, page: bytes) -> bytes:
    with zipfile.ZipFile(io.BytesIO(lesson.archive)) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
        executable = [x.filename for x in archive.infolist() if x.external_attr >> 16 & 0o100]
    return zipped(files | {f"{lesson.name}/{FILE}": page}, executable)
