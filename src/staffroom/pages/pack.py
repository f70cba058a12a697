"""`staffroom pack`: the feedback pages in one zip, named as the LMS named the work."""

from dataclasses import dataclass
from pathlib import Path

from staffroom.course.files import write_atomically, zipped
from staffroom.course.folder import Course
from staffroom.gradebook import assignments, store
from staffroom.gradebook.students import collected
from staffroom.lms.systems import system_named
from staffroom.model.attempt import Collected
from staffroom.model.errors import StaffroomError
from staffroom.model.progress import Report, silent
from staffroom.pages.feedback import write_feedback
from staffroom.results.scores import scores


@dataclass(frozen=True)
class Packed:
    assignment: str
    path: Path
    students: int
    notes: list[str]  # on each one who is left out


def pack(course: Course, wanted: str, output: Path | None, report: Report = silent) -> Packed:
    """The pages are written afresh, so that none shows a score that has since changed."""
    write_feedback(course, [wanted], report=report).require_complete()
    with store.connect(course) as db:
        (master,) = assignments.released(db, [wanted])
        name = master.assignment
        results, attempts = scores(course, db, master), collected(db, name)
    by_id = {score.standing.student.id: score for score in results}
    files, notes, packed = {}, [], 0
    for student, score in by_id.items():
        standing = score.standing
        if standing.state == "missing":
            continue
        attempt = attempts.get(student) or attempts.get(score.holder)
        system = system_named(attempt.system if attempt else "")
        shared = system.shares_feedback and student not in attempts
        if standing.state != "graded":
            notes.append(f"{student}: left out: {standing.state}: {standing.reason}")
        elif attempts and not attempt:
            notes.append(f"{student}: left out: not from the LMS; send the page yourself")
        elif shared and score.final != by_id[score.holder].final:
            notes.append(f"{student}: the group's page has another penalty; send their own as well")
        else:
            packed += 1
            if not attempt or (score.group and not system.shares_feedback):
                attempt = Collected(stem=student)
            for notebook in () if shared else master.notebooks:
                page = course.feedback(student, name) / f"{notebook.name}.html"
                files[system.feedback_path(attempt, f"{page.stem}-feedback.html")] = (
                    page.read_bytes()
                )
    if not files:
        raise StaffroomError("\n  ".join([f"No work for {name} is fully graded yet.", *notes]))
    output = output or Path(f"{name}-feedback.zip")
    write_atomically(output, zipped(files))
    return Packed(name, output, packed, notes)
