"""Masters that stand where nbgrader does not look, and so are never released."""

from collections.abc import Iterator

from staffroom.course.files import is_ignored
from staffroom.course.folder import Course


def stray_masters(course: Course) -> Iterator[tuple[str | None, str]]:
    """For each, the assignment whose folder holds it, if any, and what to say."""
    source = course.layout.source_directory
    folders = {course.source(name): name for name in course.sources()}
    released = {path for name in folders.values() for path in course.masters(name)}
    edges = [course.setting("IncludeHeaderFooter", edge, "") for edge in ("header", "footer")]
    for path in sorted((course.root / source).rglob("*.ipynb")):
        relative = path.relative_to(course.root).as_posix()
        hidden = any(part.startswith(".") for part in relative.split("/"))
        if path in released or path.parent in folders or relative in edges or hidden:
            continue
        if is_ignored(relative, course.layout.ignore) or not path.is_file():
            continue
        if b'"grade_id"' in path.read_bytes():
            owner = next((name for folder, name in folders.items() if folder in path.parents), None)
            where = f"up into {source}/{owner}/" if owner else f"into {source}/<name>/"
            yield owner, f"{relative} is not released. If it is a master, move it {where}."
