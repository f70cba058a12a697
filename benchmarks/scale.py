"""Large classes, and the commands that should feel instant."""

import json
import zipfile
from pathlib import Path

from benchmarks.measure import seconds, seconds_and_megabytes, with_class
from staffroom.course.folder import Course


def _canvas_download(root: Path, lesson: str) -> Path:
    path = root / "submissions.zip"
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for number, notebook in enumerate(sorted(root.glob(f"submitted/*/{lesson}/*.ipynb"))):
            archive.write(notebook, f"simulated_{1000 + number}_{50000 + number}_{notebook.name}")
    return path


def _release_after_an_edit(released: Path, lesson: str) -> float:
    path = Course(released).source(lesson) / f"{lesson}.ipynb"
    notebook = json.loads(path.read_bytes())
    notebook["cells"][0]["source"].append("\n\nAn edit.")
    path.write_text(json.dumps(notebook))
    return seconds(released, "staffroom", "release", lesson)


def measure(released: Path, scratch: Path, seed: int) -> None:
    lessons = Course(released).sources()
    lesson = lessons[min(2, len(lessons) - 1)]
    print(f"\n| work, on {lesson} | measured |\n| --- | --- |")
    for size in (300, 1000, 3000):
        root = with_class(released, scratch / f"class{size}", lesson, size, seed)
        elapsed, memory = seconds_and_megabytes(root, "staffroom", "autograde", lesson)
        print(
            f"| `autograde`, {size:,} students | {elapsed:.0f} s, "
            f"{1000 * elapsed / size:.0f} ms each, {memory:.0f} MB |"
        )
        if size == 1000:
            elapsed = seconds(root, "staffroom", "autograde", lesson)
            print(f"| the same, nothing changed | {elapsed:.1f} s |")
    for command in ("status", "export", "report", "feedback"):
        print(
            f"| `{command}`, 3,000 students | {seconds(root, 'staffroom', command, lesson):.1f} s |"
        )
    empty = with_class(released, scratch / "empty", lesson, 0, seed)
    elapsed = seconds(empty, "staffroom", "collect", lesson, _canvas_download(root, lesson))
    print(f"| `collect`, {len(Course(empty).submitters(lesson)):,} students | {elapsed:.1f} s |")
    print(f"| `staffroom --help` | {seconds(root, 'staffroom', '--help'):.2f} s |")
    times = {name: _release_after_an_edit(released, name) for name in lessons}
    slowest = max(times, key=times.__getitem__)
    print(
        f"| `release` after an edit | {min(times.values()):.0f} "
        f"to {times[slowest]:.0f} s ({slowest}) |"
    )
