"""Read downloads, and the zips that students put in them, within fixed limits."""

import io
import os
import re
import stat
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import partial
from pathlib import Path

from staffroom.course.files import CLUTTER
from staffroom.course.submitted import MAX_FILES, MAX_FOLDER_DEPTH
from staffroom.model.errors import StaffroomError
from staffroom.model.limits import MEGABYTE

MAX_ENTRIES = 500_000
MAX_DOWNLOAD_GB = 50
MAX_ZIP_DEPTH = 3
_MAX_PATH_DEPTH = 100
_MAX_NAME_BYTES = 150
_CLUTTER = (CLUTTER - {".ipynb_checkpoints"}) | {".venv", "node_modules", "Thumbs.db"}
_UNREADABLE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError)
_UTF8_FLAG = 0x800

Parts = tuple[str, ...]


@dataclass(frozen=True)
class Entry:
    parts: Parts
    size: int
    modified: str  # local time, in ISO order
    read: Callable[[], bytes]

    def at(self, *parts: str) -> "Entry":
        return replace(self, parts=parts)


@contextmanager
def opened(path: Path, notes: list[str]) -> Iterator[list[Entry]]:
    """The files of a zip or a folder. What is refused is added to `notes`."""
    if path.is_dir():
        yield _within_limits(path, _folder_entries(path, notes))
        return
    try:
        archive = zipfile.ZipFile(path)
    except (zipfile.BadZipFile, ValueError, NotImplementedError) as error:
        raise StaffroomError(
            f"{path} is not a zip file, or is cut off. Download it again, or unpack it and "
            "give the folder."
        ) from error
    with archive:
        yield _within_limits(path, _zip_entries(archive, "", notes))


def _within_limits(path: Path, found: Iterator[Entry]) -> list[Entry]:
    entries, size = [], 0
    for entry in found:
        entries.append(entry)
        size += entry.size
        if len(entries) > MAX_ENTRIES or size > MAX_DOWNLOAD_GB * 1024 * MEGABYTE:
            raise StaffroomError(
                f"{path} holds more than {MAX_ENTRIES:,} files or {MAX_DOWNLOAD_GB} GB. "
                "Check that it is the right one, or download the class in parts."
            )
    return entries


def _is_clutter(name: str) -> bool:
    return name in _CLUTTER or name.startswith("._")


def _folder_entries(root: Path, notes: list[str]) -> Iterator[Entry]:
    pending: list[tuple[str, Parts]] = [(str(root), ())]
    while pending:
        folder, above = pending.pop()
        for child in sorted(os.scandir(folder), key=lambda child: child.name):
            if _is_clutter(child.name):
                continue
            parts, facts = (*above, _readable(child.name)), child.stat(follow_symlinks=False)
            if stat.S_ISDIR(facts.st_mode):
                pending.append((child.path, parts))
            elif stat.S_ISREG(facts.st_mode):
                modified = datetime.fromtimestamp(facts.st_mtime).isoformat(timespec="seconds")
                yield Entry(parts, facts.st_size, modified, Path(child.path).read_bytes)
            else:
                notes.append(f"refused `{'/'.join(parts)}`: it is a link, not a file")


def _zip_entries(archive: zipfile.ZipFile, where: str, notes: list[str]) -> Iterator[Entry]:
    for info in archive.infolist():
        name = info.filename
        if not info.flag_bits & _UTF8_FLAG:  # Canvas and macOS write UTF-8 without saying so
            with suppress(UnicodeError):
                name = name.encode("cp437").decode()
        name = _readable(name.replace("\\", "/"))
        parts = tuple(part for part in name.split("/") if part not in ("", "."))
        if name.endswith("/") or not parts or any(map(_is_clutter, parts)):
            continue
        if ".." in parts or re.match(r"/|[A-Za-z]:/", name):
            notes.append(f"refused `{where}{name}`: its path leads out of the folder")
        elif len(parts) > _MAX_PATH_DEPTH:
            notes.append(f"refused `{where}{parts[-1]}`: over {_MAX_PATH_DEPTH} folders deep")
        elif stat.S_ISLNK(info.external_attr >> 16):
            notes.append(f"refused `{where}{name}`: it is a link, not a file")
        else:
            modified = "{:04}-{:02}-{:02}T{:02}:{:02}:{:02}".format(*info.date_time)
            yield Entry(parts, info.file_size, modified, partial(_member, archive, info))


def _member(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> bytes:
    # Python can bound the output of these two methods only.
    if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ValueError("unusual compression")
    with archive.open(info) as stream:
        return stream.read(info.file_size + 1)


def safe_parts(name: str) -> Parts:
    """A path that an LMS gives, without anything that could lead out of its folder."""
    parts = _readable(name.replace("\\", "/")).split("/")
    return tuple(part for part in parts if part not in ("", ".", "..")) or ("_",)


def _readable(name: str) -> str:
    return unicodedata.normalize("NFC", re.sub("[\0-\x1f\x7f-\x9f\ud800-\udfff]", "_", name))


@dataclass
class Unpacker:
    """Gathers one attempt's files. Notebooks get the room first, then the smallest files."""

    megabytes: float
    notes: list[str] = field(default_factory=list)
    _files: list[tuple[Parts, bytes]] = field(default_factory=list)
    _used: int = 0

    def unpack(self, entries: Sequence[Entry]) -> dict[str, bytes]:
        self._take(entries, 0)
        files = self._files
        while files and all(len(p) > 1 and p[0] == files[0][0][0] for p, _ in files):
            files = [(parts[1:], content) for parts, content in files]
        return _storable(files)

    def _take(self, entries: Sequence[Entry], depth: int) -> None:
        entries = _without_lowrank(entries)
        left_out = []
        for entry in sorted(entries, key=lambda e: (not _may_be_work(e.parts), e.size, e.parts)):
            content = None
            if (
                self._used + entry.size > self.megabytes * MEGABYTE
                or len(self._files) >= MAX_FILES
                or len(entry.parts) > MAX_FOLDER_DEPTH
            ):
                left_out.append(entry.parts[-1])
            else:
                self._used += entry.size
                content = self._read(entry)
            if content is None:
                if _may_be_work(entry.parts) and len(self._files) < MAX_FILES:
                    # An empty stand-in makes the grader hold the submission, not score the rest.
                    self._files.append((entry.parts[-MAX_FOLDER_DEPTH:], b""))
            elif not (_is_zip(entry.parts) and self._open(entry, content, depth)):
                self._files.append((entry.parts, content))
        if left_out:
            more = f" and {len(left_out) - 1} more" if left_out[1:] else ""
            self.notes.append(
                f"refused `{left_out[0]}`{more}: past {self.megabytes:g} MB (`files_mb`), "
                f"{MAX_FILES} files or {MAX_FOLDER_DEPTH} folders deep"
            )

    def _read(self, entry: Entry) -> bytes | None:
        try:
            return entry.read()
        except _UNREADABLE:
            self.notes.append(
                f"`{entry.parts[-1]}` is damaged, locked or packed in an unusual way; "
                "get another copy"
            )
            return None

    def _open(self, entry: Entry, content: bytes, depth: int) -> bool:
        *folder, name = entry.parts
        if depth == MAX_ZIP_DEPTH:
            self.notes.append(f"left `{name}` packed: it is inside {depth} other zips")
            return False
        try:
            with zipfile.ZipFile(io.BytesIO(content)) as archive:
                inside = _zip_entries(archive, f"{name}/", self.notes)
                self._take([e.at(*folder, name[:-4], *e.parts) for e in inside], depth + 1)
        except _UNREADABLE:
            self.notes.append(f"left `{name}` packed: it is not a readable zip")
            return False
        return True


def _is_zip(parts: Parts) -> bool:
    return parts[-1].lower().endswith(".zip")


def _may_be_work(parts: Parts) -> bool:
    return ".ipynb" in parts[-1].lower() or _is_zip(parts)


def _without_lowrank(entries: Sequence[Entry]) -> list[Entry]:
    """A folder called lowrank is the course's package, unless the student's work is in it."""

    def folders(entry: Entry) -> set[Parts]:
        return {
            entry.parts[: n + 1] for n, part in enumerate(entry.parts[:-1]) if part == "lowrank"
        }

    theirs = {folder for entry in entries if _may_be_work(entry.parts) for folder in folders(entry)}
    return [entry for entry in entries if folders(entry) <= theirs]


def _storable(files: list[tuple[Parts, bytes]]) -> dict[str, bytes]:
    """Names that any file system takes, with no two files, or a file and a folder, alike."""
    files = [(tuple(map(_plain, parts)), content) for parts, content in files]
    taken = {"/".join(parts[:n]).casefold() for parts, _ in files for n in range(1, len(parts))}
    stored = {}
    for (*folder, name), content in files:
        path, copy = "/".join([*folder, name]), 1
        while path.casefold() in taken:
            copy += 1
            path = "/".join([*folder, f"{copy}-{name}"])
        taken.add(path.casefold())
        stored[path] = content
    return stored


def _plain(name: str) -> str:
    name = re.sub(r'[<>:"\\|?*]', "_", name)
    name = name.encode()[-_MAX_NAME_BYTES:].decode(errors="ignore").rstrip(". ")
    return "lowrank-work" if name == "lowrank" else name or "_"  # the grader passes over lowrank/
