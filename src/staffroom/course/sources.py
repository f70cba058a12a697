"""What source/ and the settings hold now, which may differ from what was released."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from staffroom.analysis.seeds import SEED
from staffroom.course.files import is_ignored, read_tree
from staffroom.course.folder import Course
from staffroom.course.seed import course_seed
from staffroom.course.settings import listed_names
from staffroom.course.shared_data import SharedData, shared_data
from staffroom.model.digests import digest, digest_tree

# The classes whose settings go into a release. The rest of nbgrader's configuration is live.
_FROZEN = (
    *("ClearSolutions", "ClearHiddenTests", "ClearMarkScheme", "IncludeHeaderFooter", "LockCells"),
    *("InstantiateTests", "IgnorePattern", "Execute", "ExecutePreprocessor", "NotebookClient"),
    "Autograde",
)


@dataclass(frozen=True)
class Sources:
    """All that an assignment is made from, apart from its notebooks' cells."""

    side_files: dict[str, bytes]
    executable: list[str]
    shared: SharedData
    digest: str  # of these, the notebooks and the settings


def side_files(course: Course, assignment: str) -> dict[str, bytes]:
    """What source/<assignment>/ supplies beside its notebooks, less what nbgrader keeps back."""
    folder, kept_back = course.source(assignment), [*course.layout.ignore, "*.ipynb"]
    return {
        name: content
        for name, content in read_tree(folder).items()
        if not is_ignored(name, kept_back)
    }


def skipped(course: Course, assignment: str) -> list[str]:
    """The exercises that `[lessons]` in course.toml leaves out."""
    if "lessons" not in course.settings:
        return []
    return listed_names(course, "lessons", "skip", course.sources()).get(assignment, [])


def read_sources(course: Course, assignment: str) -> Sources:
    beside, folder = side_files(course, assignment), course.source(assignment)
    executable = [name for name in beside if (folder / name).stat().st_mode & 0o100]
    tree = beside | {path.name: path.read_bytes() for path in course.masters(assignment)}
    settings = sorted(_frozen_settings(course.config, assignment))
    for name in (course.setting("IncludeHeaderFooter", edge, "") for edge in ("header", "footer")):
        if (course.root / name).is_file():
            tree[f"/{name}.ipynb"] = (course.root / name).read_bytes()
    templates = course.root / course.setting(
        "InstantiateTests", "autotest_filename", "autotests.yml"
    )
    text = b"\n".join(tree[name] for name in tree if name.endswith((".ipynb", ".py")))
    if templates.is_file() and b"AUTOTEST" in text:
        tree["/templates"] = templates.read_bytes()
    if (seed := course_seed(course)) is not None and SEED.encode() in text:
        tree["/seed"] = seed.encode()
    if skip := skipped(course, assignment):
        tree["/skip"] = digest(sorted(skip)).encode()
    shared = shared_data(course, assignment, text.decode(errors="replace"))
    if settings or executable:
        tree["/settings"] = digest([*settings, *executable]).encode()
    return Sources(beside, executable, shared, digest_tree(tree | shared.files))


def source_digest(course: Course, assignment: str) -> str:
    return read_sources(course, assignment).digest


def _frozen_settings(section: dict[str, Any], assignment: str, path: str = "") -> Iterator[str]:
    for name, value in section.items():
        if name[:1].isupper() and isinstance(value, dict):
            yield from _frozen_settings(value, assignment, f"{path}.{name}")
        elif path.rpartition(".")[2] in _FROZEN:
            if name == "exclude_overwriting" and isinstance(value, dict):
                value = value.get(assignment)
                if not value:
                    continue
            yield json.dumps([path, name, value], sort_keys=True, default=_described)


def _described(value: Any) -> Any:
    """Something that stays the same from run to run, as the address in a `repr` does not."""
    if hasattr(value, "to_dict"):  # what `.append` or `.update` leaves in a configuration
        return value.to_dict()
    return getattr(value, "__name__", type(value).__name__)
