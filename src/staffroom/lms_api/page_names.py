"""A feedback page's name tells which version it is, so the LMS itself shows what has been sent."""

import re
from collections.abc import Iterable
from pathlib import PurePosixPath

_LENGTH = 8
_OURS = re.compile(rf".*-feedback-([0-9a-f]{{{_LENGTH}}})(-\d+)?\.html")  # Canvas numbers repeats


def version_of(stamp: str) -> str:
    return stamp[:_LENGTH]


def page_name(file: str, version: str) -> str:
    return f"{PurePosixPath(file).stem}-feedback-{version}.html"


def latest_version(names: Iterable[str]) -> str:
    """That of the last of our pages among these files, or ""."""
    return ["", *(found[1] for name in names if (found := _OURS.fullmatch(name)))][-1]
