"""Where each lesson's files are on the site, and the front page that lists them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from urllib.parse import quote

from staffroom.course.folder import Course
from staffroom.course.new_course import is_shipped, shipped_course
from staffroom.course.schedule import read_schedule
from staffroom.markup.prose import instructors
from staffroom.site import myst
from staffroom.site.public import Lesson
from staffroom.site.settings import Settings
from staffroom.site.typeset import Block, title_of

MIXED_PRACTICE = "practice.html"

_PLACES = {
    "chapter": "lessons/{}.html",
    "deck": "slides/{}.html",
    "zip": "downloads/{}.zip",
    "notebook": "downloads/{}.ipynb",
    "practice": "practice/{}.html",
}
_TIME = re.compile(r"Time: (?:about )?(\w+ \w+)")


def place(kind: str, lesson: str) -> str:
    return _PLACES[kind].format(lesson)


@dataclass(frozen=True)
class Entry:
    name: str
    title: str
    time: str
    points: float
    due: str
    builds_on: Sequence[str]
    has_practice: bool
    colab: str

    def link(self, kind: str) -> str:
        return quote(place(kind, self.name))


def entry(course: Course, settings: Settings, lesson: Lesson, row: Sequence[Block]) -> Entry:
    schedule = read_schedule(course, lesson.name, course.sources())
    time = _TIME.search(" ".join(block.text for block in row if block.cell == 0))
    return Entry(
        lesson.name,
        title_of(lesson, row),
        time[1] if time else "",
        lesson.points,
        schedule.show(schedule.due) if schedule.due else "",
        lesson.builds_on,
        lesson.practice is not None,
        settings.on_colab(place("notebook", lesson.name)),
    )


def course_title(settings: Settings, entries: Sequence[Entry]) -> str:
    return settings.title or ("Low Rank" if _any_shipped(entries) else "Lessons")


def _any_shipped(entries: Sequence[Entry]) -> bool:
    return any(is_shipped(each.name) for each in entries)


def front_page(settings: Settings, entries: Sequence[Entry]) -> bytes:
    needs = _needs(entries)
    values = {"entries": entries, "needs": needs, "mixed_practice": MIXED_PRACTICE}
    sections = {
        "How to start": myst.render("start.html", **values),
        "Lessons and due dates": myst.render("lessons.html", **values),
    }
    if any(needs.values()):
        sections["Course map"] = myst.render("map.html", **values)
    if _any_shipped(entries):
        sheet = (
            (shipped_course().root / "docs" / "notation.md")
            .read_text("utf-8")
            .partition("\n")[2]
            .partition("\n## ")[0]
        )
        sections["Notation"] = (
            instructors(sheet, lambda address: None)
            .replace("<table", '<div class="wide" tabindex="0"><table')
            .replace("</table>", "</table></div>")
        )
    parts = [myst.heading(1, escape(course_title(settings, entries)))]
    parts += (myst.heading(2, heading) + myst.raw(html) for heading, html in sections.items())
    chapters = (place("chapter", each.name).removesuffix(".html") for each in entries)
    return "\n".join([*parts, "```{toctree}\n:hidden:\n", *chapters, "```\n"]).encode()


def _needs(entries: Sequence[Entry]) -> dict[str, list[Entry]]:
    """For each lesson, the earlier ones on the site that it builds on, the nearest first."""
    return {
        each.name: [
            earlier
            for name in each.builds_on
            for earlier in entries[:number]
            if earlier.name.startswith(name)
        ]
        for number, each in enumerate(entries)
    }
