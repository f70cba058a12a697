"""`staffroom marks`: check filled sheets against each other and the gradebook, then enter them."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from staffroom.analysis.quizzes import is_quiz
from staffroom.course.files import CLUTTER
from staffroom.course.folder import Course
from staffroom.gradebook import assignments, store, students
from staffroom.gradebook.marks import Entry, Field, enter_marks
from staffroom.marking.answers import (
    FOR_READING,
    Answer,
    Ticket,
    fingerprint,
    paper_questions,
    parse_mark,
    questions,
)
from staffroom.model.errors import StaffroomError
from staffroom.model.master import Master
from staffroom.model.progress import Notice, Report, silent
from staffroom.model.standing import Standing
from staffroom.results.standings import standings
from staffroom.tables.spreadsheets import (
    SHEET_ENDINGS,
    Sheet,
    format_number,
    read_sheets,
)

_FIELDS: tuple[Field, ...] = ("mark", "comment")


@dataclass(frozen=True)
class Imported:
    assignment: str
    marks: int
    comments: int
    still_to_mark: int
    outdated: list[str]  # untouched cells that the gradebook has moved on from


class _Fault(Exception):
    """What is wrong with one row, and the remedy."""


class Reader:
    """Gathers what markers typed. A cell that is empty or as it was handed out changes nothing."""

    def __init__(
        self,
        master: Master,
        everyone: list[Standing],
        overwrite: bool = False,
        former: Mapping[str, str] | None = None,
    ) -> None:
        """`former` has today's id for each one that was renamed, by its lower case."""
        self._former = former or {}
        self.assignment, self.overwrite = master.assignment, overwrite
        asked = [q for _, q in paper_questions(master)] if is_quiz(master) else questions(master)
        answers = [Answer(master.assignment, q, standing) for standing in everyone for q in asked]
        self._answers = {answer.who: answer for answer in answers}
        self._labels = {answer.label.casefold() for answer in answers}
        self._typed: dict[tuple[str, Field], tuple[str, str]] = {}  # the value, and where it is
        self.entries: list[Entry] = []
        self.taken: Counter[Field] = Counter()  # a test's comment shares its mark's entry
        self.faults: list[str] = []
        self.outdated: list[str] = []  # untouched cells that the gradebook has moved on from

    def read(self, path: Path) -> None:
        try:
            for sheet in read_sheets(path, "mark", "comment", "ticket"):
                self._read_rows(sheet)
        except StaffroomError as error:
            self.faults.append(str(error))

    def _read_rows(self, sheet: Sheet) -> None:
        for row in sheet.rows:
            label, ticket = row[sheet.column("student")], row[sheet.column("ticket")].lower()
            typed = {field: row[sheet.column(field)].replace("\r\n", "\n") for field in _FIELDS}
            if not typed["mark"] and (ticket == FOR_READING or not typed["comment"]):
                continue
            where = f"{sheet.path}, line {row.line}" + (f" ({label})" if label else "")
            try:
                answer, then = self._identify(ticket, label)
                for field in filter(typed.get, _FIELDS):
                    self._take(answer, then, field, typed[field], where)
            except _Fault as fault:
                self.faults.append(f"{where}: {fault}")

    def _identify(self, ticket: str, label: str) -> tuple[Answer, Ticket]:
        if ticket == FOR_READING:
            raise _Fault("this row is no answer. Check that the marks are in the right rows.")
        parts = ticket.split("-")
        answer = self._answers.get(parts[0]) or self._renamed(parts[0], label.removeprefix("id "))
        if answer is None or len(parts) != len(Ticket._fields):
            raise _Fault(
                f"its ticket is missing, altered or not for {self.assignment}. "
                "Copy it from a fresh sheet, or delete the row."
            )
        if label.casefold() != answer.label.casefold() and label.casefold() in self._labels:
            raise _Fault(
                f"its ticket is that of {answer.label}, so some columns were sorted without the "
                "others. Undo the sort, or start from a fresh sheet."
            )
        if not answer.standing.marks:
            raise _Fault(f"this work has no score now ({answer.standing.reason}).")
        return answer, Ticket(*parts)

    def _renamed(self, who: str, old: str) -> Answer | None:
        """The answer of a student who was `old` when the sheet was written."""
        new = self._former.get(old.casefold())
        own = (answer for answer in self._answers.values() if answer.standing.student.id == new)
        return next((answer for answer in own if answer.who_as(old) == who), None) if new else None

    def _take(self, answer: Answer, then: Ticket, field: Field, typed: str, where: str) -> None:
        points = answer.question.cell.points or 0
        new = _mark(typed, points) if field == "mark" else typed
        text = new if isinstance(new, str) else format_number(new)
        now = answer.ticket
        mine, handed_out, current = fingerprint(text), getattr(then, field), getattr(now, field)
        if mine == handed_out:
            if mine != current:
                self.outdated.append(f"{where}: the gradebook's newer {field} is kept.")
            return
        if now.answer != then.answer:
            raise _Fault(
                "the answer, or what it is worth, has changed since this sheet was written. "
                "Clear the row's mark and comment, and mark it on a fresh sheet."
            )
        if isinstance(new, float) and not 0 <= new <= points:
            raise _Fault(f"the mark {text} is not between 0 and {format_number(points)}.")
        if other := self._typed.get((answer.who, field)):
            if fingerprint(other[0]) != mine:
                raise _Fault(
                    f"the {field} is `{text}`, but `{other[0]}` in {other[1]}. "
                    "Make them agree, or clear one."
                )
            return
        self._typed[answer.who, field] = text, where
        if mine == current:
            return
        if current != handed_out and not self.overwrite:
            raise _Fault(
                f"the {field} is `{text}`, but the gradebook's has become `{answer.shown(field)}` "
                "since this sheet was written. Clear the cell to keep that, or pass --overwrite."
            )
        student, key = answer.standing.student.id, answer.question.key
        self.taken[field] += 1
        if answer.is_test and field == "comment":
            self._give_reason(answer, text)
        else:
            reason = answer.shown("comment") if answer.is_test else ""
            self.entries.append(
                Entry(student, key, field, answer.stored(field), new, reason=reason)
            )

    def _give_reason(self, answer: Answer, reason: str) -> None:
        """With the mark that was just read from the same row, or else with the one that stands."""
        place, mark = (answer.standing.student.id, answer.question.key), answer.stored("mark")
        if self.entries and self.entries[-1][:2] == place:
            self.entries[-1] = self.entries[-1]._replace(reason=reason)
        elif answer.shown("mark"):
            self.entries.append(Entry(*place, "mark", mark, mark, reason=reason))
        else:
            raise _Fault("this comment is the reason for a mark, so give the mark too.")


def _mark(typed: str, points: float) -> float:
    try:
        return parse_mark(typed, points)
    except ValueError as error:
        raise _Fault(str(error)) from error


def _sheets_in(folder: Path, report: Report) -> Iterator[Path]:
    """At any depth. Every other file is named."""
    for path in sorted(folder.rglob("*")):
        if path.is_dir() or not CLUTTER.isdisjoint(path.relative_to(folder).parts):
            continue
        if path.suffix.lower() in SHEET_ENDINGS and not path.name.startswith(("~$", "._")):
            yield path
        else:
            report(Notice(f"{path} is not read: it is no .csv, .tsv or .xlsx sheet."))


def import_marks(
    course: Course, assignment: str, paths: Sequence[Path], overwrite: bool, report: Report = silent
) -> Imported:
    files = [f for path in paths for f in (_sheets_in(path, report) if path.is_dir() else [path])]
    if not files:
        raise StaffroomError(f"{paths[0]} holds no .csv or .xlsx file. Save each sheet as one.")
    with course.exclusive(report), store.connect(course) as db:
        (master,) = assignments.released(db, [assignment])
        everyone = standings(course, db, master)
        former = {old: new for kind, old, new in students.aliases(db) if kind == "former"}
        reader = Reader(master, everyone, overwrite, former)
        for path in files:
            reader.read(path)
        if reader.faults:
            heading = "Nothing was written. Mend these, then run this again:"
            raise StaffroomError("\n  ".join([heading, *reader.faults]))
        if reader.entries:
            report(Notice(f"Backed up to {store.back_up(course, db).relative_to(course.root)}"))
            enter_marks(db, master.assignment, reader.entries)
    counts = reader.taken
    unmarked = {
        (standing.student.id, cell)
        for standing in everyone
        for cell, mark in standing.marks.items()
        if mark.score is None
    } - {(entry.student, entry.cell) for entry in reader.entries if entry.field == "mark"}
    return Imported(
        master.assignment, counts["mark"], counts["comment"], len(unmarked), reader.outdated
    )
