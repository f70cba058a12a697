"""`make demo`: release the lessons in demo/, then grade and check a simulated class."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from staffroom.course.files import write_atomically
from staffroom.course.folder import Course
from staffroom.gradebook import assignments, store
from staffroom.model.master import Master
from staffroom.model.standing import Standing
from staffroom.questions.files import lessons_with_templates
from staffroom.questions.quiz import SECRET
from staffroom.results.standings import standings
from staffroom.sandbox.confine import missing_support
from tools.quiz_class import sit_quiz
from tools.simulate import Work, simulate_messy

REPOSITORY = Path(__file__).parents[1]
STUDENTS = 30
QUIZ, ON_PAPER = "quiz-1", 5
MARK = "SIMULATED.txt"


def staffroom(folder: Path, *arguments: str) -> None:
    print(f"\n$ staffroom {' '.join(arguments)}", flush=True)
    if subprocess.run([sys.executable, "-m", "staffroom", *arguments], cwd=folder).returncode:
        sys.exit("The demo stopped at that command.")


def fresh_course(folder: Path, lessons: list[str]) -> Course:
    if folder.exists() and any(folder.iterdir()) and not (folder / MARK).exists():
        sys.exit(f"{folder} was not made by the demo, so it is left alone. Move it away first.")
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    (folder / MARK).write_text("A simulated class. `make demo` deletes and rebuilds this folder.\n")
    staffroom(folder.parent, "init", folder.name, *(f"--lesson={name}" for name in lessons))
    (folder / "course.toml").write_text("[limits]\ncheck_seconds = 2  # for the looping answer\n")
    course = Course(folder)
    for name in course.sources():
        # Worked solutions that are current need not be run again.
        if (worked := Course(REPOSITORY).solutions(name)).is_dir():
            shutil.copytree(worked, course.solutions(name))
    return course


def is_fair(master: Master, work: Work, standing: Standing) -> bool:
    if work.held or standing.state == "held":
        return work.held and standing.state == "held"
    tests = [
        (cell, standing.marks[n.name, cell.grade_id])
        for n, cell in master.scored()
        if cell.role == "test"
    ]
    lost = {cell.exercise for cell, mark in tests if mark.automatic != cell.points}
    return lost == {cell.exercise for cell, _ in tests} - work.right


def print_grades(
    masters: list[Master], works: dict[str, dict[str, Work]], found: dict[str, dict[str, Standing]]
) -> None:
    def row(student: str, kind: str, cells: list[str]) -> None:
        print(f"{student:9}{kind:24}" + "".join(f"{cell:>6}" for cell in cells))

    print("\nAutomatic points of the simulated class. Written answers wait for a marker.\n")
    row("student", "work", [master.assignment[:2] for master in masters])
    row("", "out of", [f"{master.automatic_points:g}" for master in masters])
    for student, work in works[masters[0].assignment].items():
        own = [found[master.assignment][student] for master in masters]
        row(
            student,
            work.kind,
            ["held" if s.state == "held" else f"{s.points_so_far:g}" for s in own],
        )


def grade_a_class(course: Course, lessons: list[str]) -> dict[str, dict[str, Work]]:
    """Release these lessons, and take a simulated class's work on them as far as feedback."""
    staffroom(course.root, "release", *lessons)
    with store.connect(course) as db:
        masters = assignments.released(db, lessons)
    works = {master.assignment: simulate_messy(course, master, STUDENTS) for master in masters}
    for name, handed_in in works.items():
        for student, work in handed_in.items():
            work.save(course, student, name)
    # The simulated code is our own, so it may run where there is no sandbox.
    staffroom(course.root, "autograde", *lessons, *(["--no-sandbox"] if missing_support() else []))
    staffroom(course.root, "feedback", *lessons)
    staffroom(course.root, "export", "-o", "grades.csv")
    staffroom(course.root, "report", "-o", "report.html")
    return works


def hold_a_quiz(course: Course, lessons: list[str], students: list[str]) -> list[str]:
    """Most sit it in a notebook, and the rest get papers. Returns any who are graded unfairly."""
    write_atomically(course.root / SECRET, b"demo")  # the same quiz every time
    staffroom(course.root, "quiz", QUIZ, *(f"--lesson={lesson}" for lesson in lessons))
    staffroom(course.root, "release", QUIZ)
    with store.connect(course) as db:
        (master,) = assignments.released(db, [QUIZ])
    fair = sit_quiz(course, master, students[:-ON_PAPER])
    staffroom(course.root, "autograde", QUIZ, *(["--no-sandbox"] if missing_support() else []))
    staffroom(course.root, "papers", QUIZ)
    staffroom(course.root, "feedback", QUIZ)
    staffroom(course.root, "export", "-o", "grades.csv")
    with store.connect(course) as db:
        found = standings(course, db, master)
    return [f"{s.student.id} in {QUIZ}" for s in found if s.total != fair.get(s.student.id)]


def print_pages(folder: Path, lesson: str) -> None:
    command, shown = Path(sys.executable).with_name("staffroom"), os.path.relpath(folder)
    print(f"Feedback: {shown}/feedback/sim02/{lesson}/{lesson}.html, and so for each student")
    print(f"Grades:   {shown}/grades.csv\nReport:   {shown}/report.html")
    print(f"Marking:  cd {shown} && {os.path.relpath(command, folder)} mark", flush=True)


def main(folder: Path, lessons: list[str], with_quiz: bool = True) -> None:
    course = fresh_course(folder, lessons)
    first, *others = course.sources()
    print(f"\nFirst, one lesson: its tests are checked, then {STUDENTS} simulated students graded.")
    works = grade_a_class(course, [first])
    if others:
        print("\nThe first class is graded. You can open these now:")
        print_pages(folder, first)
        print(f"\nThe other {len(others)} lessons follow, at about ten seconds each.")
        works |= grade_a_class(course, others)
    unfair = []
    if quizzed := lessons_with_templates(course)[:2] if with_quiz else []:
        print(f"\nLast, a quiz: {STUDENTS - ON_PAPER} sit it in a notebook, {ON_PAPER} on paper.")
        unfair += hold_a_quiz(course, quizzed, list(works[first]))
    with store.connect(course) as db:
        masters = assignments.released(db, list(works))
        found = {m.assignment: {s.student.id: s for s in standings(course, db, m)} for m in masters}
    print_grades(masters, works, found)
    unfair += [
        f"{student} in {master.assignment}"
        for master in masters
        for student, work in works[master.assignment].items()
        if not is_fair(master, work, found[master.assignment][student])
    ]
    if unfair:
        sys.exit(f"\nThese did not get their fair result: {', '.join(unfair)}")
    print(f"\nAll {STUDENTS * len(masters)} submissions got their fair result.")
    print_pages(folder, first)
    if quizzed:
        shown = os.path.relpath(folder)
        print(f"Practice: {shown}/release/{quizzed[-1]}/practice.html")
        print(
            f"Quiz:     {shown}/release/{QUIZ}/{QUIZ}.ipynb, or {shown}/papers/{QUIZ}/papers.html"
        )


if __name__ == "__main__":
    main(REPOSITORY / "demo", sys.argv[1:])
