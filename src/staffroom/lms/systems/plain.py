"""No LMS: a folder, notebook or zip named after each student or group, and a simple class list."""

import re
from collections import defaultdict
from pathlib import PurePosixPath

from staffroom.lms.archives import Entry
from staffroom.lms.downloads import Attempt, Clues, Download
from staffroom.lms.people import safe_name
from staffroom.lms.system import Columns, Roster, System
from staffroom.tables.spreadsheets import Sheet


class Plain(System):
    name = "plain"
    grade_heading = r"(?P<title>.+)"
    feedback_name = "{stem}/{file}"
    timed = False
    shares_feedback = False

    def download(self, entries: list[Entry], clues: Clues) -> Download:
        grouped, strays, ours = defaultdict(list), [], _course_names(clues)
        title = "|".join(map(re.escape, sorted(ours, key=len, reverse=True)))
        # ada_02-pca.ipynb is ada's.
        titles = rf"(?i)^(?:{title})[ _-]+(?=.*[^\W\d])|[ _-]+(?:{title})$"
        for entry in entries:
            if entry.parts[0].startswith(".") or _owner(entry) in ours:
                strays.append(entry)
            else:
                grouped[re.sub(titles, "", _owner(entry)) or _owner(entry)].append(entry)
        attempts = {}
        for name, own in grouped.items():
            keys = {f"folder/{clues.assignment}": name}
            person = clues.owner(keys, name, "" if name == safe_name(name) else name)
            if not any(e.parts[1:] or e.parts[0].lower().endswith((".ipynb", ".zip")) for e in own):
                person.doubt = "is not a folder, a notebook or a zip"
            attempts[person] = [Attempt(name, [e.at(*(e.parts[1:] or e.parts)) for e in own])]
        return Download(attempts, strays)

    def is_one_students(self, entries: list[Entry], clues: Clues) -> bool:
        """Whether the only folder here is a student's, and not a wrapper around the class."""
        top, inside = entries[0].parts[0], {_owner(e.at(*e.parts[1:])) for e in entries}

        def known(name: str) -> bool:
            return name.casefold() in clues.keys_by_id or bool(clues.group(name))

        if top in _course_names(clues):
            return False
        if known(top) or inside & _course_names(clues):
            return True
        loose = all(len(entry.parts) == 2 for entry in entries)
        notebooks = [entry for entry in entries if entry.parts[-1].endswith((".ipynb", ".zip"))]
        return loose and len(notebooks) < 2 and not any(map(known, inside))

    def id_columns(self, sheet: Sheet, usual: Columns, assignment: str) -> Columns:
        if all(column is None for column in usual.values()):
            return usual | {"id": sheet.column("student")}
        return usual

    def other_grades(self, roster: Roster) -> set[int]:
        return set()


def _course_names(clues: Clues) -> set[str]:
    return {clues.assignment, *(notebook.name for notebook in clues.master.notebooks), "lowrank"}


def _owner(entry: Entry) -> str:
    return entry.parts[0] if entry.parts[1:] else PurePosixPath(entry.parts[0]).stem
