"""Canvas: `lovelaceada_LATE_101_5001_work.ipynb`, and the gradebook's export."""

import re
from collections import defaultdict
from pathlib import PurePosixPath

from staffroom.lms.archives import Entry
from staffroom.lms.downloads import Attempt, Clues, Named
from staffroom.lms.people import Person, split_name
from staffroom.lms.system import Columns, GradeColumn, Roster, System
from staffroom.model.attempt import Collected
from staffroom.model.names import spellings
from staffroom.model.reported import Reported
from staffroom.tables.spreadsheets import Sheet, heading_key

_AFTER_NAME = (
    r"(?P<late>(?i:LATE)_)?(?P<id>anon_[A-Za-z0-9]+|\d+))_"
    r"(?:(?P<upload>\d+)_|(?=(?:text|link)\.html$))(?P<file>.+)"
)
_NAME_ENDS_IN_NUMBER = rf"(?P<stem>(?P<name>.*?_\d+)_{_AFTER_NAME}"  # a group such as Team_7
_STUDENT_HEADINGS = (
    *("Student", "LastName", "FirstName", "ID", "SIS User ID", "SIS Login ID"),
    *("Integration ID", "Root Account", "Section"),
)
_FEEDBACK_ENDINGS = (".html", ".ipynb", ".zip")  # the best first


class Canvas(System):
    name = "Canvas"
    entry_name = rf"(?P<stem>(?:(?!(?i:LATE_)?anon_)(?P<name>.*?)_)?{_AFTER_NAME}"
    grade_heading = r"(?P<title>.+?) ?\(\d+\)"
    timed = False
    late_policy = True
    excused_mark = "EX"

    def read_names(self, names: set[str], clues: Clues) -> dict[str, re.Match[str]]:
        found = {n: _likelier(m, clues) for n, m in super().read_names(names, clues).items()}
        called = defaultdict(set)
        for match in found.values():
            called[match["id"]].add(match["name"])
        # An id that goes with several names is not a person's: ada_2027_01_pca.ipynb.
        found = {name: match for name, match in found.items() if len(called[match["id"]]) == 1}
        return found if 2 * len(found) >= len(names) else {}

    def owners(self, named: Named, clues: Clues) -> dict[str, Person]:
        return {match["id"]: _owner(match["id"], match["name"] or "", clues) for match, _ in named}

    def add(self, attempt: Attempt, match: re.Match[str], entry: Entry) -> None:
        attempt.late, attempt.name = bool(match["late"]), match["name"] or ""
        attempt.order = max(attempt.order, int(match["upload"] or 0))
        if match["upload"]:
            uploads = filter(None, [attempt.upload, f"{match['upload']}_{match['file']}"])
            attempt.upload = min(uploads, key=feedback_rank)
        super().add(attempt, match, entry)

    def is_student(self, person: Person) -> bool:
        """Student View has a user of its own, who is in the download and the gradebook."""
        return not person.name or "studenttest" not in person.spellings

    def wrote(self, sheet: Sheet) -> bool:
        sis = sheet.column("SIS login id", "SIS user id") is not None
        return sheet.column("id") is not None and (sis or super().wrote(sheet))

    def id_columns(self, sheet: Sheet, usual: Columns, assignment: str) -> Columns:
        return usual | {"lms": usual["id"], "id": None}

    def reported(self, roster: Roster, column: GradeColumn | None) -> dict[Person, Reported]:
        return {
            person: Reported(excused=row[column.index].upper() == self.excused_mark, timeless=True)
            for person, (row, *_) in roster.rows.items()
            if column
        }

    def other_grades(self, roster: Roster) -> set[int]:
        """Canvas also takes back notes and overridden totals, so all but the ids go."""
        ids = set(map(heading_key, _STUDENT_HEADINGS))
        return {n for n, title in enumerate(roster.sheet.header) if heading_key(title) not in ids}

    def shared_upload(self, attempt: Collected) -> str:
        """Members who are graded one by one each have the group's file, under its one number."""
        return f"{attempt.order} {attempt.digest}" if attempt.order else ""

    def feedback_refusal(self, attempt: Collected) -> str:
        if not attempt.order:
            return "Canvas takes a file only in answer to one, and none was uploaded"
        if not attempt.upload:
            return "the name of their file is not on record, until you collect its download again"
        if self.feedback_ending(attempt) not in _FEEDBACK_ENDINGS:
            file = attempt.upload.partition("_")[2]
            return f"Canvas would call the page `{file}`, under which name it cannot open"
        return ""

    def feedback_ending(self, attempt: Collected) -> str:
        """Canvas shows a returned file under the name of the upload whose number it has."""
        return PurePosixPath(attempt.upload).suffix.lower()

    def feedback_path(self, attempt: Collected, file: str) -> str:
        return f"{attempt.stem}_{attempt.upload.partition('_')[0]}_{file}"


def feedback_rank(upload: str) -> list[bool]:
    return [not upload.lower().endswith(ending) for ending in _FEEDBACK_ENDINGS]


def _likelier(match: re.Match[str], clues: Clues) -> re.Match[str]:
    """In `team_7_71_801_w.ipynb` the user may be 7 or 71."""
    other = re.fullmatch(_NAME_ENDS_IN_NUMBER, match.string)
    if not other or spellings(clues.names.get(("lms", match["id"]), "")) & spellings(
        match["name"] or ""
    ):
        return match
    return other if clues.group(other["name"]) or ("lms", other["id"]) in clues.names else match


def _owner(number: str, name: str, clues: Clues) -> Person:
    """A group's file has the group's name and one member's number."""
    if number.startswith("anon_"):
        doubt = "is anonymous; download again once Canvas shows the names"
        return Person({f"anonymous/{clues.assignment}": number}, doubt=doubt)
    if ("lms", number) not in clues.listed and (group := clues.group(name)):
        return clues.group_entry(number, group)
    return Person({"lms": number}, *split_name(name))
