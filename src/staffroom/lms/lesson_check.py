"""Refuse a download that holds another lesson's notebooks."""

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from staffroom.course.folder import Course
from staffroom.lms.archives import Unpacker
from staffroom.lms.downloads import Download
from staffroom.model.dressing import undressed
from staffroom.model.errors import StaffroomError
from staffroom.model.master import Master

_SAMPLE = 15  # attempts, spread over the download
_ALIKE = 1 / 3  # of a notebook's features
_SAME_NAME = 0.15  # settles it between near copies
_UNKNOWN = "another assignment"


@dataclass(frozen=True)
class _Features:
    """What tells lessons apart, and survives a student's work on one."""

    name: str
    grade_ids: set[str]
    texts: set[str]


def require_own_lesson(
    course: Course, path: Path, download: Download, master: Master, released: Sequence[Master]
) -> None:
    """A few wrong notebooks are the students' own slips, which grading holds."""
    lessons = {each.assignment: _of_master(each) for each in (master, *released)}
    latest = [attempts[-1] for attempts in download.attempts.values()]
    votes: Counter[str] = Counter()
    any_notebook = False
    for attempt in latest[:: max(1, len(latest) // _SAMPLE)]:
        files = Unpacker(course.limits.files_mb).unpack(attempt.entries)
        any_notebook |= any(".ipynb" in name or b'"cells"' in files[name] for name in files)
        notebooks = filter(None, (_of_file(*file) for file in files.items() if ".ipynb" in file[0]))
        found = {_lesson_of(notebook, lessons) for notebook in notebooks} - {""}
        votes.update({master.assignment} & found or sorted(found)[:1])
    if latest[1:] and not any_notebook and course.submitters(master.assignment):
        raise StaffroomError(
            f"{path} holds other files than notebooks, so the work of {master.assignment} was left "
            "as it is. Check that it is this assignment's download."
        )
    if votes.total() > 2 * votes[master.assignment]:
        del votes[master.assignment]
        raise StaffroomError(
            f"{path} holds notebooks of {votes.most_common(1)[0][0]}, not of {master.assignment}, "
            "so nothing was changed. Check the download and the assignment's name."
        )


def _lesson_of(notebook: _Features, lessons: dict[str, list[_Features]]) -> str:
    """The likeliest, and the first of equals; "" if nothing tells."""

    def likeness(other: _Features) -> float:
        ids = len(notebook.grade_ids & other.grade_ids) / max(1, len(notebook.grade_ids))
        texts = len(notebook.texts & other.texts) / max(
            1, min(len(notebook.texts), len(other.texts))
        )
        return ids + texts + _SAME_NAME * (notebook.name == other.name)

    scores = {name: max(map(likeness, known)) for name, known in lessons.items()}
    best = max(scores, key=scores.__getitem__)
    if scores[best] >= _ALIKE * (2 if notebook.grade_ids else 1):
        return best
    return _UNKNOWN if notebook.grade_ids else ""


def _of_master(master: Master) -> list[_Features]:
    return [
        _Features(
            notebook.name,
            {cell.grade_id for cell in notebook.cells if cell.grade_id},
            {cell.released.strip() for cell in notebook.cells if cell.role != "answer"},
        )
        for notebook in master.notebooks
    ]


def _of_file(name: str, content: bytes) -> _Features | None:
    try:
        cells = json.loads(content)["cells"]
        marks = [cell.get("metadata", {}).get("nbgrader", {}) for cell in cells]
        texts = {
            undressed("".join(c["source"])).strip()
            for c, m in zip(cells, marks, strict=True)
            if not m.get("solution")
        }
        ids = {mark["grade_id"] for mark in marks if "grade_id" in mark}
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return None  # grading says what is wrong with it
    return _Features(PurePosixPath(name).stem, ids, texts)
