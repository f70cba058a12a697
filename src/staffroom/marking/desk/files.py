"""The files that a student handed in, in forms that a browser can show without running them."""

import base64
import os
from dataclasses import dataclass
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import Literal

from staffroom.course.files import CLUTTER
from staffroom.course.submitted import MAX_FILES
from staffroom.markup.pictures import SVG, embed, kind_of
from staffroom.model.digests import digest
from staffroom.model.limits import MEGABYTE
from staffroom.model.timestamps import LATE_FILE, TIMESTAMP_FILE

MAX_TEXT_BYTES = 4 * MEGABYTE  # a larger file is not shown as text, but can be downloaded
EXCERPT_CHARACTERS = 4000

_NOT_THEIRS = {TIMESTAMP_FILE, LATE_FILE, "submission_secret.txt"}
_SKIPPED_FOLDERS = (CLUTTER - {".ipynb_checkpoints"}) | {"lowrank"}

Kind = Literal["picture", "pdf", "notebook", "html", "text", "other"]
_KINDS: dict[str, Kind] = {".pdf": "pdf", ".ipynb": "notebook", ".html": "html", ".htm": "html"}


@dataclass(frozen=True)
class File:
    folder: Path
    name: str  # its path in the folder

    @property
    def id(self) -> str:
        """Stands for it in addresses, so that none holds a path or a student's name."""
        return digest([os.fsencode(self.name)])[:16]

    @property
    def size(self) -> int:
        return (self.folder / self.name).stat().st_size

    @property
    def ending(self) -> str:
        return PurePosixPath(self.name).suffix.lower()

    def read(self, most: int = -1) -> bytes:
        with (self.folder / self.name).open("rb") as stream:
            return stream.read(most)

    @property
    def kind(self) -> Kind:
        if kind_of(self.name):
            return "picture"
        if self.ending in _KINDS:
            return _KINDS[self.ending]
        return "other" if self.size > MAX_TEXT_BYTES or b"\0" in self.read(1024) else "text"

    @property
    def shows_whole(self) -> bool:
        """Whether scrolling past it on a page is enough to see all that is in it."""
        return self.kind == "picture" or (self.kind == "text" and self.size <= EXCERPT_CHARACTERS)

    def text(self, most: int = MAX_TEXT_BYTES) -> str:
        return self.read(most).decode("utf-8-sig", errors="replace")

    @property
    def excerpt(self) -> str:
        more = "\n[Open the file for the rest.]" if self.size > EXCERPT_CHARACTERS else ""
        return self.text(EXCERPT_CHARACTERS) + more

    def picture(self) -> tuple[str, bytes]:
        """Its media type and its bytes. A drawing loses its scripts and links."""
        media_type, content = kind_of(self.name), self.read()
        if media_type == SVG:
            content = base64.b64decode((embed(SVG, content) or "").partition(",")[2])
        return media_type, content


def handed_in(folder: Path) -> list[File]:
    """The ordinary files in a student's folder, the shallowest first. No link is followed."""
    found: list[File] = []
    for parent, folders, names in islice(os.walk(folder), MAX_FILES):
        folders[:] = sorted(set(folders) - _SKIPPED_FOLDERS)
        for path in (Path(parent, name) for name in sorted(names) if name not in CLUTTER):
            name = path.relative_to(folder).as_posix()
            if name not in _NOT_THEIRS and path.is_file() and not path.is_symlink():
                found.append(File(folder, name))
    return sorted(found, key=lambda file: file.name.count("/"))[:MAX_FILES]
