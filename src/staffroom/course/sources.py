"""What source/ holds now, which may differ from what was released."""

from fnmatch import fnmatch

from staffroom.course.files import read_tree
from staffroom.course.folder import Course
from staffroom.model.digests import digest_tree


def side_files(course: Course, assignment: str) -> dict[str, bytes]:
    """What source/<assignment>/ supplies beside its notebooks, less what nbgrader keeps back."""
    kept_back = [*course.layout.ignore, "*.ipynb"]
    return {
        name: content
        for name, content in read_tree(course.source(assignment)).items()
        if not any(fnmatch(part, pattern) for part in name.split("/") for pattern in kept_back)
    }


def source_digest(course: Course, assignment: str) -> str:
    return digest_tree(read_tree(course.source(assignment)))
