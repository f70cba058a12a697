"""`otter run` on one lesson, with the same tests and the same submissions."""

import json
import site
import subprocess
import sys
from pathlib import Path

from benchmarks.measure import cell_scores, lesson_or_last, master_of, seconds, with_class
from staffroom.course.folder import Course

SAMPLE = 6
_TEST = """\
from otter.test_files import test_case

OK_FORMAT = False
name = {name!r}


@test_case(points={points})
def test(env):
    exec({source!r}, env)
"""


def _install(folder: Path) -> Path:
    """Otter in an environment of its own, which also sees this one's libraries."""
    subprocess.run([sys.executable, "-m", "venv", folder], check=True)
    (packages,) = folder.glob("lib/*/site-packages")
    (packages / "course.pth").write_text(
        f"import site; site.addsitedir({site.getsitepackages()[0]!r})"
    )
    seconds(folder, folder / "bin/python", "-m", "pip", "install", "otter-grader")
    return folder / "bin"


def measure(released: Path, scratch: Path, seed: int) -> None:
    lesson = lesson_or_last(released, "03")
    scripts = _install(scratch / "otter")
    root = with_class(released, scratch / "otter-class", lesson, SAMPLE, seed)
    seconds(root, "staffroom", "autograde", lesson)
    tests = [cell for _, cell in master_of(root, lesson).scored() if cell.role == "test"]
    (root / "tests").mkdir()
    for cell in tests:
        text = _TEST.format(name=cell.grade_id, points=cell.points, source=cell.source)
        (root / "tests" / f"{cell.grade_id}.py").write_text(text)
    seconds(root, scripts / "otter", "generate", "--tests-dir=tests", "--output-path=otter.zip")
    total, ours = 0.0, cell_scores(root)
    for student in Course(root).submitters(lesson):
        path = Course(root).submitted(student, lesson) / f"{lesson}.ipynb"
        notebook = json.loads(path.read_bytes())
        # Otter runs its own copy of each test, so the notebook's would only cost it time.
        notebook["cells"] = [c for c in notebook["cells"] if c["id"] not in {t.id for t in tests}]
        path.write_text(json.dumps(notebook))
        command = (scripts / "otter", "run", "--autograder=otter.zip", path)
        total += seconds(root, *command, PATH=f"{scripts}:/usr/bin:/bin")
        results = json.loads((root / "results.json").read_bytes())["tests"]
        theirs = {test["name"]: test["score"] for test in results if "score" in test}
        if theirs != {cell.grade_id: ours[student, cell.grade_id] for cell in tests}:
            sys.exit(f"Otter's scores for {student} differ from ours: {theirs}")
    version = next((scratch / "otter").glob("lib/*/*/otter_grader-*")).stem.partition("-")[2]
    print(
        f"\nOtter-Grader {version} on {lesson}: {total / SAMPLE:.1f} s a submission, "
        "with equal scores."
    )
