"""Write files whole or not at all, and fingerprint them."""

import io
import os
import zipfile
from collections.abc import Container, Sequence
from fnmatch import fnmatch
from pathlib import Path

from staffroom.model.digests import Files

CLUTTER = {".ipynb_checkpoints", "__pycache__", "__MACOSX", ".DS_Store", ".git"}


def write_atomically(path: Path, content: bytes) -> None:
    """Replace `path` in one step, unless it already holds `content`."""
    if path.is_file() and path.stat().st_size == len(content) and path.read_bytes() == content:
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.partial")
    try:
        with partial.open("wb") as stream:
            stream.write(content)
            stream.flush()
            os.fsync(stream.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def read_tree(folder: Path) -> dict[str, bytes]:
    """The files under a folder of the course's own, by relative path."""
    return {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in sorted(folder.rglob("*"))
        if path.is_file() and CLUTTER.isdisjoint(path.relative_to(folder).parts)
    }


def is_ignored(name: str, patterns: Sequence[str]) -> bool:
    """Whether nbgrader's `ignore` names this file, or a folder on the way to it."""
    return any(fnmatch(part, pattern) for part in name.split("/") for pattern in patterns)


def write_tree(folder: Path, files: Files, executable: Container[str] = ()) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
        if name in executable:
            (folder / name).chmod(0o755)


def zipped(files: Files, executable: Container[str] = ()) -> bytes:
    """A zip with fixed dates, so that the same files give the same bytes."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for path in sorted(files):
            entry = zipfile.ZipInfo(path)
            entry.external_attr = (0o100755 if path in executable else 0o100644) << 16
            archive.writestr(entry, files[path], zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
