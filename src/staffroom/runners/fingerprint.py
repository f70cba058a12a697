"""Name the code and libraries that decide a score."""

import sys
from functools import cache
from importlib.metadata import version
from pathlib import Path

import lowrank
from staffroom import analysis, grading, markup, model, sandbox
from staffroom.course.files import read_tree
from staffroom.model.digests import digest, digest_tree

_LIBRARIES = ("numpy", "scipy", "scikit-learn", "pandas", "matplotlib", "ipython")


@cache
def environment() -> dict[str, str]:
    """Each with its version or digest. Packages are imported, so that a move fails loudly."""
    packages = {
        package.__name__: digest_tree(read_tree(Path(package.__path__[0])))[:12]
        for package in (model, analysis, markup, sandbox, grading, lowrank)
    }
    return {
        "python": f"{sys.version_info.major}.{sys.version_info.minor}",
        **packages,
        **{name: version(name) for name in _LIBRARIES},
    }


def fingerprint() -> str:
    return digest(part for pair in environment().items() for part in pair)
