"""Give every member of a group the standing of its one piece of work."""

from collections import defaultdict
from dataclasses import dataclass, replace

from staffroom.course.folder import Course
from staffroom.course.submitted import read_submission
from staffroom.gradebook.groups import groups
from staffroom.gradebook.store import Database
from staffroom.gradebook.students import collected
from staffroom.model.attempt import work_digest
from staffroom.model.group import Group
from staffroom.model.standing import Standing
from staffroom.tables.spreadsheets import heading_key


@dataclass(frozen=True)
class Share:
    standing: Standing
    holder: str  # the id that the work, its graded copy and its marks are kept under
    group: Group | None = None


def shared_out(course: Course, db: Database, assignment: str, own: list[Standing]) -> list[Share]:
    """One for each of `own`, which takes no account of groups."""
    shares = {standing.student.id: Share(standing, standing.student.id) for standing in own}
    teams = groups(db, assignment)
    called = defaultdict(list)
    for team in teams:
        called[heading_key(team.name)].append(team)
    for student, attempt in collected(db, assignment).items() if teams else ():
        named = called[heading_key(attempt.name)] if attempt.name else []
        if student in shares and named and all(student not in team.members for team in named):
            reason = (
                f"{student} holds the work of {named[0].name}, but is not in that group: "
                "mend the groups, or pull or collect again"
            )
            for member in (student, *named[0].members):
                shares[member] = Share(
                    Standing(shares[member].standing.student, "held", reason), member
                )
    for team in teams:
        members = {member: shares[member].standing for member in team.members}
        holder, standing = _group_work(course, assignment, team, members)
        for member, alone in members.items():
            shares[member] = Share(replace(standing, student=alone.student), holder or member, team)
    return list(shares.values())


def _group_work(
    course: Course, assignment: str, team: Group, members: dict[str, Standing]
) -> tuple[str, Standing]:
    """Who holds it, or "" if nobody's counts, and where it stands."""
    workers = {member: s for member, s in members.items() if s.state != "missing"}
    if team.chosen in workers:
        return team.chosen, workers[team.chosen]
    if not workers:
        return "", members[team.members[0]]
    folders = [course.submitted(member, assignment) for member in workers] * (len(workers) > 1)
    versions = {work_digest(read_submission(folder, course.limits).files) for folder in folders}
    marks = {
        m: {cell: mark.manual for cell, mark in s.marks.items() if mark.manual is not None}
        for m, s in workers.items()
    }
    # Of copies, the one that has been marked counts, or else the first that came.
    holder = min(workers, key=lambda m: (-len(marks[m]), str(workers[m].timestamp)))
    if len(versions) < 2 and all(own.items() <= marks[holder].items() for own in marks.values()):
        return holder, workers[holder]
    reason = (
        f"the work or marks of {' and '.join(workers)} differ, in group {team.name}: choose with "
        f"`staffroom groups {assignment} --use STUDENT`"
    )
    return "", Standing(workers[holder].student, "held", reason)
