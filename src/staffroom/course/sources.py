"""What source/ holds now, which may differ from what was released."""

from staffroom.course.files import read_tree
from staffroom.course.folder import Course
from staffroom.model.digests import digest_tree


def side_files(course: Course, assignment: str) -> dict[str, bytes]:
    """What source/<assignment>/ supplies beside its notebooks."""
    files = read_tree(course.source(assignment))
    return {name: files[name] for name in files if "/" in name or not name.endswith(".ipynb")}


def source_digest(course: Course, assignment: str) -> str:
    return digest_tree(read_tree(course.source(assignment)))
