"""Tell whether a feedback page still shows what the gradebook and course.toml say."""

import json
import re
from datetime import datetime
from pathlib import Path

from staffroom.course.folder import Course
from staffroom.model.digests import digest
from staffroom.model.master import Master
from staffroom.results.scores import Score

_STAMP = re.compile(rb'<meta name="staffroom" content="(\w+)">')


def stamp(score: Score) -> str:
    """What a page carries near its start: a digest of all that it reports."""
    standing, late = score.standing, score.lateness
    student = standing.student
    reported = {
        "student": [student.id, student.first_name, student.last_name],
        "state": [standing.state, standing.reason, standing.notes, standing.key],
        "lateness": [late.due, late.extended, late.handed_in, late.days, late.percent],
        "marks": [
            [key, mark.automatic, mark.manual, mark.extra, mark.waiting, mark.reason]
            + [[credit.text, credit.points, credit.ticked] for credit in mark.credits]
            for key, mark in sorted(standing.marks.items())
        ],
        "outcomes": [[key, o.status, o.message] for key, o in sorted(standing.outcomes.items())],
        "comments": sorted(standing.comments.items()),
    }
    if score.excused:
        reported["excused"] = [True]
    if late.slip_days or late.slip_days_left is not None or late.refused:
        reported["policies"] = [late.slip_days, late.slip_days_left, late.refused]
    return digest([json.dumps(reported, default=datetime.isoformat)])[:20]


def existing_pages(course: Course, master: Master, student: str) -> dict[Path, str]:
    """The student's pages with their stamps. Other files that a TA put there are not listed."""
    names, pages = {notebook.name for notebook in master.notebooks}, {}
    for path in course.feedback(student, master.assignment).glob("*.html"):
        with path.open("rb") as stream:
            found = _STAMP.search(stream.read(1024))
        if found or path.stem in names:
            pages[path] = found[1].decode() if found else ""
    return pages


def is_stale(course: Course, master: Master, score: Score) -> bool:
    """Whether the student has a page that was written before a mark, a test or a date changed."""
    stamps = set(existing_pages(course, master, score.standing.student.id).values())
    return bool(stamps) and stamps != {stamp(score)}
