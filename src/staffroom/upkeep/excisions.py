"""Our own files that hold several students, each without one of them."""

import html
import re
from collections.abc import Iterator, Mapping, MutableMapping
from pathlib import Path
from typing import Any

import tomlkit

from staffroom.course import students_file
from staffroom.marking.answers import HEADINGS
from staffroom.model.errors import StaffroomError
from staffroom.model.group import Group
from staffroom.tables.spreadsheets import heading_key, read_sheets, table_bytes

_CLASS_PAGE = re.compile(rb"<title>(Pairs to look at: |How the class did<)")
_PAPER = re.compile(
    r'<(section) class="page">.*?</section>\n?|<table class="key">.*?</table>\n?', re.S
)


def is_made_again(path: Path) -> bool:
    """Whether this is a similarity page, a class report or a pack of feedback."""
    if path.suffix.lower() not in (".html", ".htm"):
        return path.name.endswith("-feedback.zip")
    with path.open("rb") as stream:
        return bool(_CLASS_PAGE.search(stream.read(1024)))


def without_student(path: Path, ids: set[str]) -> bytes | None:
    """A marking sheet, or printed papers or their key. None for any other file."""
    if path.name in ("papers.html", "key.html"):
        return _papers_without(path.read_bytes().decode(errors="replace"), ids).encode()
    if path.suffix.lower() not in (".csv", ".xlsx"):
        return None
    try:
        sheet, *other_tabs = read_sheets(path, *HEADINGS)
    except StaffroomError:
        return None
    column = sheet.column("student")
    rows = [r.cells for r in sheet.rows if r[column].removeprefix("id ").casefold() not in ids]
    if other_tabs or len(rows) == len(sheet.rows):
        return None
    return table_bytes([sheet.header, *rows], path.suffix)


def _papers_without(page: str, ids: set[str]) -> str:
    def kept(paper: re.Match[str]) -> str:
        heading = re.search(r"<b>([^<]*)</b>(?: · (?!paper )([^<·]+))?", paper[0])
        student = html.unescape(heading[2] or heading[1]).strip() if heading else ""
        return "" if student.casefold() in ids else paper[0]

    return _PAPER.sub(kept, page)


def settings_without(text: str, ids: set[str], teams: Mapping[str, Group]) -> str:
    """course.toml or students.toml. `teams` has, by assignment, the rest of the student's group."""
    document = tomlkit.parse(text)
    for section in students_file.SECTIONS:
        for typed, lines in document.get(section, {}).items():
            if not isinstance(lines, MutableMapping):
                continue
            rest = teams.get(typed) or next((teams[a] for a in teams if a.startswith(typed)), None)
            passed_on = []
            while found := next(_lines_of(lines, ids), None):  # a removal outdates the others
                table, key = found
                if section != "extensions":  # it is about the work, and so holds for the group
                    passed_on.append(table[key].unwrap())
                del table[key]
            if rest and not rest.members[1:]:  # a pair is dissolved, and its name means nobody
                for key in [key for key in lines if heading_key(key) == heading_key(rest.name)]:
                    passed_on.append(lines[key].unwrap())
                    del lines[key]
            if rest and passed_on and rest.members[0] not in lines:
                lines[rest.members[0]] = passed_on[0]
    return tomlkit.dumps(document)


_Table = MutableMapping[str, Any]


def _lines_of(table: _Table, ids: set[str], above: str = "") -> Iterator[tuple[_Table, str]]:
    """TOML reads an unquoted id such as ada.king as a table within a table."""
    for key, value in table.items():
        if isinstance(value, MutableMapping):
            yield from _lines_of(value, ids, f"{above}{key}.")
        elif f"{above}{key}".strip().casefold() in ids:
            yield table, key
