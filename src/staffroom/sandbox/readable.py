"""Which paths a confined child may read: Python, its libraries and the system's own."""

import os
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

import lowrank

_SYSTEM = """
    /usr/bin /usr/lib /usr/lib64 /usr/libexec /usr/local/bin /usr/local/lib /bin /lib /lib64
    /usr/share/fonts /usr/share/zoneinfo /usr/share/locale /nix/store /etc/alternatives /etc/fonts
    /etc/ld.so.cache /etc/localtime /etc/mime.types /proc/cpuinfo /proc/meminfo
    /sys/devices/system/cpu /dev/urandom /dev/random /dev/zero""".split()  # noqa: SIM905
_PRIVATE_FOLDERS = (
    *("source", "answers", "questions", "solutions"),
    *("submitted", "autograded", "feedback"),
)


def _holds_a_course(folder: Path) -> bool:
    marks = ("nbgrader_config.py", "course.toml", "gradebook.db")
    return any(os.path.exists(folder / mark) for mark in marks)


def around(root: Path, secrets: Sequence[Path]) -> Iterator[Path]:
    """`root`, or if it holds a secret, everything beside the way down to that."""
    if root in secrets:
        return
    if not (secrets := [secret for secret in secrets if root in secret.parents]):
        yield root
        return
    for entry in root.iterdir():
        if not entry.is_symlink():
            yield from around(entry, secrets)


def readable_paths(private: Sequence[str]) -> tuple[list[Path], list[Path]]:
    """Paths that may be read, and folders that may only be listed, with `private` left out.

    Landlock only grants, so a folder with a secret inside is granted entry by entry. A Python
    environment inside a private folder is still granted. Any installed staffroom is a secret,
    since it carries the masters.
    """
    prefixes = {sys.prefix, sys.base_prefix}
    parts = ("bin", "lib", "lib64", "fonts", "share/zoneinfo", "pyvenv.cfg")
    candidates: list[str | Path] = [
        *_SYSTEM,
        *(Path(prefix, part) for prefix in prefixes for part in parts),
        *(entry for entry in sys.path if entry and not _holds_a_course(Path(entry))),
        Path(lowrank.__file__).parent,
    ]
    roots = {Path(path).resolve() for path in candidates if os.path.exists(path)}
    secrets = [Path(path).resolve() for path in private]
    for root in roots:
        secrets += (p for p in root.glob("python*/*-packages/staffroom") if not p.is_symlink())
    secrets.append(Path(__file__).resolve().parents[1])
    for course in secrets[: len(private)]:
        for folder in _PRIVATE_FOLDERS:
            roots = {root for root in roots if not root.is_relative_to(course / folder)}
    readable = {path for root in roots for path in around(root, secrets)}
    outermost = [path for path in readable if readable.isdisjoint(path.parents)]
    return outermost, [root for root in roots - readable if root not in secrets]
