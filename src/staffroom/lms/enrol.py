"""Enter a roster, and find the student for each person in a download."""

from collections.abc import Mapping
from dataclasses import replace

from staffroom.lms.directory import Directory, Matches
from staffroom.lms.downloads import Download
from staffroom.lms.people import Person, safe_name
from staffroom.lms.rosters import Roster
from staffroom.model.errors import StaffroomError


def enrol(
    directory: Directory, download: Download, roster: Roster | None, settled: Mapping[str, str]
) -> Matches:
    """`settled` is the TA's word on who an id of the download is. Doubts cover the roster too."""
    decided = {_entry(download, label): who for label, who in settled.items()}
    doubts = {}
    if roster:
        if download.system == roster.system == "Moodle":
            _join_worksheet(download, roster)
        doubts = _enter_roster(directory, roster, decided)
    for person, who in decided.items():
        _settle(directory, person, who)
    matches = directory.match(list(download.attempts))
    for person in download.attempts:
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
    return matches


def _entry(download: Download, label: str) -> Person:
    people = [person for person in download.attempts if person.label == label]
    if not people:
        raise StaffroomError(
            f"--match: the download has no `{label}`. Run this without --match to see the ids."
        )
    return people[0]


def _join_worksheet(download: Download, roster: Roster) -> None:
    listed = {key: person for person in roster.rows for key in person.keys.items()}
    pairs = [(p, listed[key]) for p in download.attempts for key in p.keys.items() if key in listed]
    # Some sites put a username beside the name in the download.
    strangers = [
        entry
        for entry, row in pairs
        if row.name and not any(a in b for a in row.spellings for b in entry.spellings)
    ]
    if not pairs or 2 * len(strangers) > len(pairs):
        raise StaffroomError(
            f"{roster.sheet.path} is not the worksheet of this download: its participants differ. "
            "Moodle numbers them anew for each assignment, so download this one's worksheet."
        )


def _enter_roster(
    directory: Directory, roster: Roster, decided: Mapping[Person, str]
) -> dict[Person, str]:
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
    matches = directory.match(people)
    for person in people:
        if person not in matches.doubts:
            student = matches.found.get(person) or directory.add(person.proposed_id)
            directory.learn(person, student, rename=True)
    return matches.doubts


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
    for key in person.keys.items():
        directory.bind(key, student)


def _why_not_listed(roster: Roster | None, doubts: Mapping[Person, str], person: Person) -> str:
    if alike := [listed.label for listed in doubts if listed.spellings & person.spellings]:
        return f"could be {' or '.join(alike)}"
    if roster and not any(listed.name for listed in roster.rows):
        return "is not on the roster, which has no names to go by; export it with names"
    return "is not on the roster"
