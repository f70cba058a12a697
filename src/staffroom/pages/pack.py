"""`staffroom pack`: the feedback pages in one zip, named as the LMS named the work."""

import io
import zipfile
from pathlib import Path

import click

from staffroom.course.files import write_atomically
from staffroom.course.folder import Course
from staffroom.gradebook import assignments, store
from staffroom.gradebook.students import collected
from staffroom.lms.downloads import PLAIN
from staffroom.model.attempt import Collected
from staffroom.model.errors import StaffroomError
from staffroom.pages.feedback import write_feedback
from staffroom.results.scores import scores

_NAMES = {
    "Canvas": "{stem}_{order}_{file}",
    "Moodle": "{stem}_assignsubmission_file/{file}",
    "Brightspace": "{stem}/{file}",
    "Blackboard": "{stem}_{file}",
    PLAIN: "{stem}/{file}",
}


def pack(course: Course, wanted: str, output: Path | None) -> None:
    """The pages are written afresh, so that none shows a score that has since changed."""
    write_feedback(course, [wanted]).require_complete()
    with store.connect(course) as db:
        (master,) = assignments.released(db, [wanted])
        name = master.assignment
        results, attempts = scores(course, db, master), collected(db, name)
    buffer, notes, packed = io.BytesIO(), [], 0
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for standing in (s.standing for s in results if s.standing.state != "missing"):
            student = standing.student.id
            attempt = attempts.get(student) if attempts else Collected(PLAIN, stem=student)
            if standing.state != "graded":
                notes.append(f"  {student}: left out: {standing.state}: {standing.reason}")
            elif attempt is None:
                notes.append(f"  {student}: left out: not from the LMS; send the page yourself")
            else:
                packed += 1
                for notebook in master.notebooks:
                    file = f"{notebook.name}-feedback.html"
                    archive.writestr(
                        _NAMES[attempt.system].format(file=file, **vars(attempt)),
                        (course.feedback(student, name) / f"{notebook.name}.html").read_bytes(),
                    )
    if not packed:
        raise StaffroomError("\n".join([f"No work for {name} is fully graded yet.", *notes]))
    output = output or Path(f"{name}-feedback.zip")
    write_atomically(output, buffer.getvalue())
    click.echo("\n".join([f"{name}: feedback for {packed} packed in {output}", *notes]))
