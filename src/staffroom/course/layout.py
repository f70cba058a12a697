"""nbgrader's `CourseDirectory`: where a course keeps things, and what it leaves out."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path

_STUDENT, _ASSIGNMENT = "\1", "\2"  # stand-ins that no path holds


@dataclass(frozen=True)
class Layout:
    """Each field has the name and the default of nbgrader's trait, but for `solutions`."""

    course_id: str = ""
    directory_structure: str = os.path.join("{nbgrader_step}", "{student_id}", "{assignment_id}")
    source_directory: str = "source"
    release_directory: str = "release"
    solution_directory: str = "solutions"
    source_with_tests_directory: str = "source_with_tests"
    submitted_directory: str = "submitted"
    autograded_directory: str = "autograded"
    feedback_directory: str = "feedback"
    db_url: str = "sqlite:///gradebook.db"
    ignore: Sequence[str] = (".ipynb_checkpoints", "*.pyc", "__pycache__", "feedback")
    include: Sequence[str] = ("*",)
    notebook_id: str = "*"
    student_id: str = "*"
    student_id_exclude: str = ""

    def path(self, root: Path, step: str, student: str, assignment: str) -> Path:
        where = self.directory_structure.format(
            nbgrader_step=step, student_id=student, assignment_id=assignment
        )
        return Path(os.path.normpath(os.path.join(root, where)))

    def assignments(self, root: Path, step: str) -> list[str]:
        return _folders_like(self.path(root, step, ".", _ASSIGNMENT), _ASSIGNMENT)

    def students(self, root: Path, step: str, assignment: str) -> list[str]:
        return _folders_like(self.path(root, step, _STUDENT, assignment), _STUDENT)

    def skips(self, student: str) -> bool:
        """Whether the configuration leaves this student out of grading."""
        excluded = [each.strip() for each in self.student_id_exclude.split(",")]
        return student in excluded or not fnmatchcase(student, self.student_id)


def _folders_like(template: Path, blank: str) -> list[str]:
    """What fills the blank in each folder that matches the template."""
    before, _, after = str(template).partition(blank)
    (parent, prefix), suffix = os.path.split(before), after.partition(os.sep)[0]
    entries = os.listdir(parent) if os.path.isdir(parent) else []
    names = {entry.removeprefix(prefix).removesuffix(suffix) for entry in entries}
    visible = (name for name in names if name and not name.startswith("."))
    return sorted(name for name in visible if os.path.isdir(str(template).replace(blank, name)))
