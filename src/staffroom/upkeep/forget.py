"""`staffroom forget`: erase one student from the course folder."""

import shutil
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from staffroom.course.files import write_atomically
from staffroom.course.folder import Course
from staffroom.course.set_aside import attempts_folder, unmatched_folder
from staffroom.gradebook import assignments, erasing, store, students
from staffroom.gradebook.groups import groups
from staffroom.gradebook.recorded import due_dates
from staffroom.model.errors import StaffroomError
from staffroom.model.group import Group
from staffroom.model.progress import Report, silent
from staffroom.model.standing import Student
from staffroom.results.renames import move_folders
from staffroom.results.standings import shares
from staffroom.upkeep.excisions import is_made_again, settings_without, without_student
from staffroom.upkeep.mentions import Mentions, ids_of


@dataclass
class Erasure:
    student: Student
    heirs: dict[str, str]  # by assignment, the member with whom a group's work stays
    gradebooks: list[Path]  # the backups that know the student, and then the gradebook
    deleted: list[Path]
    edited: dict[Path, bytes] = field(default_factory=dict)
    still_mentioning: list[Path] = field(default_factory=list)


def forget(
    course: Course,
    typed: str,
    for_real: bool,
    show: Callable[[Erasure], None],
    report: Report = silent,
) -> Erasure:
    """`show` gets the plan. The gradebook goes last, so a run that is cut short can be redone."""
    with course.exclusive(report), store.connect(course) as db:
        student = _student(course, db, typed)
        known_as = ids_of(db, [student])[student.id]
        mentions = Mentions(known_as, [student])
        former = {v for kind, v, s in students.aliases(db) if s == student.id and kind == "former"}
        ids = {student.id} | (former - {other.id.casefold() for other in students.everyone(db)})
        teams = dict(_rest_of_groups(db, student.id))
        erasure = Erasure(
            student,
            dict(_heirs(course, db, student.id, teams)),
            [*_backups(course, ids), course.gradebook],
            list(_own_folders(course, db, student.id, ids)),
        )
        others = {other.id.casefold() for other in students.everyone(db) if other != student}
        in_lines = {each.casefold() for each in known_as} - others | {student.id.casefold()}
        erasure.edited.update(_edited_settings(course, in_lines, teams))
        _search(course, erasure, in_lines, mentions)
        show(erasure)
        if for_real:
            _carry_out(course, db, erasure, ids, mentions)
            erasure.still_mentioning = list(mentions.files(course.root, _lessons(course)))
    return erasure


def _student(course: Course, db: store.Database, typed: str) -> Student:
    known = {s: Student(s) for name in _assignments(course, db) for s in course.submitters(name)}
    known |= {student.id: student for student in students.everyone(db)}
    if typed in known:
        return known[typed]
    ids = ids_of(db, known.values())
    meant = [known[s] for s in known if typed.casefold() in map(str.casefold, ids[s])]
    if len(meant) == 1:
        return meant[0]
    if not meant and _backups(course, {typed}):  # removed from the gradebook by other means
        return Student(typed)
    raise StaffroomError(
        f"`{typed}` fits no student or several, so nothing was erased. "
        "`staffroom status --all` lists the ids."
    )


def _assignments(course: Course, db: store.Database) -> list[str]:
    return sorted({*course.sources(), *due_dates(db)})


def _rest_of_groups(db: store.Database, student: str) -> Iterator[tuple[str, Group]]:
    for name in due_dates(db):
        for team in groups(db, name):
            if student in team.members and team.members[1:]:
                yield name, replace(team, members=tuple(m for m in team.members if m != student))


def _heirs(
    course: Course, db: store.Database, student: str, teams: dict[str, Group]
) -> Iterator[tuple[str, str]]:
    """For each group whose work is, or may yet be, the one filed under this student."""
    for name, rest in teams.items():
        (master,) = assignments.released(db, [name])
        share = next(s for s in shares(course, db, master) if s.standing.student.id == student)
        without_work = [m for m in rest.members if not course.submitted(m, name).is_dir()]
        has_work = course.submitted(student, name).is_dir() or bool(share.standing.marks)
        if share.holder == student and has_work:
            if without_work or share.standing.state != "held":
                yield name, (without_work or rest.members)[0]
            else:
                raise StaffroomError(
                    f"Nothing was erased: first settle whose work counts for group "
                    f"{rest.name}, as `staffroom status {name}` says."
                )


def _backups(course: Course, ids: set[str]) -> list[Path]:
    """All of them, if any knows the student: free pages may hold what a table no longer does."""
    paths, known = sorted((course.root / "backups").glob("*.db")), False
    for path in paths:
        with erasing.as_it_is(path) as backup:
            known |= bool(erasing.ids_among(backup, ids))
    return paths if known else []


def _own_folders(course: Course, db: store.Database, student: str, ids: set[str]) -> Iterator[Path]:
    places = (
        course.submitted,
        course.autograded,
        course.feedback,
        partial(attempts_folder, course),
    )
    labels = {value for _, value, owner in students.aliases(db) if owner == student} | ids
    found = []
    for name in _assignments(course, db):
        for each in sorted(ids):
            for folder in (place(each, name) for place in places):
                found.append(folder.parent if folder.parent.name == each else folder)
        found += (
            f for f in unmatched_folder(course, name).glob("*") if f.name.casefold() in labels
        )
    # What a run that was killed may have left behind.
    found += [course.root / ".staffroom" / name for name in ("incoming", "duplicate", "fetched")]
    found += (course.root / "backups").glob(".partial*")
    return (path for path in dict.fromkeys(found) if path.exists())


def _lessons(course: Course) -> list[Path]:
    """What is made from the masters, or came with them."""
    made = [
        place(name) for name in course.sources() for place in (course.release, course.solutions)
    ]
    return [*made, *map(course.release_zip, course.sources()), course.root / "originals"]


def _edited_settings(
    course: Course, ids: set[str], teams: dict[str, Group]
) -> Iterator[tuple[Path, bytes]]:
    for path in (course.root / name for name, lines in course.settings_files.items() if lines):
        text = path.read_bytes().decode("utf-8-sig")
        if (edited := settings_without(text, ids, teams)) != text:
            yield path, edited.encode()


def _search(course: Course, erasure: Erasure, ids: set[str], mentions: Mentions) -> None:
    """Sort the files that mention the student into ours to edit, ours to delete, and others."""
    handed_in = [course.root / step for step in ("attempts", "unmatched")]
    handed_in += [course.root / course.layout.submitted_directory]
    settled = [*erasure.deleted, *erasure.edited, *erasure.gradebooks, *_lessons(course)]
    for path in mentions.files(course.root, settled):
        content = None
        if not any(path.is_relative_to(folder) for folder in handed_in):
            if is_made_again(path):
                erasure.deleted.append(path)
                continue
            content = without_student(path, ids)
        if content is not None and content != path.read_bytes():
            erasure.edited[path] = content
        else:
            erasure.still_mentioning.append(path)
    report = course.root / "report.html"  # it counts the student, without naming them
    if report.is_file() and report not in erasure.deleted and is_made_again(report):
        erasure.deleted.append(report)


def _carry_out(
    course: Course, db: store.Database, erasure: Erasure, ids: set[str], mentions: Mentions
) -> None:
    student = erasure.student.id
    for path in erasure.gradebooks[:-1]:
        with erasing.as_it_is(path) as backup:
            erasing.erase(backup, ids, erasure.heirs, mentions.pattern)
    for name, heir in erasure.heirs.items():
        if course.submitted(student, name).is_dir():
            _set_aside_own_work(course, heir, name)
        move_folders(course, name, student, heir)
    for path, content in erasure.edited.items():
        write_atomically(path, content)
    for path in erasure.deleted:
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)
    erasing.erase(db, ids, erasure.heirs, mentions.pattern)


def _set_aside_own_work(course: Course, heir: str, assignment: str) -> None:
    """The heir's own copy or version, which did not count, makes way for the group's."""
    if (own := course.submitted(heir, assignment)).is_dir():
        kept = attempts_folder(course, heir, assignment).with_name(f"{assignment}-own-version")
        kept.parent.mkdir(parents=True, exist_ok=True)
        own.rename(kept)
    with suppress(FileNotFoundError):
        shutil.rmtree(course.autograded(heir, assignment))
