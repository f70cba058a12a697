"""The note in submitted/ that stands for a quiz on paper."""

from staffroom.model.digests import Files
from staffroom.model.names import unaccented
from staffroom.model.standing import Standing, Student

FILE = "staffroom-paper.txt"
CAUSE = "is on paper"  # why each test waits
REMARK = "sat on paper, and marked by hand"  # among the notes of its result


def note(code: str) -> bytes:
    return f"This student's work is on paper {code}, which a person marks.\n".encode()


def is_on_paper(files: Files) -> bool:
    """A notebook that comes in as well is graded instead."""
    return FILE in files and not any(name.endswith(".ipynb") for name in files)


def is_unmarked_paper(standing: Standing) -> bool:
    return REMARK in standing.notes and all(m.manual is None for m in standing.marks.values())


def by_surname(student: Student) -> tuple[str, str, str]:
    """The order in which papers are printed and marked."""
    last, first = student.last_name or student.id, student.first_name or ""
    return unaccented(last).casefold(), unaccented(first).casefold(), student.id
