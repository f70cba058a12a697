"""Find the files that name a student."""

import io
import os
import re
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from staffroom.gradebook import students
from staffroom.gradebook.store import Database
from staffroom.model.limits import MEGABYTE
from staffroom.model.names import FIRM_KINDS
from staffroom.model.standing import Student

MAX_SEARCHED_MB = 256
_BLOCK, _OVERLAP = 2**16, 1024  # bytes; a whole gradebook, as text, would take gigabytes
_PICTURE = re.compile(r"[A-Za-z0-9+/]{200,}")  # in base64, where any short word turns up
_NOT_THE_COURSES = {".git", "node_modules", "__pycache__"}


def ids_of(db: Database, people: Iterable[Student]) -> dict[str, set[str]]:
    """For each student, every id that means them alone."""
    ids = {s.id: {each for each in (s.id, s.email, s.lms_user_id) if each} for s in people}
    for kind, value, student in students.aliases(db):
        if value and student in ids and kind in FIRM_KINDS:
            ids[student].add(value)
    return ids


class Mentions:
    """Ids and full names, as whole words in any letter case."""

    def __init__(self, ids: Iterable[str], people: Iterable[Student] = ()) -> None:
        phrases = [[each] for each in ids]
        for person in people:
            if person.first_name and person.last_name:
                first, last = person.first_name.split(), person.last_name.split()
                phrases += [first + last, last + first]
        spelt = (r"[\W_]{0,3}".join(map(re.escape, phrase)) for phrase in phrases)
        any_of = "|".join(sorted(spelt, key=len, reverse=True)) or "(?!)"
        self.pattern = re.compile(rf"(?<![^\W_])(?:{any_of})(?![^\W_])", re.IGNORECASE)
        self._starts = {phrase[0].lower() for phrase in phrases if phrase}

    def in_bytes(self, content: bytes) -> bool:
        """Without its zero bytes, UTF-16 reads as ASCII does."""
        text = content.replace(b"\0", b"") if content[:2] in (b"\xff\xfe", b"\xfe\xff") else content
        starts = range(0, len(text), _BLOCK)
        return any(self._in_block(text[start : start + _BLOCK + _OVERLAP]) for start in starts)

    def _in_block(self, block: bytes) -> bool:
        lowered = block.decode(errors="replace").lower()
        if not any(start in lowered for start in self._starts):  # many times quicker
            return False
        return bool(self.pattern.search(_PICTURE.sub(" ", lowered)))

    def in_file(self, path: Path) -> bool:
        """Zips and workbooks are looked into. A file too large to search may mention anyone."""
        if path.stat().st_size > MAX_SEARCHED_MB * MEGABYTE:
            return True
        content = path.read_bytes()
        with (
            suppress(zipfile.BadZipFile, RuntimeError),
            zipfile.ZipFile(io.BytesIO(content)) as zip_,
        ):
            if sum(entry.file_size for entry in zip_.infolist()) > MAX_SEARCHED_MB * MEGABYTE:
                return True
            names = zip_.namelist()
            return any(self.pattern.search(n) or self.in_bytes(zip_.read(n)) for n in names)
        return self.in_bytes(content)

    def files(self, root: Path, but: Iterable[Path] = ()) -> Iterator[Path]:
        """Those under `root`, by name or by content. Links are not followed."""
        left_out = set(but)
        for folder, folders, names in os.walk(root):
            here = Path(folder)
            folders[:] = [
                name
                for name in sorted(folders)
                if name not in _NOT_THE_COURSES and here / name not in left_out
                if not (here / name / "pyvenv.cfg").exists()
            ]
            for path in (here / name for name in sorted(names)):
                if path in left_out or path.is_symlink() or not path.is_file():
                    continue
                if self.pattern.search(path.relative_to(root).as_posix()) or self.in_file(path):
                    yield path
