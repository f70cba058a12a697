"""The instructor's nbgrader configuration."""

from contextlib import chdir

from traitlets.config import Config, PyFileConfigLoader

from staffroom.course.folder import Course
from staffroom.model.errors import StaffroomError

_FIXED_LAYOUT = {
    **{
        f"{step}_directory": step
        for step in ("source", "release", "submitted", "autograded", "feedback")
    },
    "directory_structure": "{nbgrader_step}/{student_id}/{assignment_id}",
}


def load_config(course: Course) -> Config:
    """The course's nbgrader_config.py, whose markers, stubs, header and footer are honoured."""
    path = course.root / "nbgrader_config.py"
    try:
        with chdir(course.root):
            config = PyFileConfigLoader(str(path)).load_config() if path.exists() else Config()
    except Exception as error:
        raise StaffroomError(f"nbgrader_config.py fails: {error}. Mend it.") from error
    fixed = {**_FIXED_LAYOUT, "db_url": f"sqlite:///{course.gradebook}"}
    for name, usual in fixed.items():
        if config.CourseDirectory.get(name, usual) not in (usual, "sqlite:///gradebook.db"):
            raise StaffroomError(
                f"nbgrader_config.py changes CourseDirectory.{name}, but staffroom works only "
                "with nbgrader's usual folders and gradebook.db. Remove that line."
            )
    return config
