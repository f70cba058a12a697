"""One file for each LMS. Nothing outside this folder asks which system it has."""

from collections.abc import Collection

from staffroom.lms.archives import Entry
from staffroom.lms.downloads import Clues, Download
from staffroom.lms.people import Person
from staffroom.lms.system import System
from staffroom.lms.systems.blackboard import Blackboard
from staffroom.lms.systems.brightspace import Brightspace
from staffroom.lms.systems.canvas import Canvas
from staffroom.lms.systems.moodle import Moodle, PulledMoodle
from staffroom.lms.systems.plain import Plain
from staffroom.tables.spreadsheets import Sheet

PLAIN = Plain()
_LMS = (Moodle(), Blackboard(), Brightspace(), Canvas())  # the strictest patterns first


def system_named(name: str) -> System:
    return next((system for system in (*_LMS, PulledMoodle()) if system.name == name), PLAIN)


def system_of(sheet: Sheet) -> System:
    return next((system for system in _LMS if system.wrote(sheet)), PLAIN)


def in_english(sheet: Sheet, seen: Collection[str]) -> Sheet | None:
    """The sheet under English headings, if it is some system's file in another language."""
    return next(filter(None, (system.in_english(sheet, seen) for system in _LMS)), None)


def is_student(person: Person) -> bool:
    """For a file that may come from any system."""
    return all(system.is_student(person) for system in _LMS)


def sort_download(entries: list[Entry], clues: Clues) -> tuple[System, Download]:
    """Folders that only wrap the download are looked through."""
    plain = None
    while True:
        for system in _LMS:
            if download := system.download(entries, clues):
                return system, download
        wrapped = len({e.parts[0] for e in entries}) == 1 and all(e.parts[1:] for e in entries)
        if plain is None and (not wrapped or PLAIN.is_one_students(entries, clues)):
            plain = entries
        if not wrapped:
            return PLAIN, PLAIN.download(plain or [], clues)
        entries = [entry.at(*entry.parts[1:]) for entry in entries]
