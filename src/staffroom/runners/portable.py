"""The grader as files, to install where the course's own environment is not."""

import re
from collections.abc import Iterable
from importlib.metadata import distributions, packages_distributions, requires
from pathlib import Path

from packaging.utils import canonicalize_name

import lowrank
import staffroom
from staffroom.analysis import pycode
from staffroom.course.files import read_tree
from staffroom.course.folder import Course
from staffroom.model.digests import Files
from staffroom.model.master import Master

_OWN = "lowrank-course"
_NOT_FOR_GRADING = re.compile(
    r"(babel|nbgrader|nbclient|nbconvert|jupyterlab|jupyter-server)\b|.*extra =="
)


def _name(requirement: str) -> str:
    return canonicalize_name(re.split(r"[^\w.-]", requirement.strip())[0])


def package_files() -> Files:
    """`lowrank` and `staffroom` under packages/, without the masters that a wheel carries."""
    return {
        f"packages/{package.__name__}/{name}": content
        for package in (lowrank, staffroom)
        for name, content in read_tree(Path(package.__path__[0])).items()
        if not name.startswith("lessons/")
    }


def requirements(course: Course, masters: Iterable[Master]) -> bytes:
    """The grader's own, the installed libraries that masters import, and requirements.txt."""
    lines = [line for line in requires(_OWN) or () if not _NOT_FOR_GRADING.match(line)]
    imported = {
        module.partition(".")[0]
        for master in masters
        for notebook in master.notebooks
        for cell in notebook.cells
        if cell.type == "code"
        for module in pycode.imported_modules(cell.source)
    }
    known = {*map(_name, lines), _OWN}
    providers = packages_distributions()
    lines += sorted({canonicalize_name(d) for m in imported for d in providers.get(m, ())} - known)
    if (own := course.root / "requirements.txt").exists():
        lines.append(own.read_text("utf-8-sig"))
    return "\n".join([*lines, ""]).encode()


def installed_versions(required: bytes) -> bytes:
    """Constraints that give pip this environment's versions of these libraries.

    What they need in turn is left to pip, as it may differ between systems. PyPI has no local
    labels, such as `+cpu`.
    """
    versions: dict[str, str] = {
        canonicalize_name(found.name): found.version.partition("+")[0]
        for found in reversed(list(distributions()))
    }
    names = sorted(versions.keys() & map(_name, required.decode().splitlines()))
    return "".join(f"{name}=={versions[name]}\n" for name in names).encode()
