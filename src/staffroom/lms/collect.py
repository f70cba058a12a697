"""`staffroom collect`: a download into submitted/, with a word on all that needs a person."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from staffroom.course.folder import Course
from staffroom.course.schedule import course_zone
from staffroom.gradebook import assignments, renaming, store, students
from staffroom.gradebook.groups import groups, membership, save_membership
from staffroom.lms.archives import opened
from staffroom.lms.columns import find_column
from staffroom.lms.directory import Directory
from staffroom.lms.downloads import Download
from staffroom.lms.enrol import Enrolled, enrol
from staffroom.lms.filing import AttemptStore
from staffroom.lms.groups import GroupsFile, default_group_advice, read_groups
from staffroom.lms.holders import assign_holders, release_group_ids
from staffroom.lms.intake import Intake
from staffroom.lms.lesson_check import require_own_lesson
from staffroom.lms.people import Person
from staffroom.lms.rosters import read_roster
from staffroom.lms.system import Roster, System
from staffroom.lms.systems import sort_download
from staffroom.model.errors import StaffroomError
from staffroom.model.progress import Report, silent
from staffroom.model.reported import SOME_TIME, Reported
from staffroom.model.wording import some_names
from staffroom.results.absence import possible_groups
from staffroom.results.renames import follow_renames, has_folders
from staffroom.results.terms import terms_of

_UNREAD = (
    "The worksheet is not in English, so its drafts and extensions were not read: a draft is "
    "graded like any work, and no penalised grade is final. To have them read, set your language "
    "to English and run this again with a fresh one."
)


@dataclass(frozen=True)
class Sources:
    download: Path
    roster: Path | None = None
    groups: Path | None = None
    settled: Mapping[str, str] = field(default_factory=dict)  # students, by id in the download


@dataclass(frozen=True)
class Arrival:
    """Work, and what the LMS says of it, read from files or from its site."""

    system: System
    download: Download
    downloaded: float
    roster: Roster | None
    said: Mapping[Person, Reported]  # by row of the roster
    groups: GroupsFile | None
    settled: Mapping[str, str]


@dataclass(frozen=True)
class Collection:
    assignment: str
    system: str
    counts: Counter[str]  # new, updated, unchanged, older and unmatched
    notes: list[str]
    advice: list[str]
    holders: Mapping[Person, str]  # the student under whom each one's work is filed


def collect(course: Course, wanted: str, given: Sources, report: Report = silent) -> Collection:
    """Every file is read and checked before anything changes."""
    course_zone(course)  # which checks course.toml
    notes, path = list[str](), given.download
    own = course.root / course.layout.submitted_directory
    if path.resolve() in (course.root.resolve(), own.resolve()):
        raise StaffroomError(f"{path} is the course's own folder. Give the download instead.")
    with course.exclusive(report), store.connect(course) as db, opened(path, notes) as entries:
        (master,) = assignments.released(db, [wanted])
        follow_renames(course, db, report=report)
        name, directory = master.assignment, Directory(course, db)
        seen = {part for entry in entries for part in entry.parts}
        seen.update(membership(db, name).values())
        roster = read_roster(given.roster, name, seen) if given.roster else None
        file = read_groups(given.groups) if given.groups else None
        in_lms = roster.system.groups(roster) if roster else {}
        people = [*(file.group_of if file else ()), *(roster.rows if roster else ())]
        names = {*(file.group_of if file else membership(db, name)).values(), *in_lms.values()}
        system, download = sort_download(entries, directory.clues(master, people, names))
        for person in [p for p in download.attempts if not system.is_student(p)]:
            del download.attempts[person]
            notes.append(f"skipped {person}: it is {system.name}'s test student")
        if not download.attempts:
            problem = (
                f"{path} holds no student's work. Give an LMS's download of all submissions, "
                "or one folder, notebook or zip named after each student."
            )
            raise StaffroomError("\n  ".join([problem, *notes]))
        require_own_lesson(course, str(path), download, master, assignments.released(db))
        said = roster.system.reported(roster, find_column(roster, name, None)) if roster else {}
        if roster and roster.system is system:
            system.join(download, roster, name)
        changed = path.stat().st_mtime
        arrival = Arrival(system, download, changed, roster, said, file, given.settled)
        return file_arrival(course, db, name, directory, arrival, notes, report)


def file_arrival(
    course: Course,
    db: store.Database,
    name: str,
    directory: Directory,
    arrival: Arrival,
    notes: list[str],
    report: Report,
) -> Collection:
    system, download, roster, said = arrival.system, arrival.download, arrival.roster, arrival.said
    filed = AttemptStore(course, db, name)
    mistaken = release_group_ids(directory, download, filed.current)
    enrolled = enrol(directory, download, roster, arrival.groups, arrival.settled)
    if "handed_in" in course.settings:
        terms_of(course, db, name)  # ties typed times to the attempts that may be replaced

    directory.save(db)
    group_of = _save_groups(db, name, enrolled, roster)
    notes += _save_reported(
        db, name, {enrolled.rows[p]: said[p] for p in said if p in enrolled.rows}
    )
    assign_holders(download, enrolled.matches, group_of, filed)
    intake = Intake(filed, system, download, course_zone(course), arrival.downloaded, notes)
    intake.file_all(enrolled.matches, report)
    for student in mistaken - filed.current.keys():
        if not has_folders(course, db, student):
            renaming.forget_student(db, student)
    notes += _needs_a_person(db, filed)
    is_live = roster is not None and roster.system.is_live
    advice = [*_advice(db, filed, system, enrolled, is_live), *default_group_advice(db, name)]
    if any(each.unread for each in said.values()):
        advice.append(_UNREAD)
    return Collection(name, system.name, intake.counts, notes, advice, enrolled.matches.found)


def _save_groups(
    db: store.Database, assignment: str, enrolled: Enrolled, roster: Roster | None
) -> dict[str, str]:
    """A groups file replaces what was known, and the LMS's own word goes over either."""
    group_of = membership(db, assignment) if enrolled.group_of is None else enrolled.group_of
    for person, group in roster.system.groups(roster).items() if roster else ():
        if person in enrolled.rows:
            group_of[enrolled.rows[person]] = group
    save_membership(db, assignment, group_of)
    return group_of


def _save_reported(db: store.Database, assignment: str, said: dict[str, Reported]) -> list[str]:
    before, notes = students.reported(db, assignment), []
    with_work = students.collected(db, assignment)
    said = {student: now.after(before.get(student, Reported())) for student, now in said.items()}
    students.save_reported(db, assignment, said)
    for student, now in said.items():
        then = before.get(student, Reported())
        if now.extension != then.extension:
            notes.append(f"{student}: has {now.allowance} in the LMS")
        if then.handed_in > SOME_TIME and not now.handed_in and student in with_work:
            notes.append(
                f"{student}: the LMS no longer shows a submission; the one collected still counts"
            )
        if now.excused != then.excused:
            notes.append(f"{student}: is {'' if now.excused else 'no longer '}excused in the LMS")
    return notes


def _needs_a_person(db: store.Database, filed: AttemptStore) -> Iterator[str]:
    for student, said in students.reported(db, filed.assignment).items():
        current = filed.current.get(student)
        if said.draft:
            yield (
                f"{student}: the LMS has a draft, not submitted; it counts only as you decide "
                f"under [drafts.{filed.assignment}] in students.toml"
            )
        if current and current.clock and said.handed_in > current.clock:
            yield f"{student}: handed in again after this download; collect a new one, or pull"


def _advice(
    db: store.Database, filed: AttemptStore, system: System, enrolled: Enrolled, is_live: bool
) -> Iterator[str]:
    name = filed.assignment
    if enrolled.matches.doubts:
        files = "" if is_live else "with a current --roster, with --groups for group work, or "
        yield (
            f"To settle these, run this again {files}with `--match ID=STUDENT`: ID as listed "
            "above, and STUDENT a student's id, username or email address, or a new id."
        )
    if teams := groups(db, name):
        yield f"Groups: {len(teams)}. Each one's work is graded once, for all its members."
        if lone := [f"{team.name} ({team.members[0]})" for team in teams if not team.members[1:]]:
            yield f"Check the groups of one: {some_names(lone)}."
        grouped = {member for team in teams for member in team.members}
        if idle := {s.id for s in students.everyone(db)} - grouped - filed.current.keys():
            yield f"In no group, and with no work: {some_names(sorted(idle))}."
    if found := possible_groups(db, name):
        listed = some_names([f"`{called}` ({student})" for student, called in found.items()])
        yield (
            f"These look like the names of groups: {listed}. To share their grades, run "
            f"`staffroom groups {name} FILE`. If there are no groups, add --none instead."
        )
    untimed = {student: c for student, c in filed.current.items() if c.lacks_time}
    if any(current.clock for current in untimed.values()):
        yield (
            f"{system.name} names no time zone, so no hand-in times were recorded. Put the zone of "
            'its clock at the top of course.toml, like `timezone = "Europe/London"`, and run this '
            "again."
        )
    elif untimed:
        yield f"No hand-in time is known for {some_names(sorted(untimed))}. {system.time_advice}"
