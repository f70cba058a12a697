"""The groups file, and `staffroom groups`."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from staffroom.course.folder import Course
from staffroom.gradebook import assignments, store, students
from staffroom.gradebook.groups import choose_work, groups, save_membership
from staffroom.lms.directory import Directory
from staffroom.lms.people import Person, split_name
from staffroom.lms.rosters import id_columns, id_value, is_summary, names_in, read_roster
from staffroom.lms.systems import is_student, system_named
from staffroom.model.errors import StaffroomError
from staffroom.model.group import Group
from staffroom.model.progress import Report, silent
from staffroom.model.wording import some_names
from staffroom.results.renames import follow_renames
from staffroom.tables.spreadsheets import Row, Sheet, find_sheet, heading_key

_GROUP = ("group name", "group", "team name", "team", "group code", "group id", "group number")
_MEMBERS = re.compile(r"(group)?(member|student|partner)(s|ids|\d*)|(username|id|email)(s|\d+)")
_BETWEEN = re.compile(r"[,;\n&]|\sand\s|\s(?=[^A-Z]*$)")  # the members in one cell


@dataclass(frozen=True)
class GroupsFile:
    path: Path
    group_of: dict[Person, str]  # "" for someone who works alone


def read_groups(path: Path) -> GroupsFile:
    """A row for each student, or one for each group with its members in one or more cells."""
    wanted = set(map(heading_key, _GROUP))
    sheet = find_sheet(
        path, lambda c: sum(map(bool, c)) > 1 and bool(wanted & {*map(heading_key, c)})
    )
    group_of, spelt = dict[Person, str](), dict[str, str]()
    for row in sheet.rows if sheet else ():
        assert sheet
        name = " ".join(unicodedata.normalize("NFKC", row[sheet.column(*_GROUP)]).split())
        if is_summary(row):
            continue
        first = spelt.setdefault(heading_key(name) or name, name)
        if first.casefold() != name.casefold():
            raise StaffroomError(
                f"{path}, line {row.line}: is `{name}` the group `{first}`? Spell them alike, or "
                "tell them apart by a letter or a digit."
            )
        group_of |= dict.fromkeys(filter(is_student, _members(sheet, row)), first)
    sizes = Counter(group_of.values())
    if not any(sizes):
        raise StaffroomError(f"{path} lists no groups. Give it the headings `group` and `student`.")
    if sizes.pop("", 0) and max(sizes.values()) == 1:
        raise StaffroomError(
            f"{path} names each group only once. Put its name in every member's row."
        )
    return GroupsFile(path, group_of)


def _members(sheet: Sheet, row: Row) -> Iterator[Person]:
    ids = {kind: column for kind, column in id_columns(sheet).items() if column is not None}
    lists = [
        n for n, heading in enumerate(sheet.header) if _MEMBERS.fullmatch(heading_key(heading))
    ]
    if ids or not lists:
        keys = {kind: value for kind, n in ids.items() if (value := id_value(kind, row[n]))}
        name = names_in(sheet, row)
        if keys or any(name):
            yield Person(keys or {"name": " ".join(name)}, *name)
        return
    for column in lists:
        single = not heading_key(sheet.header[column]).endswith("s")
        for text in [row[column]] if single else _BETWEEN.split(row[column]):
            if re.search(r"\w\W*\s\w", text):
                yield Person({"name": text.strip()}, *split_name(text))
            elif value := id_value("id", text.strip()):
                yield Person({"id": value})


def identify(directory: Directory, file: GroupsFile) -> dict[str, str]:
    """Each student's group. Until a roster has been given, the file may add students."""
    group_of: dict[str, str] = {}
    added: dict[str, str] = {}
    unknown, has_roster = [], bool(directory.listed())
    for person, found in directory.look_up(file.group_of).items():
        group = file.group_of[person]
        if not found and not has_roster and "name" not in person.keys:
            found = [added.get(person.label) or directory.add(person.proposed_id)]
            added[person.label] = found[0]
            directory.learn(person, found[0], rename=False)
        if len(found) != 1:
            unknown.append(f"`{person}`" + f" (could be {' or '.join(found)})" * bool(found))
        elif group_of.setdefault(found[0], group) != group:
            raise StaffroomError(
                f"{file.path} puts {found[0]} in both `{group_of[found[0]]}` and `{group}`."
            )
    if unknown:
        raise StaffroomError(
            f"{file.path} names {some_names(unknown)}, but that fits no student or several, so "
            "nothing was changed. Mend the file, or add --roster with a current class list."
        )
    for student in group_of:
        directory.vouch(student)
    return group_of


def default_group_advice(db: store.Database, assignment: str) -> Iterator[str]:
    """A word on those who share a submission only because the LMS has them in no group."""
    attempts = students.collected(db, assignment)
    for team in groups(db, assignment):
        work = [attempts[member] for member in team.members if member in attempts]
        if team.members[1:] and any(system_named(a.system).is_default_group(a) for a in work):
            yield (
                f"`{team.name}` is everyone whom {work[0].system} has in no group, and they share "
                f"one submission. So {some_names(team.members)} all get its grade, even one who "
                "uploaded nothing. Check who did the work."
            )


@dataclass(frozen=True)
class Groups:
    assignment: str
    groups: list[Group]
    alone: list[str]


def set_groups(
    course: Course,
    wanted: str,
    path: Path | None,
    roster: Path | None,
    *,
    none: bool = False,
    use: Sequence[str] = (),
    report: Report = silent,
) -> Groups:
    """With nothing to set, it only looks."""
    with course.exclusive(report), store.connect(course) as db:
        (master,) = assignments.released(db, [wanted])
        follow_renames(course, db, report=report)
        name, directory = master.assignment, Directory(course, db)
        if roster:
            directory.enter(list(read_roster(roster, name).rows))
        group_of: Mapping[str, str] = {m: g.name for g in groups(db, name) for m in g.members}
        if path or none:
            everyone = dict.fromkeys(students.collected(db, name), "")
            group_of = identify(directory, read_groups(path)) if path else everyone
        chosen = [_holder(course, name, directory, group_of, typed) for typed in use]
        directory.save(db)
        if path or none:
            save_membership(db, name, group_of)
        for student in chosen:
            choose_work(db, name, group_of[student], student)
        alone = sorted(student for student in directory.students if not group_of.get(student))
        return Groups(name, groups(db, name), alone)


def _holder(
    course: Course, assignment: str, directory: Directory, group_of: Mapping[str, str], typed: str
) -> str:
    found = directory.called(typed)
    if (
        len(found) == 1
        and group_of.get(found[0])
        and course.submitted(found[0], assignment).is_dir()
    ):
        return found[0]
    raise StaffroomError(f"--use: `{typed}` is no member of a group with work for {assignment}.")
