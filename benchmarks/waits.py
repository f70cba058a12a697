"""Other waits: one regrade, runaway answers, and a release after an edit."""

import json
from pathlib import Path

from benchmarks.measure import lesson_or_last, master_of, seconds, with_class
from staffroom.course.folder import Course
from staffroom.course.new_course import create_course
from tools.simulate import simulate

CLASS, RUNAWAYS = 100, 5


def _add_runaways(root: Path, lesson: str, seed: int) -> None:
    course = Course(root)
    works = simulate(course, master_of(root, lesson), CLASS, seed)
    for student in list(works)[:: CLASS // RUNAWAYS]:
        work = works[student]
        cell = work.functions[0]
        work.cell(cell.id)["source"] = (
            f"def {cell.defines[0]}(*args):\n    while True:\n        pass"
        )
        work.add(
            f"trial = {cell.defines[0]}(1)", work.notebook["cells"].index(work.cell(cell.id)) + 1
        )
        work.save(course, student, lesson)


def _releases(root: Path, lesson: str) -> tuple[float, float]:
    create_course(root, [lesson])
    first = seconds(root, "staffroom", "release")
    path = Course(root).source(lesson) / f"{lesson}.ipynb"
    notebook = json.loads(path.read_bytes())
    notebook["cells"][0]["source"].append("\n\nAn edit.")
    path.write_text(json.dumps(notebook))
    return first, seconds(root, "staffroom", "release")


def measure(released: Path, scratch: Path, seed: int) -> None:
    lesson = lesson_or_last(released, "02")
    root = with_class(released, scratch / "waits", lesson, CLASS, seed)
    print(f"\n| on {lesson} | measured |\n| --- | --- |")
    grade = ("staffroom", "autograde", "--force")
    print(f"| `autograde`, {CLASS} students | {seconds(root, *grade):.1f} s |")
    regrades = [
        seconds(root, *grade, "--student", student)
        for student in Course(root).submitters(lesson)[:10]
    ]
    print(f"| one student again, over ten | {min(regrades):.1f} to {max(regrades):.1f} s |")
    _add_runaways(root, lesson, seed)
    elapsed = seconds(root, *grade)
    print(
        f"| the same, {RUNAWAYS} with an endless loop that a scratch cell calls | {elapsed:.1f} s |"
    )
    first, again = _releases(scratch / "fresh", lesson)
    print(f"| a first `release` | {first:.1f} s |")
    print(f"| `release` after a change to prose | {again:.1f} s |")
    print(f"| `staffroom --help` | {seconds(root, 'staffroom', '--help'):.2f} s |")
