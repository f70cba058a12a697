"""Each command and page of a week, with a small class and a large one."""

import csv
import shutil
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from benchmarks import canvas, desk
from benchmarks.measure import SIZES, lesson_or_last, seconds, seconds_and_megabytes, with_class
from staffroom.course.folder import Course
from staffroom.marking.answers import FOR_READING, HEADINGS
from staffroom.runners.container_image import ENGINES

Row = tuple[str, str]  # what was timed, and the figure


def _timed(root: Path, label: str, *arguments: object) -> Row:
    elapsed, memory = seconds_and_megabytes(root, "staffroom", *arguments)
    return label, f"{elapsed:.1f} s" + f", {memory:.0f} MB" * (elapsed > 2)


def _canvas_download(root: Path, lesson: str) -> Path:
    path = root / "submissions.zip"
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for number, notebook in enumerate(sorted(root.glob(f"submitted/*/{lesson}/*.ipynb"))):
            archive.write(notebook, f"simulated_{1000 + number}_{50000 + number}_{notebook.name}")
    return path


def _give_a_point_each(sheets: Path) -> None:
    for path in sheets.glob("*.csv"):
        with path.open(encoding="utf-8-sig", newline="") as file:
            heading, *rows = csv.reader(file)
        for row in rows:
            if row[HEADINGS.index("ticket")] != FOR_READING:
                row[HEADINGS.index("mark")] = "1"
        with path.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([heading, *rows])


def _week(root: Path, lesson: str) -> Iterator[Row]:
    yield _timed(root, "`pull`", "pull", lesson)
    yield _timed(root, "`pull`, nothing new", "pull", lesson)
    yield _timed(root, "`autograde`", "autograde", lesson)
    yield _timed(root, "`autograde`, nothing new", "autograde", lesson)
    again, one = ("autograde", lesson, "--force"), Course(root).submitters(lesson)[0]
    yield _timed(root, "`autograde`, one student again", *again, "--student", one)
    if any(map(shutil.which, ENGINES)):
        seconds(root, "staffroom", *again, "--container", "--student", one)  # builds the image
        contained = seconds(root, "staffroom", *again, "--container")
        yield "`autograde --container`", f"{contained:.1f} s"
    yield from desk.pages(root, lesson)
    yield _timed(root, "`sheets`", "sheets", lesson)
    _give_a_point_each(root / "sheets" / lesson)
    yield _timed(root, "`marks`", "marks", lesson, root / "sheets" / lesson)
    for command in ("status", "export", "report", "similarity", "feedback"):
        yield _timed(root, f"`{command}`", command, lesson)
    yield _timed(root, "`export --totals`", "export", "--totals")
    yield _timed(root, "`push --yes`", "push", lesson, "--yes")
    yield _timed(root, "`push --yes`, nothing new", "push", lesson, "--yes")


def _end_of_term(root: Path, lesson: str) -> Iterator[Row]:
    seconds(root, "staffroom", "quiz", "exam", "--exam")
    seconds(root, "staffroom", "release", "exam")
    yield _timed(root, "`papers`, 8 questions", "papers", "exam")
    yield _timed(root, "`forget --yes`", "forget", Course(root).submitters(lesson)[0], "--yes")
    yield _timed(root, "`init --from`", "init", root.with_name("next"), "--from", root)


def _term(released: Path, scratch: Path, lesson: str, size: int, seed: int) -> Iterator[Row]:
    handed_in = with_class(released, scratch / "handed-in", lesson, size, seed)
    root = with_class(released, scratch / "collected", lesson, 0, seed)
    yield _timed(root, "`collect`", "collect", lesson, _canvas_download(handed_in, lesson))
    root = with_class(released, scratch / "pulled", lesson, 0, seed)
    with canvas.connected(root, handed_in, lesson):
        yield from _week(root, lesson)
    yield from _end_of_term(root, lesson)


def measure(released: Path, scratch: Path, seed: int) -> None:
    lesson, rows = lesson_or_last(released, "03"), defaultdict(list)
    for size in SIZES:
        for label, figure in _term(released, scratch / f"class{size}", lesson, size, seed):
            rows[label].append(figure)
    print(f"\n| on {lesson} | " + " | ".join(f"{size:,} students" for size in SIZES) + " |")
    print("| --- " * (len(SIZES) + 1) + "|")
    for label, cells in rows.items():
        print(f"| {label} | {' | '.join(cells)} |")
