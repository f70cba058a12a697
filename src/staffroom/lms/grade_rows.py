"""Find the student in each row of a grade file, and keep what the file says of them."""

from collections import Counter
from dataclasses import dataclass, field, replace

from staffroom.course.folder import Course
from staffroom.gradebook import students
from staffroom.gradebook.groups import membership
from staffroom.gradebook.record import recorded_keys
from staffroom.gradebook.store import Database
from staffroom.lms.directory import Directory, Matches
from staffroom.lms.people import Person
from staffroom.lms.system import GradeColumn, Roster
from staffroom.model.errors import StaffroomError
from staffroom.model.master import Master
from staffroom.model.reported import Reported


@dataclass
class Rows(Matches):
    """Each row is found, or has a doubt."""

    without_row: list[str] = field(default_factory=list)  # students who have work


def identify_rows(
    course: Course, db: Database, master: Master, roster: Roster, column: GradeColumn
) -> Rows:
    """Those who are new to the course are entered, as from a roster."""
    name, directory, people = master.assignment, Directory(course, db), list(roster.rows)
    matches, said = directory.match(people), roster.system.reported(roster, column)
    group_of = membership(db, name)
    _require_same_groups(roster, matches, group_of)
    roster.system.require_own(roster, name, directory.clues(master, [], set()))
    command = "staffroom pull" if roster.system.is_live else "staffroom collect --roster FILE"
    if directory.students and not (matches.found or matches.doubts):
        raise StaffroomError(
            f"{roster.sheet.path} has no row for any student of this course. Check that it is "
            f"the right one and, if so, enter its students with `{command}`."
        )
    settle = f"settle it with `{command} --match ID=STUDENT`"
    handed_in = {*course.submitters(name), *recorded_keys(db, name)}
    busy = {group_of.get(student) for student in handed_in} - {None, ""}
    handed_in |= {student for student, group in group_of.items() if group in busy}
    work = {
        p: handed_in & {matches.found.get(p), *directory.owners(p.keys.items())} for p in people
    }
    claims = Counter(student for found in work.values() for student in found)
    rows, clear = Rows(without_row=sorted(handed_in - claims.keys())), []
    for person, found in work.items():
        if person in matches.doubts:
            rows.doubts[person] = f"{matches.doubts[person]}; {settle}"
        elif len(found) > 1 or any(claims[student] > 1 for student in found):
            rows.doubts[person] = f"may be {' or '.join(sorted(found))}; {settle}"
        elif found - {matches.found.get(person)}:
            rows.found[person] = min(found)
        else:
            clear.append(person)
    for person in clear:
        rows.found[person] = directory.enter_one(person, matches.found.get(person))
    directory.save(db)
    if roster.system.is_live:
        students.save_reported(db, name, {rows.found[p]: said[p] for p in rows.found})
    else:
        _keep_reported(db, name, said, rows)
    return rows


def _require_same_groups(roster: Roster, matches: Matches, group_of: dict[str, str]) -> None:
    for person, group in roster.system.groups(roster).items():
        if person not in matches.doubts and group != group_of.get(
            matches.found.get(person, ""), ""
        ):
            again = (
                "Pull again"
                if roster.system.is_live
                else "Collect again with this file as --roster"
            )
            raise StaffroomError(
                f"{roster.sheet.path} has {person} in {f'group {group}' if group else 'no group'}, "
                f"which is not how the work was collected. {again}."
            )


def _keep_reported(db: Database, assignment: str, said: dict[Person, Reported], rows: Rows) -> None:
    """The file may be older than the one that was collected, so it takes back no time or excuse."""
    before, kept = students.reported(db, assignment), {}
    for person in said.keys() & rows.found.keys():
        student = rows.found[person]
        then = before.get(student, Reported())
        now = said[person].after(then)
        if now.extension < then.extension or now.excused < then.excused:
            del rows.found[person]
            until = "" if then.waived else f" until {then.extension[:16]}"
            lost = "excuse" if then.excused else f"extension{until}"
            rows.doubts[person] = (
                f"this file lacks the {lost} that the LMS had earlier; "
                "use a fresh file and, if that was taken back, pull, or collect with it"
            )
        elif now.handed_in < then.handed_in:
            kept[student] = replace(then, extension=now.extension)
        else:
            kept[student] = now
    students.save_reported(db, assignment, kept)
