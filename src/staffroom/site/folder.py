"""Put the site in its folder, which may be the clone of a public repository."""

from pathlib import Path

from staffroom.course.files import write_atomically
from staffroom.course.folder import Course
from staffroom.model.digests import Files
from staffroom.model.errors import StaffroomError

_LIST = ".staffroom-site"  # of the files that the last build wrote
_IN_A_NEW_REPOSITORY = (".", "README", "LICENSE", "CNAME")


def require_usable(course: Course, folder: Path) -> None:
    """All of the folder will be published, so it must hold nothing but a site."""
    layout = course.layout
    handed_on = (layout.source_directory, layout.release_directory)
    if any(folder.resolve().is_relative_to((course.root / each).resolve()) for each in handed_on):
        raise StaffroomError(f"{folder} is among the assignments. Choose another folder with -o.")
    if folder.is_dir() and not (folder / _LIST).exists():
        names = sorted(path.name for path in folder.iterdir())
        if others := [name for name in names if not name.startswith(_IN_A_NEW_REPOSITORY)]:
            raise StaffroomError(
                f"{folder} holds {others[0]}, which is no part of a site, so nothing was written. "
                "Choose a new or empty folder with -o."
            )


def write_site(folder: Path, files: Files) -> None:
    """What an earlier build wrote and this one does not is removed. Nothing else is touched."""
    listed = folder / _LIST
    earlier = set(listed.read_text("utf-8").splitlines()) if listed.exists() else set()
    withdrawn = earlier - files.keys()
    for path in list(folder.rglob("*")) if withdrawn else ():
        if path.relative_to(folder).as_posix() in withdrawn:
            path.unlink()
    write_atomically(listed, "".join(f"{name}\n" for name in sorted(files)).encode())
    for name, content in files.items():
        write_atomically(folder / name, content)
