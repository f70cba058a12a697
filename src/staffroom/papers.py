"""`staffroom papers`: print a quiz, and open each student's paper for marks."""

from dataclasses import dataclass
from pathlib import Path

from staffroom.analysis.quizzes import is_quiz
from staffroom.batch.by_hand import open_papers
from staffroom.course.files import read_tree, write_tree
from staffroom.course.folder import Course
from staffroom.gradebook import assignments, store
from staffroom.lms.directory import Directory
from staffroom.lms.rosters import read_roster
from staffroom.marking.sheets import Sheets, write_sheets
from staffroom.model import paper
from staffroom.model.errors import StaffroomError
from staffroom.model.master import Master
from staffroom.model.progress import Notice, Report, silent
from staffroom.model.wording import some_names
from staffroom.questions.paper import Paper, Printer
from staffroom.questions.printing import key_page, papers_page
from staffroom.results.renames import follow_renames
from staffroom.results.unreleased import unreleased_edits


@dataclass(frozen=True)
class Printed:
    assignment: str
    folder: Path
    named: int
    sheets: Sheets | None


def write_papers(
    course: Course,
    wanted: str,
    roster: Path | None,
    folder: Path | None,
    spares: int,
    replace: bool = False,
    report: Report = silent,
) -> Printed:
    """It can be run again with a longer roster: papers and marks stay as they are."""
    with course.exclusive(report), store.connect(course) as db:
        master = _released_quiz(course, db, wanted)
        follow_renames(course, db, report=report)
        name, directory, printer = master.assignment, Directory(course, db), Printer(master)
        folder = folder or course.root / "papers" / name
        _require_private(course, folder, name)
        students = _students(directory, roster, name)
        papers = [printer.paper(student, directory.name(student)) for student in students]
        papers = _less_those_with_work(course, name, papers, replace, report)
        unnamed = [printer.paper(f"spare-{number}") for number in range(1, spares + 1)]
        pages = {"papers.html": papers_page, "key.html": key_page}
        write_tree(folder, {file: page(master, papers, unnamed) for file, page in pages.items()})
        directory.save(db)
        open_papers(course, db, master, {each.id: each.code for each in papers}, report)
    sheets = write_sheets(course, name, 1, folder / "sheets") if papers else None
    return Printed(name, folder, len(papers), sheets)


def _released_quiz(course: Course, db: store.Database, wanted: str) -> Master:
    known = [master.assignment for master in assignments.released(db)]
    if wanted not in known and course.masters(wanted):
        raise StaffroomError(f"{wanted} is not released. Run `staffroom release {wanted}` first.")
    (master,) = assignments.released(db, [wanted])
    if not is_quiz(master):
        raise StaffroomError(f"{master.assignment} is no quiz. Make one with `staffroom quiz`.")
    if edits := unreleased_edits(course, db, master.assignment):
        raise StaffroomError(edits)
    return master


def _require_private(course: Course, folder: Path, quiz: str) -> None:
    for place in (course.source(quiz).parent, course.release(quiz).parent):
        if folder.resolve().is_relative_to(place.resolve()):
            raise StaffroomError(
                f"What is in {course.shown(place)}/ goes to students, and the key must not. "
                "Choose another folder with -o."
            )


def _students(directory: Directory, roster: Path | None, quiz: str) -> list[str]:
    students = list(directory.students)
    if roster:
        matches = directory.enter(list(read_roster(roster, quiz).rows))
        if matches.doubts:
            unclear = [f"{person} {why}" for person, why in matches.doubts.items()]
            heading = f"Nothing was written. In {roster}, give these the ids that the course uses:"
            raise StaffroomError("\n  ".join([heading, *unclear]))
        students = list(set(matches.found.values()))
    if not students:
        raise StaffroomError("The course has no students yet. Name them with --roster FILE.")
    return sorted(students, key=lambda student: paper.by_surname(directory.students[student]))


def _less_those_with_work(
    course: Course, quiz: str, papers: list[Paper], replace: bool, report: Report
) -> list[Paper]:
    """What is in submitted/ stays, be it a notebook or the note of another paper."""
    there = {each.id: read_tree(course.submitted(each.id, quiz)) for each in papers}
    with_work = {who for who, files in there.items() if files and not paper.is_on_paper(files)}
    if with_work:
        report(Notice(f"No paper for {some_names(sorted(with_work))}, whose work is already in."))
    papers = [each for each in papers if each.id not in with_work]
    changed = [
        each.id
        for each in papers
        if there[each.id] and there[each.id][paper.FILE] != paper.note(each.code)
    ]
    if changed and not replace:
        raise StaffroomError(
            f"The numbers of {some_names(changed)} differ from those printed before, as the quiz, "
            "the seed or an id has changed. If those papers were sat, keep marking from their key. "
            "If not, run this again with --replace, and throw them away."
        )
    return papers
