"""Route nbgrader's own commands and Formgrader's buttons through staffroom.

nbgrader's hooks come too late for that: before any preprocessor runs, its converters have deleted
the previous output, and have given up on a notebook that is renamed or damaged. So in a course
that calls `configure`, their `start` runs the matching staffroom command instead.
"""

import subprocess
import sys
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

from traitlets.config import Config, PyFileConfigLoader

from staffroom.course.folder import Course

_COMMANDS = {
    "GenerateAssignment": "release",
    "GenerateSolution": "release",
    "Autograde": "autograde",
    "GenerateFeedback": "feedback",
}
# What may be given on nbgrader's command line. staffroom would not see any other option.
_OPTIONS = (
    *("assignment_id", "student_id", "student_id_exclude", "notebook_id", "course_id", "root"),
    *("force", "create_assignment", "create_student", "log_level", "logfile", "no_sandbox"),
)


def configure(config: Config, config_file: str) -> None:
    config.Staffroom.enabled = True
    config.CourseDirectory.root = str(Path(config_file).resolve().parent)
    config.CourseDirectory.setdefault("solution_directory", "solutions")
    if "nbgrader" not in sys.modules:  # staffroom is reading the file, and that import is slow
        return
    from nbgrader import converters

    from staffroom.nbgrader_compat.times import mend_times

    mend_times(Path(config.CourseDirectory.root))
    config.ExportApp.plugin_class = "staffroom.nbgrader_compat.export.Exporter"
    config.merge(
        PyFileConfigLoader(str(Path(__file__).parents[1] / "exchange_config.py")).load_config()
    )
    for name, command in _COMMANDS.items():
        _reroute(getattr(converters, name), command)


def _reroute(converter: Any, command: str) -> None:
    stock = getattr(converter.start, "stock", converter.start)

    def start(self: Any) -> None:
        # One Jupyter server may hold other courses too.
        if self.config.Staffroom.get("enabled"):
            _run(self, command)
        else:
            stock(self)

    start.stock = stock  # type: ignore[attr-defined]
    converter.start = start


def _run(converter: Any, command: str) -> None:
    from nbgrader import converters

    typed = getattr(converter.parent, "cli_config", {})
    if unseen := [f"{part}.{n}" for part in typed for n in typed[part] if n not in _OPTIONS]:
        said = f"staffroom reads {', '.join(unseen)} only from nbgrader_config.py. Set it there."
        converter.log.error(said)
        raise converters.NbGraderException(said)
    folder = converter.coursedir
    course = Course(Path(folder.root))
    names = [name for name in course.sources() if fnmatchcase(name, folder.assignment_id)]
    arguments = [command, *(names or [folder.assignment_id])]
    chosen = []
    if command != "release" and (folder.student_id != "*" or folder.student_id_exclude):
        excluded = folder.student_id_exclude.split(",")
        everyone = {student for name in names for student in course.submitters(name)}
        chosen = [
            s for s in sorted(everyone) if fnmatchcase(s, folder.student_id) and s not in excluded
        ]
        arguments += [f"--student={student}" for student in chosen or [folder.student_id]]
    if command == "autograde" and converter.force:
        arguments.append("--force")
    if command == "autograde" and converter.config.Staffroom.get("no_sandbox"):
        arguments.append("--no-sandbox")
    if folder.notebook_id != "*":
        converter.log.warning("Every notebook of the assignment is processed, not only that one.")
    done = subprocess.run(
        [sys.executable, "-P", "-m", "staffroom", *arguments],
        cwd=course.root,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    if done.returncode:
        converter.log.error(done.stdout.strip())
        raise converters.NbGraderException(done.stdout.strip())
    converter.log.info(done.stdout.strip())
    if command == "autograde" and (held := _held(course, names, chosen)):
        converter.log.error(held)
        raise converters.NbGraderException(held)


def _held(course: Course, assignments: list[str], only: list[str]) -> str:
    """Held work has no score, so its button must not say "Success"."""
    from staffroom.gradebook import store
    from staffroom.gradebook.record import held_reasons

    with store.connect(course) as db:
        return "\n".join(
            f"{student}'s {name} is held, and has no score: {reason}"
            for name in assignments
            for student, reason in held_reasons(db, name).items()
            if student in only or not only
        )
