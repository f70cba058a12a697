"""Large classes, and the commands that should feel instant."""

import shutil
import zipfile
from collections import defaultdict
from pathlib import Path

from benchmarks.measure import SIZES, lesson_or_last, seconds, seconds_and_megabytes, with_class
from staffroom.course.folder import Course
from staffroom.runners.container_image import ENGINES


def _canvas_download(root: Path, lesson: str) -> Path:
    path = root / "submissions.zip"
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for number, notebook in enumerate(sorted(root.glob(f"submitted/*/{lesson}/*.ipynb"))):
            archive.write(notebook, f"simulated_{1000 + number}_{50000 + number}_{notebook.name}")
    return path


def measure(released: Path, scratch: Path, seed: int) -> None:
    lesson = lesson_or_last(released, "03")
    rows = defaultdict(list)

    def time(root: Path, label: str, *arguments: object) -> None:
        elapsed, memory = seconds_and_megabytes(root, "staffroom", *arguments)
        rows[label].append(f"{elapsed:.1f} s" + f", {memory:.0f} MB" * (elapsed > 2))

    for size in SIZES:
        root = with_class(released, scratch / f"class{size}", lesson, size, seed)
        time(root, "`autograde`", "autograde", lesson)
        time(root, "the same, nothing changed", "autograde", lesson)
        one = Course(root).submitters(lesson)[0]
        time(root, "one student again", "autograde", lesson, "--force", "--student", one)
        for command in ("status", "export", "report", "feedback", "sheets", "similarity"):
            time(root, f"`{command}`", command, lesson)
        time(root, "`export --totals`", "export", "--totals")
        if any(map(shutil.which, ENGINES)):
            contained = ("autograde", lesson, "--force", "--container")
            seconds(root, "staffroom", *contained, "--student", one)  # builds the image
            label = "`autograde --container`"
            rows[label].append(f"{seconds(root, 'staffroom', *contained):.1f} s")
        empty = with_class(released, scratch / f"empty{size}", lesson, 0, seed)
        time(empty, "`collect`", "collect", lesson, _canvas_download(root, lesson))
    print(f"\n| on {lesson} | " + " | ".join(f"{size:,} students" for size in SIZES) + " |")
    print("| --- " * (len(SIZES) + 1) + "|")
    for label, cells in rows.items():
        print(f"| {label} | {' | '.join(cells)} |")
