"""Enter a roster, and find the student for each person in a download."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from staffroom.lms.directory import Directory, Matches
from staffroom.lms.downloads import Download
from staffroom.lms.groups import GroupsFile, identify
from staffroom.lms.people import Person, safe_name
from staffroom.lms.system import Roster
from staffroom.model.errors import StaffroomError


@dataclass(frozen=True)
class Enrolled:
    matches: Matches  # of the download, without its groups; the doubts cover the roster too
    rows: dict[Person, str]  # the student in each row of the roster
    group_of: dict[str, str] | None  # as the groups file has it


def enrol(
    directory: Directory,
    download: Download,
    roster: Roster | None,
    groups: GroupsFile | None,
    settled: Mapping[str, str],
) -> Enrolled:
    """`settled` is the TA's word on who an id of the download is."""
    decided = {_entry(download, label): who for label, who in settled.items()}
    for entry in decided:
        entry.group = ""
    rows = _enter_roster(directory, roster, decided) if roster else Matches()
    doubts, group_of = rows.doubts, identify(directory, groups) if groups else None
    for person, who in decided.items():
        _settle(directory, person, who)
    people = [person for person in download.attempts if not person.group]
    matches = directory.match(people)
    for person in people:
        if person in matches.found or person in matches.doubts:
            continue
        if roster:
            matches.doubts[person] = _why_not_listed(roster, doubts, person)
        else:
            matches.found[person] = directory.add(person.proposed_id)
    # A name alone does not tell a known student from a namesake who could not be entered.
    unclear = {spelling for listed in doubts for spelling in listed.spellings}
    for person, student in list(matches.found.items()):
        if person.spellings & unclear and not directory.owners(person.keys.items()):
            del matches.found[person]
            matches.doubts[person] = _why_not_listed(roster, doubts, person)
        else:
            directory.learn(person, student, rename=False)
    matches.doubts |= doubts
    return Enrolled(matches, rows.found, group_of)


def _entry(download: Download, label: str) -> Person:
    people = [person for person in download.attempts if person.label == label]
    if not people:
        raise StaffroomError(
            f"--match: no work came under `{label}`. Run this without --match to see the ids."
        )
    return people[0]


def _enter_roster(directory: Directory, roster: Roster, decided: Mapping[Person, str]) -> Matches:
    people = list(roster.rows)
    for entry, who in decided.items():
        owners = directory.owners(entry.keys.items())
        rows = [n for n, person in enumerate(people) if who.casefold() in person.keys.values()]
        if len(rows) != 1:
            if directory.called(who):
                _settle(directory, entry, who)
        elif all(directory.could_be(people[rows[0]], owner) for owner in owners):
            row = people[rows[0]]
            people[rows[0]] = replace(row, keys=row.keys | entry.keys)
    matches = directory.enter(people)
    pairs = zip(roster.rows, people, strict=True)
    return Matches(
        {row: matches.found[p] for row, p in pairs if p in matches.found}, matches.doubts
    )


def _settle(directory: Directory, person: Person, who: str) -> None:
    students = directory.called(who)
    if students[1:]:
        raise StaffroomError(f"--match: `{who}` could be {' or '.join(students)}. Give that id.")
    if not students and who != safe_name(who):
        raise StaffroomError(
            f"--match: nobody is called `{who}`. Give an id from `staffroom status`, "
            f"or a new one such as {safe_name(who)}."
        )
    student = students[0] if students else directory.add(who)
    directory.vouch(student)
    for key in person.keys.items():
        directory.bind(key, student)


def _why_not_listed(roster: Roster | None, doubts: Mapping[Person, str], person: Person) -> str:
    if alike := [listed.label for listed in doubts if listed.spellings & person.spellings]:
        return f"could be {' or '.join(alike)}"
    if roster and not any(listed.name for listed in roster.rows):
        return "is not on the roster, which has no names to go by; export it with names"
    return "is not on the roster"
