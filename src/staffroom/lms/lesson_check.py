"""Refuse a download that holds another lesson's notebooks."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import PurePosixPath

from staffroom.course.folder import Course
from staffroom.grading.match.anchors import resemblance
from staffroom.grading.match.notebooks import MIN_RESEMBLANCE
from staffroom.grading.read import read_notebook
from staffroom.lms.archives import Unpacker
from staffroom.lms.downloads import Download
from staffroom.model.digests import Files
from staffroom.model.errors import Held, StaffroomError
from staffroom.model.limits import Limits
from staffroom.model.master import Master

_SAMPLE = 15  # attempts, spread over the download
_UNKNOWN = "another assignment"


def require_own_lesson(
    course: Course, source: str, download: Download, master: Master, released: Sequence[Master]
) -> None:
    """A few wrong notebooks are the students' own slips, which grading holds."""
    latest = [attempts[-1] for attempts in download.attempts.values()]
    votes: Counter[str] = Counter()
    any_notebook = False
    for attempt in latest[:: max(1, len(latest) // _SAMPLE)]:
        files = Unpacker(course.limits.files_mb).unpack(attempt.entries)
        found = set(_lessons_in(files, [master, *released], course.limits))
        any_notebook |= bool(found) or any(".ipynb" in name for name in files)
        votes.update({master.assignment} & found or sorted(found - {""})[:1])
    if latest[1:] and not any_notebook and course.submitters(master.assignment):
        raise StaffroomError(
            f"{source} holds other files than notebooks, so the work of {master.assignment} was "
            "left as it is. Check that it is this assignment's."
        )
    if votes.total() > 2 * votes[master.assignment]:
        del votes[master.assignment]
        raise StaffroomError(
            f"{source} holds notebooks of {votes.most_common(1)[0][0]}, not of "
            f"{master.assignment}, so nothing was changed. Check that it is the right one, "
            "and the assignment's name."
        )


def _lessons_in(files: Files, masters: Sequence[Master], limits: Limits) -> Iterator[str]:
    """For each notebook the likeliest, and the first of equals; "" if nothing tells."""
    for path, content in files.items():
        with suppress(Held):  # grading says what is wrong with it
            if (read := read_notebook(path, content, limits)) is None:
                continue
            scores = [
                (resemblance(read.cells, n), n.name == PurePosixPath(path).stem, master.assignment)
                for master in masters
                for n in master.notebooks
            ]
            score, _, name = max(scores, key=lambda found: found[:2])
            unknown = _UNKNOWN if any(cell.grade_id for cell in read.cells) else ""
            yield name if score >= MIN_RESEMBLANCE else unknown
