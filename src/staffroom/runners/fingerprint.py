"""Name the code and libraries that decide a score."""

import sys
from functools import cache
from importlib.metadata import version
from pathlib import Path

import lowrank
from staffroom.course.files import read_tree
from staffroom.model.digests import digest_tree

_LIBRARIES = ("numpy", "scipy", "scikit-learn", "pandas", "matplotlib", "ipython")


@cache
def environment() -> dict[str, str]:
    """The code and libraries that decide a score, each with its version or digest."""
    package = Path(__file__).parent
    grader = {
        path.relative_to(package).as_posix(): path.read_bytes()
        for pattern in ("grading/*.py", "sandbox/*.py", "pycode.py")
        for path in package.glob(pattern)
    }
    return {
        "python": f"{sys.version_info.major}.{sys.version_info.minor}",
        "staffroom": digest_tree(grader)[:12],
        "lowrank": digest_tree(read_tree(Path(lowrank.__file__).parent))[:12],
        **{name: version(name) for name in _LIBRARIES},
    }
