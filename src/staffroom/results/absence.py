"""Reasons why work that looks missing may have been handed in, and so must not count 0."""

import os
from collections import defaultdict
from collections.abc import Iterator

from staffroom.course.folder import Course
from staffroom.course.set_aside import unmatched_folder
from staffroom.gradebook import students
from staffroom.gradebook.groups import groups, membership
from staffroom.gradebook.record import recorded_keys
from staffroom.gradebook.store import Database
from staffroom.model.names import LISTED, is_pseudonym, spellings
from staffroom.model.wording import some_names


def possible_groups(db: Database, assignment: str) -> dict[str, str]:
    """Students of no known group whose work came under another name than theirs, with that name."""
    known = {
        student.id: f"{student.first_name or ''} {student.last_name or ''}"
        for student in students.everyone(db)
    }
    settled = membership(db, assignment)
    return {
        student: attempt.name
        for student, attempt in students.collected(db, assignment).items()
        if attempt.name and student not in settled and known.get(student, "").strip()
        if spellings(known[student]).isdisjoint(spellings(attempt.name))
    }


def class_doubts(course: Course, db: Database, assignment: str) -> Iterator[str]:
    """Those that bear on everyone who has no work. Each follows "missing, but"."""
    if any(unmatched_folder(course, assignment).glob("*")):
        yield (
            f"unmatched/{assignment}/ may hold the work: settle it with the --match of `staffroom "
            "pull` or `collect`, or move it elsewhere"
        )
    if found := possible_groups(db, assignment):
        listed = some_names([f"`{name}` ({student})" for student, name in found.items()])
        yield (
            f"may be in a group that handed in, as {listed}: run `staffroom groups {assignment} "
            "FILE`, or add --none if there are no groups"
        )
    submitters = set(course.submitters(assignment))
    if not (submitters or recorded_keys(db, assignment)):
        yield "nobody's work is collected: run `staffroom pull` or `staffroom collect`"
    on_roster = {student for kind, _, student in students.aliases(db) if kind == LISTED}
    others = submitters - on_roster
    if on_roster and others:
        yield (
            f"the work of {some_names(sorted(others))}, who is on no roster, may be this student's "
            "or their group's: use `staffroom rename`, pull, or collect again with --roster, "
            "--groups or --match"
        )


def own_doubts(course: Course, db: Database, assignment: str) -> dict[str, str]:
    """Those that bear on single students, should they have no work."""
    return _unsure_groups(course, db, assignment) | _numbered_elsewhere(db, assignment)


def _unsure_groups(course: Course, db: Database, assignment: str) -> dict[str, str]:
    """A slip in a groups file leaves somebody out, or makes a group of one."""
    if not (teams := groups(db, assignment)):
        return {}
    group_of, said = membership(db, assignment), students.reported(db, assignment)
    lone = {team.members[0]: team.name for team in teams if not team.members[1:]}
    handed_in = sorted(lone.keys() & course.submitters(assignment))
    remedy = "mend the groups file, or list whoever works alone with an empty group"
    doubts = {}
    for student in (each.id for each in students.everyone(db)):
        if student in said and said[student].grouped:
            continue
        if student not in group_of:
            doubts[student] = f"is not in the groups file, and may be in a group: {remedy}"
        elif student in lone or (handed_in and group_of[student]):
            name = lone.get(student) or lone[handed_in[0]]
            doubts[student] = f"`{name}` has one member, so a group may be misspelt: {remedy}"
    return doubts


def _numbered_elsewhere(db: Database, assignment: str) -> dict[str, str]:
    """Blind marking gives one person a new number for each assignment."""
    kinds = defaultdict(set)
    for kind, _, student in students.aliases(db):
        if kind != LISTED:
            kinds[student].add(kind)
    return {
        student.id: "is known only by a number from another assignment's blind marking"
        for student in students.everyone(db)
        if not student.last_name and (own := kinds[student.id])
        if all(is_pseudonym(kind) and kind.partition("/")[2] != assignment for kind in own)
    }


def stray_folder(course: Course, student: str, assignment: str, known: set[str]) -> str:
    """A doubt, if the student has a folder that is named after none of the `known` assignments."""
    expected = course.submitted(student, assignment)
    own = expected.parent
    if expected.name != assignment or not own.is_dir():
        return ""
    for name in sorted(set(os.listdir(own)) - known):
        if not name.startswith(".") and (name.endswith(".ipynb") or (own / name).is_dir()):
            return f"`{name}` in their folder is no assignment's folder: rename or move it"
    return ""
