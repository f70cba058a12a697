"""One assignment's dates and decisions in course.toml, by the ids of the students they mean."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from difflib import get_close_matches
from typing import TypeVar

from staffroom.analysis.quizzes import is_quiz
from staffroom.course.folder import Course
from staffroom.course.schedule import Schedule, read_schedule, read_supervised
from staffroom.course.settings import file_with
from staffroom.gradebook import assignments, students
from staffroom.gradebook.groups import groups
from staffroom.gradebook.recorded import due_dates
from staffroom.gradebook.store import Database
from staffroom.model.errors import StaffroomError
from staffroom.model.group import Group
from staffroom.model.names import FIRM_KINDS
from staffroom.model.timestamps import TIMESTAMP_FILE
from staffroom.tables.spreadsheets import heading_key

_Value = TypeVar("_Value")


@dataclass(frozen=True)
class UnknownName:
    """A line that names nobody."""

    name: str
    message: str
    only_more_time: bool  # whoever it means, it can only lessen a penalty


@dataclass(frozen=True)
class Terms:
    schedule: Schedule  # keyed by ids, and without the times of `outdated`
    unknown_names: list[UnknownName]
    outdated: set[str]  # students whose time under [handed_in] was typed for an earlier attempt
    students: set[str]  # everyone in the gradebook or in submitted/


def schedule_of(course: Course, db: Database, assignment: str) -> Schedule:
    """The schedule in course.toml, with any due date that was entered through nbgrader."""
    entered = due_dates(db)
    schedule, theirs = read_schedule(course, assignment, list(entered)), entered[assignment]
    if theirs and schedule.due and abs(theirs - schedule.due) >= timedelta(minutes=1):
        raise StaffroomError(
            f"{assignment} is due {schedule.show(schedule.due)} in course.toml, but "
            f"{schedule.show(theirs)} in nbgrader. Remove it from course.toml, or change it under "
            "Manage Assignments in Formgrader."
        )
    return schedule if schedule.undated else replace(schedule, due=schedule.due or theirs)


def terms_of(course: Course, db: Database, assignment: str) -> Terms:
    """A new time under [handed_in] is tied, from now on, to the attempt that is in submitted/."""
    typed, teams = schedule_of(course, db, assignment), groups(db, assignment)
    ids = {student.id for student in students.everyone(db)} | {*course.submitters(assignment)}
    names = _Names(course, assignment, ids, teams)
    names.learn(db)
    if not all(map(names.meant_by, typed.accommodations)):  # they may have only other work so far
        ids.update(student for name in due_dates(db) for student in course.submitters(name))
        names.learn(db)
    extensions = names.resolve("extensions", typed.extensions)
    accommodations = names.resolve("extensions", typed.accommodations, heading='"*"')
    drafts = names.resolve("drafts", typed.drafts, shared=True)
    times = names.resolve("handed_in", typed.handed_in, shared=True)
    outdated = _outdated(course, db, assignment, times, teams) if times else set()
    times = {student: time for student, time in times.items() if student not in outdated}
    schedule = replace(
        typed, extensions=extensions, accommodations=accommodations, handed_in=times, drafts=drafts
    )
    schedule = replace(schedule, supervised=_is_supervised(course, db, assignment))
    return Terms(schedule, names.unknown_names, outdated, ids)


def _is_supervised(course: Course, db: Database, assignment: str) -> bool:
    """A quiz is, unless course.toml says otherwise."""
    said = read_supervised(course, list(due_dates(db)))
    return said.get(assignment, is_quiz(*assignments.released(db, [assignment])))


@dataclass
class _Names:
    course: Course
    assignment: str
    ids: set[str]
    teams: list[Group]
    unknown_names: list[UnknownName] = field(default_factory=list)
    _owners: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))

    def learn(self, db: Database) -> None:
        for student in self.ids:
            self._owners[student.casefold()].add(student)
        for kind, value, student in students.aliases(db):
            if kind in FIRM_KINDS and student in self.ids:
                self._owners[value].add(student)

    def meant_by(self, name: str) -> set[str]:
        return {name} & self.ids or self._owners.get(name.strip().casefold(), set())

    def resolve(
        self, section: str, typed: Mapping[str, _Value], *, shared: bool = False, heading: str = ""
    ) -> dict[str, _Value]:
        """`shared`: the setting is about the work, so a member's line holds for the group."""
        own: dict[str, _Value] = {}
        of_groups: dict[str, _Value] = {}
        for name, value in typed.items():
            where = (
                f"{file_with(self.course, section, name)}: [{section}.{heading or self.assignment}]"
            )
            meant = self.meant_by(name)
            named = [team for team in self.teams if heading_key(team.name) == heading_key(name)]
            if len(meant) == 1:
                team = next(
                    (t.members for t in self.teams if shared and min(meant) in t.members), ()
                )
                table, members = own, team or tuple(meant)
            elif not meant and len(named) == 1:
                table, members = own if shared else of_groups, named[0].members
            else:
                harmless = section == "extensions" and value != "excused"
                message = f"{where} names `{name}`, {self._advice(name, meant)}"
                self.unknown_names.append(UnknownName(name, message, harmless))
                continue
            for student in members:
                if table.setdefault(student, value) != value:
                    raise StaffroomError(f"{where} has two lines for {student}. Keep one.")
        return of_groups | own

    def _advice(self, name: str, meant: set[str]) -> str:
        if meant:
            return f"who could be {' or '.join(sorted(meant))}. Give that id."
        alike = [s for s in sorted(self.ids) if s.lower().lstrip("0") == name.lower().lstrip("0")]
        alike += get_close_matches(name, self.ids, 1, 0.75)
        advice = f"Did you mean `{alike[0]}`?" if alike else "Check the id."
        return f"who is not in the gradebook or in submitted/. {advice}"


def _outdated(
    course: Course, db: Database, assignment: str, times: dict[str, datetime], teams: list[Group]
) -> set[str]:
    attempts, outdated = students.collected(db, assignment), set()
    mates = {member: team.members for team in teams for member in team.members}

    def identity(student: str) -> str:
        """What a new attempt changes, and a TA's repairs do not."""
        if attempt := attempts.get(student):
            return f"{attempt.order}:{attempt.digest}"
        path = course.submitted(student, assignment) / TIMESTAMP_FILE
        return path.read_text("latin-1") if path.is_file() else ""

    for student, time in times.items():
        members = mates.get(student, [student])
        present = {identity(m) for m in members if course.submitted(m, assignment).is_dir()}
        now = " ".join(sorted(present))
        if present and students.tie_time(db, assignment, student, time.isoformat(), now) != now:
            outdated.add(student)
    return outdated
